"""The rules in compiled code, for every table and for two hands, against the engine."""

import numpy as np
import pytest

from game.ai import duel, kernel
from game.ai.bitboards import MAX_MOVES, SWITCHES
from game.ai.encoding import encode, flags
from game.engine.variants import Rules
from tests.ai.positions import deck_of, true_duel, true_state
from tests.games import BASIC_RULES, after, random_game, random_tables

FOR_TWO = (
    *BASIC_RULES,
    Rules(draw_in_turn=True),
    Rules(deck=24, first_five=True),
    Rules(deck=52, transfer=True),
    Rules(transfer=True, show_trump=True),
    Rules(transfer=True, show_trump=True, no_first_transfer=True, after_take=True, spades_only=True),
    Rules(spades_only=True, diamonds=True),
)


def legal_moves(state, rules=kernel):
    moves = np.zeros(MAX_MOVES, np.int64)
    return sorted(moves[: rules.legal_moves(state, moves)])


def test_the_kernel_follows_the_engine_move_for_move_at_any_table():
    for seed, rules in enumerate([*FOR_TWO, *random_tables(150, "kernel")]):
        record = random_game(seed, rules)
        state, deck = true_state(record.positions[0]), deck_of(record.positions[0])
        for position, move in zip(record.positions, record.moves, strict=False):
            assert state.tolist() == true_state(position).tolist()
            assert legal_moves(state) == sorted(map(encode, position.legal()))
            kernel.play(state, encode(move))
            kernel.draw(state, deck)
        end = record.replay()
        if end.losers:
            assert state[kernel.PLAYING] == sum(1 << seat for seat in end.losers if end.hands[seat])
        # A draw by repetition is the callers' to see.
        assert (state[kernel.PHASE] == kernel.OVER) == bool(end.losers or not any(end.hands))


@pytest.mark.parametrize("rules", FOR_TWO, ids=str)
def test_the_solvers_rules_follow_the_engine_move_for_move(rules):
    for seed in range(4):
        record = random_game(seed, rules)
        state, deck = true_duel(record.positions[0]), deck_of(record.positions[0])
        for position, move in zip(record.positions, record.moves, strict=False):
            assert state == true_duel(position)
            assert not duel.is_over(state)
            assert duel.mover(state) == position.turn
            assert legal_moves(state, duel) == sorted(map(encode, position.legal()))
            state = duel.draw(duel.play(state, encode(move)), deck)
        end = record.replay()
        assert duel.is_over(state) != all(end.hands)
        assert duel.outcome(state) == {end.attacker: 1, "draw": 0, end.defender: -1}[end.result]


def test_the_widest_choice_fits():
    position = after("table: 6s/7s 7h/8h 6d/9d; hand 0: 6h 6c 7d 7c 8s 8d 8c 9s 9h 9c; hand 1: As Ah Ad")
    assert len(position.legal()) == 176
    assert legal_moves(true_state(position)) == sorted(map(encode, position.legal()))


def test_a_table_that_play_cannot_bring_does_not_overrun_the_list_of_moves():
    hand = "6h 6d 6c 7h 7d 7c 8h 8d 8c 9h 9d 9c Th Td Tc Jh Jd Jc"
    position = after(f"table: 6s/7s 8s/9s Ts/Js; hand 0: {hand}; hand 1: As Ah Ad")
    assert len(legal_moves(true_state(position))) == MAX_MOVES < len(position.legal())


def test_a_rule_that_the_kernel_does_not_play_is_refused_by_name(monkeypatch):
    monkeypatch.delitem(SWITCHES, "first_five")
    with pytest.raises(NotImplementedError, match="cannot play 'first_five'"):
        flags(Rules(first_five=True))
