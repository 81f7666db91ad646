"""Nothing that the visitor is sent depends on a card that the visitor has not seen."""

import re
from random import Random

import pytest
from django.test import RequestFactory

from game.ai import Level
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import ALL_RULES
from game.solo.responses import show_board
from game.solo.sitting import Sitting
from game.visitor.preferences import Preferences, preferences_to_json
from tests.games import random_game


def with_unseen_cards_swapped(record, rng):
    unseen = sorted(view_of(record.replay(), 0).unseen)
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    return Record(
        tuple(swap.get(card, card) for card in record.deck), record.rules, record.first, record.moves
    )


def html(record):
    request = RequestFactory().post("/")
    request.htmx = True
    request.session = {"preferences": preferences_to_json(Preferences(show_known=True, show_discard=True))}
    response = show_board(request, "podkidnoy", Sitting(record, Level.AMATEUR, step=0))
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", response.content.decode())


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_swapping_unseen_cards_leaves_the_html_as_it_was(rules):
    rng, game, swapped_some = Random(0), random_game(1, rules), False
    for length in range(len(game.moves)):
        record = Record(game.deck, rules, game.positions[0].attacker, game.moves[:length])
        other = with_unseen_cards_swapped(record, rng)
        swapped_some |= other.replay().hands != record.replay().hands
        assert html(other) == html(record)
    assert swapped_some
