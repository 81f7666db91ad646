"""Which moves look wasteful, and that the master plays them only for a gain."""

from random import Random

import pytest

from game.ai import Level, choose
from game.ai.endgame import exact_values
from game.ai.tactics import wastefulness
from game.engine.moves import TAKE
from tests.ai.positions import to_move
from tests.games import after


@pytest.mark.parametrize(
    ("position", "expected"),
    [
        ("table: 7s; hand 1: 9s 6c Kc", {"beat 7s 9s": 0, "beat 7s 6c": 1, "beat 7s Kc": 2, "take": 1}),
        ("table: 7s; hand 1: 9h 6c", {"beat 7s 6c": 0, "take": 0}),
        ("table: 7s 7d; hand 1: 9s 6c", {"beat 7s 9s": 0, "beat 7d 6c": 0, "beat 7s 6c": 1, "take": 0}),
        ("table: 7s/Qs; hand 1: 9h 9d", {"pass": 0, "attack Qc": 1}),
    ],
)
def test_a_needless_trump_or_take_is_odd(position, expected):
    found = wastefulness(to_move(after(f"{position}; hand 0: Qc Ah")))
    assert {str(move): odd for move, odd in found.items()} == expected


def test_where_all_moves_lose_alike_the_master_covers_in_suit():
    position = after("table: 7s; hand 0: Ac; hand 1: 9s Kc 6h 8d")
    assert set(exact_values(position).values()) == {-1}
    assert str(choose(to_move(position), Random(0))) == "beat 7s 9s"


def test_in_a_lost_ending_the_master_takes_a_card_that_it_could_cover_if_only_that_leaves_a_chance():
    position = after("table: 6s; hand 0: 7s 8d; hand 1: 6d 7c 8s")
    assert set(exact_values(position).values()) == {-1}
    assert wastefulness(to_move(position))[TAKE]
    assert choose(to_move(position), Random(0)) == TAKE
    assert set(exact_values(position.play(TAKE)).values()) != {1}


@pytest.mark.parametrize("level", [Level.AMATEUR, Level.EXPERT, Level.MASTER])
def test_a_trump_is_shown_where_only_that_wins(level):
    position = after("rules: proezdnoy; trump: d; table: 7c; hand 0: 6h; hand 1: 6s 6d 6c 7d")
    assert [str(move) for move, value in exact_values(position).items() if value == 1] == ["show 7d"]
    assert str(choose(to_move(position), Random(0), level)) == "show 7d"
