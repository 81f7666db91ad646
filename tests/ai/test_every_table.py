"""Every level plays every table to its end."""

from random import Random

import pytest

from game.ai import Level, can_weigh, choose
from game.ai.analysis import weigh
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from tests.ai.positions import choices, to_move
from tests.games import random_tables


@pytest.mark.parametrize("level", Level)
def test_games_end_by_legal_moves(level):
    for seed, rules in enumerate(random_tables(6, str(level))):
        rng = Random(f"{level} {seed}")
        position = Record.dealt(rules, str(seed)).replay()
        for _ in range(2000):
            if position.result is None:
                position = position.play(choose(view_of(position, position.turn), rng, level))
        assert position.losers is not None


@pytest.mark.parametrize("rules", [Rules(draw_in_turn=True), Rules(deck=24, first_five=True)], ids=str)
def test_the_other_games_for_two_are_weighed(rules):
    assert can_weigh(rules)
    for position in choices(rules, [0])[::4]:
        found = weigh(to_move(position))
        assert found.best in position.legal()
        assert len(found.scores) > 1
