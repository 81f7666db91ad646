"""The master's Monte Carlo search: the policy's best moves, played out in worlds drawn from the belief."""

from math import inf
from typing import NamedTuple

import numpy as np

from game.ai.belief import ODDS, card_odds
from game.ai.bitboards import SHOW_TRUMP, SPADES_ONLY
from game.ai.compiler import Floats, Ints
from game.ai.encoding import encode_all, log_of, state_of
from game.ai.kernel import RULES, SEATS, State, cards_to_come, is_crowded, is_open
from game.ai.model import Model
from game.ai.network import policy, stakes
from game.ai.playouts import Plan, evaluate_moves
from game.ai.solver import new_transposition_table
from game.engine.moves import Move
from game.engine.seat_view import SeatView

MAX_WORLDS = 1024
LAST_DRAWS = 9  # cards in the stock

# The fewer cards are left in the stock, the fewer endgames can come, and the more care each gets.
# Up to this stock: the plan, and the leads and replies that the solver tries.
PLANS = {
    1: (Plan(bouts=1, nodes=20_000, value_share=0.1, solver_share=0.8), 5, 2),
    2: (Plan(bouts=2, nodes=15_000, value_share=0.1, solver_share=0.6), 5, 2),
    4: (Plan(bouts=2, nodes=4_000, value_share=0.25, solver_share=0.45), 3, 1),
    7: (Plan(bouts=3, nodes=3_000, value_share=0.3, solver_share=0.0), 3, 1),
    12: (Plan(bouts=3, nodes=1_000, value_share=0.4, solver_share=0.0), 2, 1),
    40: (Plan(bouts=2, nodes=1_000, value_share=0.4, solver_share=0.0), 2, 1),
}
CROWD_PLAN = Plan(bouts=3, nodes=1_500, value_share=0.3, solver_share=0.0), 3, 1


class Budget(NamedTuple):
    """How wide a search is, and how long."""

    nodes: int
    moves: int = 6
    window: float = 2  # how many of its errors the policy may put a move behind, for it to start
    prior_scale: float = 1  # multiplies the error of the policy as a prior
    confidence: float = 1.7  # how many standard errors a move may lag, for it to stay


def is_at_last_draws(state: State) -> bool:
    """Return whether two seats have a short stock left. The policy's errors have long tails there."""
    return not is_crowded(state) and not is_open(state) and cards_to_come(state) <= LAST_DRAWS


def has_large_endings(state: State) -> bool:
    """Return whether endings at this table often outgrow the solver. The master then spends less on each."""
    return bool(state[SEATS] > 2 or state[RULES] & (SHOW_TRUMP | SPADES_ONLY))


def budget_for(state: State) -> Budget:
    """Return the search's budget, which grows as the cards run out."""
    to_come = cards_to_come(state)
    if is_crowded(state):
        return Budget(200_000 if to_come <= 12 else 100_000)
    if is_open(state):
        return Budget(275_000 if has_large_endings(state) else 1_100_000)
    divisor = 2 if state[RULES] & (SHOW_TRUMP | SPADES_ONLY) else 1
    if is_at_last_draws(state):
        return Budget(1_100_000 // divisor, moves=16, window=inf, prior_scale=1.5, confidence=2)
    return Budget((800_000 if to_come <= 12 else 300_000) // divisor, confidence=2.3)


def policy_error(state: State) -> float:
    """Return the policy's typical error in the difference between two plausible moves, in `stakes`."""
    return min(0.3, 0.75 / max(cards_to_come(state), 1))


def rate_moves(model: Model, view: SeatView) -> dict[Move, float]:
    """Return the policy's rating of each legal move, the best first and at 0."""
    ratings = np.empty(len(view.legal), np.float32)
    policy(model.weights, state_of(view), encode_all(view.legal), ratings)
    ratings -= ratings.max()
    return {view.legal[index]: float(ratings[index]) for index in np.argsort(-ratings, kind="stable")}


class Worlds:
    """The numbered deals (determinizations) that fit a view, and the nodes spent in them so far."""

    def __init__(self, model: Model, view: SeatView, seed: int) -> None:
        self.weights, self.seat, self.seed = model.weights, view.seat, seed
        self.state, self.odds = state_of(view), np.empty(ODDS, np.float32)
        card_odds(model.belief, self.state, view.seat, log_of(view), self.odds)
        duel_plan = PLANS[min(most for most in PLANS if most >= view.stock)]
        self.plan, leads, replies = CROWD_PLAN if is_crowded(self.state) else duel_plan
        if view.rules.spades_only:  # the solver often runs out there, so one batch would overrun the budget
            self.plan = self.plan._replace(nodes=min(self.plan.nodes, 6_000))
        self.transposition_table = new_transposition_table(16 if view.stock <= 8 else 12, (), leads, replies)
        self.stakes, self.nodes_spent = stakes(self.state), 0

    def play(self, moves: Ints, first: int, worlds: int) -> Floats:
        """Play the moves out, and return the seat's values in `stakes` as [world, move]."""
        results = np.empty((worlds, len(moves)), np.float32)
        self.nodes_spent += evaluate_moves(
            self.weights, self.state, self.seat, self.odds, moves, self.plan, self.seed, first,
            self.transposition_table, results.ravel(),
        )  # fmt: skip
        return results / self.stakes


def posterior_leads(
    results: Floats, ratings: Floats, reference: int, prior_error: float
) -> tuple[Floats, Floats]:
    """Return each move's lead over the reference and its standard error, with the policy as a prior."""
    differences = results - results[:, [reference]]
    worlds = len(results)
    # A few worlds can agree by chance, so the spread starts from a guess.
    variance = (differences.var(axis=0) * worlds + (4 * prior_error) ** 2) / worlds**2
    sample_weight = prior_error**2 / (prior_error**2 + variance)
    lead = sample_weight * differences.mean(axis=0) + (1 - sample_weight) * (ratings - ratings[reference])
    return lead, np.sqrt(sample_weight * variance)


def successive_elimination(
    worlds: Worlds, ratings: dict[Move, float], penalties: dict[Move, float]
) -> tuple[Move, float]:
    """Return the best move after its penalty, and its value.

    The moves are played out in batches of worlds, and those unlikely to beat the leader drop out
    (Even-Dar, Mannor and Mansour, 2006, "Action elimination and stopping conditions").
    """
    budget, error = budget_for(worlds.state), policy_error(worlds.state)
    prior_error = budget.prior_scale * error
    moves = list(ratings)[: budget.moves]
    codes, priors = encode_all(moves), np.array([ratings[move] for move in moves], np.float32)
    costs = np.array([penalties[move] for move in moves], np.float32)
    running, results, leader = np.arange(len(moves)), np.empty((0, len(moves)), np.float32), 0
    while True:
        batch = worlds.play(codes[running], len(results), max(6, len(results) // 3))
        results = np.concatenate([results, batch])
        lead, _ = posterior_leads(results, priors[running], leader, prior_error)
        leader = int((lead - costs[running]).argmax())
        lead, noise = posterior_leads(results, priors[running], leader, prior_error)
        lead -= costs[running] - costs[running[leader]]
        contenders = lead + budget.confidence * noise > 0.002 + 0.04 * error
        contenders[leader] = True
        if contenders.sum() == 1 or worlds.nodes_spent >= budget.nodes or len(results) >= MAX_WORLDS:
            return moves[running[leader]], float(results[:, leader].mean())
        running, results, leader = running[contenders], results[:, contenders], int(contenders[:leader].sum())
