"""The training curve: each snapshot's policy against the final one."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.ai.bitboards import CARDS, MAX_MOVES
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.duel import LEAD
from game.ai.encoding import flags
from game.ai.kernel import FIELDS, MAX_SEATS, OVER, PHASE, TURN, State, copy, draw, legal_moves, play, side_of
from game.ai.model import Model
from game.ai.network import policy, value
from game.ai.solver import new_memory
from game.engine.variants import Rules
from game.training.selfplay import MAX_CHOICES, deal, prove

YARDSTICKS = {"duel": Rules(), "crowd": Rules(seats=4)}


@compiled
def _risk(first: Floats, second: Floats, state: State, seat: int, deck: Ints, memory: Ints) -> float:
    """How the game ends for the seat, whose side has the first policy. The solver judges an endgame."""
    moves, ratings, risks = stack_ints(MAX_MOVES), stack_floats(MAX_MOVES), stack_floats(MAX_SEATS)
    for _ in range(2 * MAX_CHOICES):
        if state[PHASE] == OVER:
            break
        if state[PHASE] == LEAD and prove(state, memory, risks):
            return float(risks[seat])
        total, best = legal_moves(state, moves), 0
        if total > 1:
            policy(
                first if side_of(state, seat) >> state[TURN] & 1 else second, state, moves[:total], ratings
            )
        for index in range(1, total):
            if ratings[index] > ratings[best]:
                best = index
        play(state, moves[best])
        draw(state, deck)
    state[PHASE] = OVER  # a game that goes round in circles is a draw
    value(first, state, risks)
    return float(risks[seat])


def head_to_head(first: Floats, second: Floats, rules: Rules, deals: int) -> float:
    """The score of one policy in each seat of some deals in turn, with another in the other seats."""
    start, state, deck = np.empty(FIELDS, np.int64), np.empty(FIELDS, np.int64), np.empty(CARDS, np.int64)
    rng, memory, risks = np.ones(1, np.int64), new_memory(15, leads=5, replies=2), 0.0
    for _ in range(deals):
        deal(flags(rules), rules.seats, start, deck, rng)
        for seat in range(rules.seats):
            copy(start, state)
            risks += _risk(first, second, state, seat, deck, memory)
    return 1 - risks / deals / rules.seats


def measure_curve(folder: Path, final: Model, stack: str, deals: int) -> Iterator[tuple[int, float]]:
    """The games played before each snapshot, and its score in podkidnoy for two or for four."""
    snapshots = {path.stem.removeprefix("after-"): path for path in folder.glob("after-*.npz")}
    for games in sorted(filter(str.isdecimal, snapshots), key=int):
        yield (
            int(games),
            head_to_head(Model.load(snapshots[games]).weights, final.weights, YARDSTICKS[stack], deals),
        )
