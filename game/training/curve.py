"""The training curve: each snapshot's policy against the final one."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from game.ai.brain import Brain
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.kernel import LEAD, MOST_MOVES, THROW_IN, draw, legal_moves, mover, play
from game.ai.network import policy
from game.ai.solver import UNKNOWN, new_memory, solve
from game.training.selfplay import LONGEST, SOLVER_NODES, deal


@compiled
def duel(first: Floats, second: Floats, rules: int, deals: int, dice: Ints, memory: Ints) -> float:
    """The score of one policy against another on paired deals, with endgames left to the solver."""
    pile, moves, ratings = stack_ints(36), stack_ints(MOST_MOVES), stack_floats(MOST_MOVES)
    points = 0
    for _ in range(deals):
        start = deal(rules, pile, dice)
        for seat in range(2):
            state = start
            for _ in range(2 * LONGEST):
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
                state = draw(play(state, moves[best]), pile)
    return 0.5 + points / (4 * deals)


def measure_curve(folder: Path, final: Brain, deals: int) -> Iterator[tuple[int, float]]:
    """The games played before each snapshot, and its score in podkidnoy."""
    for games, path in sorted(
        (int(path.stem.removeprefix("after-")), path) for path in folder.glob("after-*.npz")
    ):
        weights, dice = Brain.load(path).weights, np.ones(1, np.int64)
        yield games, duel(weights, final.weights, THROW_IN, deals, dice, new_memory(15, leads=5, replies=2))
