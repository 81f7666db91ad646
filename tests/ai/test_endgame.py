"""The solver against plain minimax, and the levels in open positions."""

from random import Random

import pytest

from game.ai import Level, choose
from game.ai.endgame import Endgame, exact_values
from game.engine.moves import parse_move
from game.engine.variants import NAMED_GAMES, Rules
from tests.ai.minimax import game_graph, game_values, small_endgame, timeless
from tests.ai.positions import to_move
from tests.games import BASIC_RULES, after

CUSTOMS = (
    Rules(spades_only=True),
    Rules(transfer=True, show_trump=True),
    Rules(transfer=True, show_trump=True, no_first_transfer=True, after_take=True, spades_only=True),
)


@pytest.mark.parametrize("rules", BASIC_RULES + CUSTOMS, ids=str)
def test_the_solver_agrees_with_minimax(rules):
    rng, met = Random(str(rules)), set()
    for _ in range(6):
        values = game_values(game_graph(small_endgame(rng, rules)))
        for position in rng.sample(list(values), min(40, len(values))):
            sign = -1 if position.turn else 1
            expected = {move: sign * values[timeless(position.play(move))] for move in position.legal()}
            assert exact_values(position, 20_000) == expected
            met.update(expected.values())
    assert met == {-1, 0, 1}


def test_moves_that_need_more_nodes_are_left_unproven():
    position = after("hand 0: 6s 7h 8d 9s Th Jd Qc Ks; hand 1: 6h 7d 8s 9h Td Js Qh Kc")
    assert set(exact_values(position, 20).values()) == {None}


def test_a_closed_position_is_refused():
    with pytest.raises(ValueError, match="at most one card"):
        exact_values(after("stock: 6s 6c; hand 0: 7s; hand 1: 8s"))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rest", ["", "7d", "7d 7h 8s"])
def test_every_level_covers_the_trump_king_with_its_last_card(level, rest):
    view = to_move(after(f"hand 0: Kc {rest}; hand 1: Ac", "attack Kc"))
    assert {str(choose(view, Random(seed), level)) for seed in range(20)} == {"beat Kc Ac"}


@pytest.mark.parametrize("level", [Level.EXPERT, Level.MASTER])
def test_the_strong_levels_lead_the_ace_before_the_seven(level):
    position = after("hand 0: Ac 7d; hand 1: Kc")
    assert exact_values(position) == {parse_move("attack Ac"): 1, parse_move("attack 7d"): -1}
    assert {str(choose(to_move(position), Random(seed), level)) for seed in range(20)} == {"attack Ac"}


def test_the_master_keeps_the_proven_value():
    rng, mattered = Random(0), 0
    for _ in range(150):
        position = small_endgame(rng, rng.choice(list(NAMED_GAMES.values())))
        values = exact_values(position)
        mattered += len(set(values.values())) > 1
        assert values[choose(to_move(position), rng)] == max(values.values())
    assert mattered > 30


def test_the_best_try_leaves_the_opponent_a_way_to_go_wrong():
    position = after("hand 0: 6s 7d 9d; hand 1: 6c 7c 8s")
    assert set(exact_values(position).values()) == {-1}
    expected = Endgame(to_move(position), 10_000).expectations(position.legal(), 10_000)
    best_try = max(expected, key=expected.get)
    for move in position.legal():
        replies = set(exact_values(position.play(move)).values())
        assert (replies != {1}) == (move == best_try)
    assert choose(to_move(position), Random(0)) == best_try


def test_the_third_start_of_a_bout_is_seen_to_be_a_draw():
    start = "rules: transfer; hand 0: 7s 7h Kc Ac; hand 1: 6s 6h 8d 9d"
    there = ["attack 7h", "take", "attack 7s", "transfer 7h", "take"]
    back = ["attack 6h", "take", "attack 6s", "transfer 6h"]
    once, twice = after(start, *there, *back), after(start, *there, *back, "take", *there, *back)
    take = parse_move("take")
    assert twice.play(take).result == "draw"
    assert (exact_values(once)[take], exact_values(twice)[take]) == (-1, 0)
    assert choose(to_move(twice), Random(0)) == take
