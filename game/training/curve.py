"""The training curve: each snapshot's policy against the final one."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from game.ai import kernel
from game.ai.bitboards import CARDS, MAX_MOVES
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.duel import LEAD
from game.ai.encoding import flags
from game.ai.kernel import FIELDS, MAX_SEATS, OVER, PHASE, TURN, State
from game.ai.model import Model
from game.ai.network import policy, value
from game.ai.solver import TranspositionTable, new_transposition_table
from game.engine.variants import Rules
from game.training.selfplay import MAX_CHOICES, deal, prove

EVALUATION_RULES = {"duel": Rules(), "crowd": Rules(seats=4)}


@compiled
def _risk(
    first: Floats, second: Floats, state: State, seat: int, deck: Ints, tt: TranspositionTable
) -> float:
    """Play a game with the first policy on the seat's side. Return its share of the loss."""
    moves, ratings, risks = stack_ints(MAX_MOVES), stack_floats(MAX_MOVES), stack_floats(MAX_SEATS)
    for _ in range(2 * MAX_CHOICES):
        if state[PHASE] == OVER:
            break
        if state[PHASE] == LEAD and prove(state, tt, risks):
            return float(risks[seat])
        total, best = kernel.legal_moves(state, moves), 0
        if total > 1:
            weights = first if kernel.side_of(state, seat) >> state[TURN] & 1 else second
            policy(weights, state, moves[:total], ratings)
        for index in range(1, total):
            if ratings[index] > ratings[best]:
                best = index
        kernel.play(state, moves[best])
        kernel.draw(state, deck)
    state[PHASE] = OVER  # a game that goes round in circles is a draw
    value(first, state, risks)
    return float(risks[seat])


def head_to_head(first: Floats, second: Floats, rules: Rules, deals: int) -> float:
    """Return the score of one policy in each seat in turn, with another policy in the other seats."""
    start, state, deck = np.empty(FIELDS, np.int64), np.empty(FIELDS, np.int64), np.empty(CARDS, np.int64)
    rng, tt, risks = np.ones(1, np.int64), new_transposition_table(15, leads=5, replies=2), 0.0
    for _ in range(deals):
        deal(flags(rules), rules.seats, start, deck, rng)
        for seat in range(rules.seats):
            kernel.copy(start, state)
            risks += _risk(first, second, state, seat, deck, tt)
    return 1 - risks / deals / rules.seats


def measure_curve(
    folder: Path, final: Model, stack: str, deals: int, customs: bool = False
) -> Iterator[tuple[int, float]]:
    """Yield the games played before each snapshot, and its score against the final policy."""
    rules = replace(EVALUATION_RULES[stack], transfer=customs, show_trump=customs, spades_only=customs)
    snapshots = {path.stem.removeprefix("after-"): path for path in folder.glob("after-*.npz")}
    for games in sorted(filter(str.isdecimal, snapshots), key=int):
        snapshot = Model.load(snapshots[games])
        yield int(games), head_to_head(snapshot.weights, final.weights, rules, deals)
