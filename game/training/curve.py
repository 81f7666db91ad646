"""The training curve: each snapshot's policy against the final one."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.kernel import LEAD, MAX_MOVES, THROW_IN, draw, legal_moves, mover, play
from game.ai.model import Model
from game.ai.network import policy
from game.ai.solver import UNKNOWN, new_memory, solve
from game.training.selfplay import MAX_CHOICES, SOLVER_NODES, deal


@compiled
def head_to_head(first: Floats, second: Floats, rules: int, deals: int, rng: Ints, memory: Ints) -> float:
    """The score of one policy against another on paired deals, with endgames left to the solver."""
    deck, moves, ratings = stack_ints(36), stack_ints(MAX_MOVES), stack_floats(MAX_MOVES)
    points = 0
    for _ in range(deals):
        start = deal(rules, deck, rng)
        for seat in range(2):
            state = start
            for _ in range(2 * MAX_CHOICES):
                if state.phase == LEAD and state.stock <= 1:
                    result = solve(state, memory, SOLVER_NODES)
                    if result != UNKNOWN:
                        points += result if state.attacker == seat else -result
                        break
                total, best = legal_moves(state, moves), 0
                if total > 1:
                    policy(first if mover(state) == seat else second, state, moves[:total], ratings)
                for index in range(1, total):
                    if ratings[index] > ratings[best]:
                        best = index
                state = draw(play(state, moves[best]), deck)
    return 0.5 + points / (4 * deals)


def measure_curve(folder: Path, final: Model, deals: int) -> Iterator[tuple[int, float]]:
    """The games played before each snapshot, and its score in podkidnoy."""
    snapshots = {path.stem.removeprefix("after-"): path for path in folder.glob("after-*.npz")}
    for games in sorted(filter(str.isdecimal, snapshots), key=int):
        weights, rng = Model.load(snapshots[games]).weights, np.ones(1, np.int64)
        memory = new_memory(15, leads=5, replies=2)
        yield int(games), head_to_head(weights, final.weights, THROW_IN, deals, rng, memory)
