"""What holds in every position of seeded random games, under all sixteen combinations of the rules."""

import json
from random import Random

import pytest

from game.engine.bout import cards_on, uncovered
from game.engine.cards import DECK
from game.engine.record import record_from_json, record_to_json
from game.engine.seat_view import imagine, view_of
from game.engine.variants import ALL_RULES
from game.engine.view_json import view_from_json, view_to_json
from tests.games import random_game

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=str)


@every_rule_set
def test_no_card_is_lost_the_limits_hold_and_the_game_ends(rules):
    for seed in range(25):
        record = random_game(seed, rules)
        assert record.replay().result is not None
        for position in record.positions:
            cards = [*position.hands[0], *position.hands[1], *position.stock, *position.discard]
            assert sorted([*cards, *cards_on(position.table)]) == list(DECK)
            assert len(position.table) <= (5 if rules.first_five and not position.discard else 6)
            assert len(uncovered(position.table)) <= len(position.hands[position.defender])
            assert position.table or not position.stock or min(map(len, position.hands)) >= 6


@every_rule_set
def test_a_record_round_trips(rules):
    for seed in range(10):
        record = random_game(seed, rules)
        again = record_from_json(json.loads(json.dumps(record_to_json(record))))
        assert (again, again.positions) == (record, record.positions)


@every_rule_set
def test_a_view_round_trips_and_an_imagined_position_shows_the_same_view(rules):
    rng = Random(0)
    for position in random_game(0, rules).positions[:-1]:
        view = view_of(position, position.turn)
        read = view_from_json(json.loads(json.dumps(view_to_json(view))))
        assert (read, read.bouts) == (view, view.bouts)
        assert view_of(imagine(read, rng), view.seat) == view
