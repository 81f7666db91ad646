"""Every level plays every table from its own view, and the analysis judges every table."""

from dataclasses import replace
from random import Random

import pytest

from game.ai import Level, choose, wants_redeal
from game.ai.analysis import chances, weigh
from game.ai.endgame import exact_values
from game.engine.cards import parse_card, parse_cards
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from tests.ai.positions import changed_moves, to_move, twin_positions
from tests.games import after, random_tables

STRONG = [Level.AMATEUR, Level.EXPERT, Level.MASTER]


@pytest.mark.parametrize("level", Level)
def test_games_end_by_legal_moves(level):
    for seed, rules in enumerate(random_tables(2 if level is Level.MASTER else 20, str(level))):
        rng = Random(f"{level} {seed}")
        position = Record.dealt(rules, str(seed)).replay()
        while position.outcome is None and len(position.history) < 250 * rules.seats:
            position = position.play(choose(to_move(position), rng, level))
        assert position.losers is not None


@pytest.fixture(scope="module")
def twins():
    def now_and_then(position):
        return len(position.history) % 7 == 0

    tables = [rules for rules in random_tables(24, "twins") if rules.seats > 2]
    found = [list(twin_positions(rules, 0, now_and_then)) for rules in tables]
    pairs = [pair for game in found for pair in Random(0).sample(game, 2)]
    assert {bool(position.stock) for position, _ in pairs} == {True, False}
    return pairs


@pytest.mark.parametrize("level", Level)
def test_swapping_cards_between_unseen_hands_does_not_change_the_move(twins, level):
    assert changed_moves(twins, level, to_move) == 0


def test_the_swaps_would_show_a_player_who_peeks(twins):
    def peek(position):
        return replace(to_move(position), shown=position.hands)

    assert changed_moves(twins, Level.EXPERT, peek) > 0


def test_scores_depend_on_the_view_alone(twins):
    for position, twin in twins[:4]:
        assert weigh(to_move(position)) == weigh(to_move(twin))
        assert chances(to_move(position)) == chances(to_move(twin))


@pytest.mark.parametrize("level", STRONG)
def test_the_last_pair_goes_out_at_once(level):
    view = to_move(after("hand 0: 7c 7d; hand 1: 8s 9h Ad; hand 2: 6s Kh"))
    assert {str(choose(view, Random(seed), level)) for seed in range(5)} == {"attack 7d 7c"}


@pytest.mark.parametrize("rules", ["", "rules: teams;"])
def test_the_last_two_seats_of_a_table_are_solved(rules):
    position = after(f"{rules} hand 1: Ac 7d; hand 2: Kc; hand 0: -; hand 3: -; attacker: 1")
    assert {str(move): value for move, value in exact_values(position).items()} == {
        "attack Ac": 1,
        "attack 7d": -1,
    }
    assert weigh(to_move(position)).exact
    assert str(choose(to_move(position), Random(0))) == "attack Ac"
    assert [chances(view_of(position, seat)) for seat in (1, 2)] == [1, 0]


def test_three_hands_are_not_solved_though_the_stock_is_empty():
    position = after("hand 0: Ac 7d; hand 1: Kc; hand 2: 6s")
    assert not weigh(to_move(position)).exact
    with pytest.raises(ValueError, match="two hands"):
        exact_values(position)


def test_a_seat_that_is_out_can_only_draw_or_win_unless_its_partner_plays_on():
    hands = "hand 1: Ac Kc; hand 2: 6s 7h; hand 0: -; hand 3: -; attacker: 1"
    assert chances(view_of(after(hands), 0)) == pytest.approx(0.965)
    assert chances(view_of(after(f"rules: teams; {hands}"), 0)) < 0.8


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", [Rules(seats=6), Rules(seats=4, teams=True), Rules(deck=52)], ids=str)
def test_a_hand_of_trumps_is_kept_and_a_low_plain_suit_is_given_up(level, rules):
    hand = frozenset(parse_cards("6s 7s 8s 9s Js 7h"))
    assert not wants_redeal(hand, parse_card("Ts"), rules, level)
    assert wants_redeal(hand, parse_card("Tc"), rules, level)
