"""The computer refuses to judge a table that it does not know, wherever one reaches it."""

import pytest

from game.ai import can_weigh
from game.ai.analysis import chances, weigh
from game.ai.endgame import exact_values
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import Rules

unknown = pytest.mark.parametrize(("rule", "value"), [("seats", 3), ("deck", 52)])


@unknown
def test_each_entry_point_names_the_rule(rule, value):
    position = Record.dealt(Rules(**{rule: value}), "secret").replay()
    view = view_of(position, position.turn)
    assert not can_weigh(view.rules)
    for ask in (
        lambda: weigh(view),
        lambda: chances(view),
        lambda: exact_values(position),
    ):
        with pytest.raises(ValueError, match=rule):
            ask()
