"""A race between the policy's favourite moves, run in worlds drawn from the belief."""

from collections.abc import Sequence

import numpy as np

from game.ai.belief import read_odds
from game.ai.brain import Brain
from game.ai.bridge import encode_all, log_of, state_of
from game.ai.compiler import Floats, Ints
from game.ai.network import policy
from game.ai.playouts import Plan, try_moves
from game.ai.solver import new_memory
from game.engine.moves import Move
from game.engine.seat_view import SeatView

MOST_CANDIDATES = 6
MOST_WORLDS = 1024

# The fewer cards are left in the stock, the fewer endgames can come, and the more care each gets.
# Up to this stock: the plan, and the leads and replies that the solver tries.
PLANS = {
    1: (Plan(bouts=1, nodes=20_000, hedge=0.1, foresight=0.8), 5, 2),
    2: (Plan(bouts=2, nodes=15_000, hedge=0.1, foresight=0.6), 5, 2),
    4: (Plan(bouts=2, nodes=4_000, hedge=0.25, foresight=0.45), 3, 1),
    7: (Plan(bouts=3, nodes=3_000, hedge=0.3, foresight=0.0), 3, 1),
    12: (Plan(bouts=3, nodes=1_000, hedge=0.4, foresight=0.0), 2, 1),
    36: (Plan(bouts=2, nodes=1_000, hedge=0.4, foresight=0.0), 2, 1),
}


def doubt(stock: int) -> float:
    """How far the policy's difference between two plausible moves tends to be from the truth."""
    return min(0.3, 0.75 / max(stock, 1))


def rate_moves(brain: Brain, view: SeatView) -> dict[Move, float]:
    """What the policy thinks each legal move gives up, from 0 down; its favourite comes first."""
    ratings = np.empty(len(view.legal), np.float32)
    policy(brain.weights, state_of(view), encode_all(view.legal), ratings)
    ratings -= ratings.max()
    return {view.legal[index]: float(ratings[index]) for index in np.argsort(-ratings, kind="stable")}


class Worlds:
    """The numbered worlds that fit a view, and the nodes spent in them so far."""

    def __init__(self, brain: Brain, view: SeatView, seed: int) -> None:
        self.weights, self.seat, self.seed = brain.weights, view.seat, seed
        self.state, self.odds = state_of(view), np.empty(36, np.float32)
        read_odds(brain.belief, self.state, view.seat, log_of(view), self.odds)
        self.plan, leads, replies = PLANS[min(most for most in PLANS if most >= view.stock)]
        self.memory = new_memory(16 if view.stock <= 8 else 12, (), leads, replies)
        self.effort = 0

    def play(self, moves: Ints, first: int, worlds: int) -> Floats:
        """The seat's values, a row for each world and a column for each move."""
        results = np.empty((worlds, len(moves)), np.float32)
        self.effort += try_moves(
            self.weights, self.state, self.seat, self.odds, moves, self.plan, self.seed, first,
            self.memory, results.ravel(),
        )  # fmt: skip
        return results


def margins(results: Floats, ratings: Floats, reference: int, prior_error: float) -> tuple[Floats, Floats]:
    """Each move's lead over the reference and its standard error, from playouts and policy together."""
    differences = results - results[:, [reference]]
    worlds = len(results)
    # A few worlds can agree by chance, so the spread starts from a guess.
    variance = (differences.var(axis=0) * worlds + (4 * prior_error) ** 2) / worlds**2
    trust = prior_error**2 / (prior_error**2 + variance)
    lead = trust * differences.mean(axis=0) + (1 - trust) * (ratings - ratings[reference])
    return lead, np.sqrt(trust * variance)


def race(worlds: Worlds, ratings: dict[Move, float], nodes: int) -> tuple[Move, float]:
    """The best of these moves and its value. A move drops out once it is unlikely to be better."""
    error = doubt(worlds.state.stock)
    moves: Sequence[Move] = list(ratings)[:MOST_CANDIDATES]
    codes, priors = encode_all(moves), np.array([ratings[move] for move in moves], np.float32)
    running, results, leader = np.arange(len(moves)), np.empty((0, len(moves)), np.float32), 0
    while True:
        batch = worlds.play(codes[running], len(results), max(6, len(results) // 3))
        results = np.concatenate([results, batch])
        leader = int(margins(results, priors[running], leader, error)[0].argmax())
        lead, noise = margins(results, priors[running], leader, error)
        hopeful = lead + 1.7 * noise > 0.002 + 0.04 * error
        hopeful[leader] = True
        if hopeful.sum() == 1 or worlds.effort >= nodes or len(results) >= MOST_WORLDS:
            return moves[running[leader]], float(results[:, leader].mean())
        running, results, leader = running[hopeful], results[:, hopeful], int(hopeful[:leader].sum())
