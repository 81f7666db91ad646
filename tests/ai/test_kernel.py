"""The rules on bitboards against the engine."""

import numpy as np
import pytest

from game.ai import kernel
from game.ai.encoding import encode
from game.engine.variants import ALL_RULES, Rules
from tests.ai.positions import deck_of, true_state
from tests.games import after, random_game


def legal_moves(state):
    moves = np.zeros(kernel.MAX_MOVES, np.int64)
    return sorted(moves[: kernel.legal_moves(state, moves)])


OTHER_TABLES = (Rules(draw_in_turn=True), Rules(deck=24, first_five=True), Rules(deck=24, draw_in_turn=True))


@pytest.mark.parametrize("rules", ALL_RULES + OTHER_TABLES, ids=str)
def test_the_kernel_follows_the_engine_move_for_move(rules):
    for seed in range(8):
        record = random_game(seed, rules)
        state, deck = true_state(record.positions[0]), deck_of(record.positions[0])
        for position, move in zip(record.positions, record.moves, strict=False):
            assert state == true_state(position)
            assert not kernel.is_over(state)
            assert kernel.mover(state) == position.turn
            assert legal_moves(state) == sorted(map(encode, position.legal()))
            state = kernel.draw(kernel.play(state, encode(move)), deck)
        end = record.replay()
        assert state == true_state(end)
        assert kernel.is_over(state) != all(end.hands)  # a draw by repetition is the callers' to see
        assert kernel.outcome(state) == {end.attacker: 1, "draw": 0, end.defender: -1}[end.result]


def test_the_widest_choice_fits():
    position = after("table: 6s/7s 7h/8h 6d/9d; hand 0: 6h 6c 7d 7c 8s 8d 8c 9s 9h 9c; hand 1: As Ah Ad")
    assert len(position.legal()) == 176
    assert legal_moves(true_state(position)) == sorted(map(encode, position.legal()))


def test_a_table_that_play_cannot_bring_does_not_overrun_the_list_of_moves():
    hand = "6h 6d 6c 7h 7d 7c 8h 8d 8c 9h 9d 9c Th Td Tc Jh Jd Jc"
    position = after(f"table: 6s/7s 8s/9s Ts/Js; hand 0: {hand}; hand 1: As Ah Ad")
    assert len(legal_moves(true_state(position))) == kernel.MAX_MOVES < len(position.legal())
