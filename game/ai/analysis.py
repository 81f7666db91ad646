"""Expected scores for hints and reviews. They depend on one seat's view alone, and never on chance."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.ai.encoding import encode_all, state_of
from game.ai.endgame import Endgame, can_solve
from game.ai.kernel import is_crowded
from game.ai.model import shipped_model
from game.ai.playouts import Plan, solve_for
from game.ai.search import Worlds, budget_for, is_at_last_draws, policy_error, posterior_leads, rate_moves
from game.ai.solver import UNKNOWN, new_transposition_table
from game.ai.tactics import futile_covers, winning_covers
from game.engine.cards import DECKS, Card
from game.engine.moves import TAKE, Move
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of
from game.engine.seating import is_out, side_of
from game.engine.variants import HAND_SIZE, Rules

SEED = 0
MAX_WEIGHED, TRIAL_WORLDS = 5, 8
PROOF_NODES, PLAYOUT_NODES, QUICK_NODES = 800_000, 400_000, 30_000
BATCH, MAX_WORLDS, QUICK_WORLDS = 4, 300, 64
QUICK_PLAN = Plan(bouts=1, nodes=2_000, value_share=0.4, solver_share=0.0)
POLICY_CHOICE = np.zeros(1, np.int64)
LAST_TWO_DRAW = 0.07  # how often the last two of a larger table go out together


@dataclass(frozen=True)
class Assessment:
    scores: dict[Move, float]  # expected, a draw being half; the best first
    noise: dict[Move, float]  # the standard error of each move's distance from the best
    best: Move
    exact: bool  # every legal move's score is proven
    equals: frozenset[Move]  # `best`, and the moves that are no worse in any way


def _score(value: float) -> float:
    return min(1.0, max(0.0, (float(value) + 1) / 2))


def _score_of_going_out(view: SeatView) -> float:
    """Return the score of not being the durak: under 1 if the remaining seats can still draw the game."""
    others_may_draw = not view.rules.teams and (is_crowded(state_of(view)) or is_out(view.out, view.seat))
    return 1 - LAST_TWO_DRAW / 2 if others_may_draw else 1.0


def weigh(view: SeatView, include: Move | None = None, *others: Move) -> Assessment:
    """Score the most promising moves and those named, which leave the other scores as they are.

    Of moves with one score, the best is the quickest win, and never a futile cover.
    """
    named = {include, *others} - {None}
    if not view.legal or not named.issubset(view.legal):
        raise ValueError("only this seat's legal moves can be weighed")
    ratings, futile = rate_moves(shipped_model(), view), futile_covers(view)
    moves = sorted(ratings, key=lambda move: move in futile)
    values, quickest = _prove(view, moves)
    errors = dict.fromkeys(values, 0.0)
    unproven = [move for move in moves if move not in values]
    if unproven:
        promising = _most_promising(view, ratings, unproven)
        extra = [move for move in unproven if move in named and move not in promising]
        for move, value, error in _estimate(view, ratings, promising, extra):
            values[move], errors[move] = value, error
        # Playouts can overrate a futile cover, by luck or by an attacker's slip.
        ceiling = values.get(TAKE, max(values[move] for move in values if move not in futile))
        values |= {move: min(values[move], ceiling) for move in futile if move in values}

    worth = _score_of_going_out(view) if unproven else 1.0
    scores = {move: worth * _score(value) for move, value in values.items()}
    order = {move: (-scores[move], move in futile, move not in quickest) for move in scores}
    ranked = sorted(scores, key=lambda move: (order[move], errors[move] > 0))
    best = ranked[0]
    return Assessment(
        scores={move: scores[move] for move in ranked},
        noise={move: 0.0 if move == best else max(errors[move], errors[best]) / 2 for move in ranked},
        best=best,
        exact=not unproven,
        equals=frozenset(move for move in ranked if order[move] == order[best]),
    )


def _prove(view: SeatView, moves: list[Move]) -> tuple[dict[Move, float], list[Move]]:
    """Return the values that can be proven, and the quickest of the wins."""
    if not can_solve(view):
        wins = winning_covers(view)
        return dict.fromkeys(wins, 1), wins
    endgame = Endgame(view, PROOF_NODES)
    proofs, futile = endgame.values(moves), futile_covers(view)
    contenders = [move for move in moves if proofs[move] in (1, None) and move not in futile]
    wins = endgame.quickest_wins(contenders) if 1 in proofs.values() else []
    proofs |= dict.fromkeys(wins, 1)
    return {move: value for move, value in proofs.items() if value is not None}, wins


def _most_promising(view: SeatView, ratings: dict[Move, float], moves: list[Move]) -> list[Move]:
    """Pick the moves to weigh: the policy's favourites, or at the last draws the best in a short trial."""
    state = state_of(view)
    if len(moves) <= MAX_WEIGHED or not is_at_last_draws(state):
        return moves[:MAX_WEIGHED]
    budget = budget_for(state)
    moves = moves[: budget.moves]
    # Use separate worlds, or the luck that selects a move would also bias its score.
    results = Worlds(shipped_model(), view, SEED).play(encode_all(moves), 2 * MAX_WORLDS, TRIAL_WORLDS)
    priors = np.array([ratings[move] for move in moves], np.float32)
    leads = posterior_leads(results, priors, 0, budget.prior_scale * policy_error(state))[0]
    return [
        moves[0],
        *(moves[1 + index] for index in np.argsort(-leads[1:], kind="stable")[: MAX_WEIGHED - 1]),
    ]


def _estimate(
    view: SeatView, ratings: dict[Move, float], moves: list[Move], extra: list[Move]
) -> Iterator[tuple[Move, float, float]]:
    """Estimate each move's value and standard error by playouts. `extra` moves get the same worlds."""
    worlds, codes = Worlds(shipped_model(), view, SEED), encode_all(moves)
    results = worlds.play(codes, 0, BATCH)
    while worlds.nodes_spent < PLAYOUT_NODES and len(results) < MAX_WORLDS:
        results = np.concatenate([results, worlds.play(codes, len(results), BATCH)])
    priors = np.array([ratings[move] for move in moves], np.float32)
    leader = int(posterior_leads(results, priors, 0, policy_error(worlds.state))[0].argmax())
    for move in extra:
        # Its own transposition table, or one extra move's score would depend on which others were asked for.
        fresh = Worlds(shipped_model(), view, SEED)
        results = np.hstack([results, fresh.play(encode_all([move]), 0, len(results))])
    moves = moves + extra
    priors = np.array([ratings[move] for move in moves], np.float32)

    lead, noise = posterior_leads(results, priors, leader, policy_error(worlds.state))
    # Playouts share the networks' blind spots, which no number of worlds averages away.
    noise = np.hypot(noise, policy_error(worlds.state) / 2)
    values = lead + results[:, leader].mean()
    return zip(moves, (values * worlds.stakes).tolist(), (noise * worlds.stakes).tolist(), strict=True)


def chances(view: SeatView) -> float:
    """Estimate the seat's expected score in a few milliseconds, whoever is to move."""
    if view.outcome:
        return view.outcome.score(view.seat)
    if all(is_out(view.out, seat) for seat in side_of(view.rules, view.seat)):
        return _score_of_going_out(view)
    worlds = _quick_worlds(view)
    # With transfers a bout may repeat, and this quick solve does not know the history.
    if can_solve(view) and not view.rules.transfer:
        value = solve_for(
            worlds.state, view.seat, new_transposition_table(QUICK_NODES.bit_length()), QUICK_NODES
        )
        if value != UNKNOWN:
            return _score(value)
    batches = [worlds.play(POLICY_CHOICE, 0, BATCH)]
    while worlds.nodes_spent < QUICK_NODES and len(batches) * BATCH < QUICK_WORLDS:
        batches.append(worlds.play(POLICY_CHOICE, len(batches) * BATCH, BATCH))
    return _score_of_going_out(view) * _score(np.mean(batches).item() * worlds.stakes)


def _quick_worlds(view: SeatView) -> Worlds:
    worlds = Worlds(shipped_model(), view, SEED)
    worlds.plan = QUICK_PLAN
    return worlds


def opening_chances(hand: frozenset[Card], trump: Card, rules: Rules) -> float:
    """Estimate the expected score of a hand just dealt, before it is known who leads."""
    # Any deal will do, as the view hides it. If the turned-up card is dealt too, the last seat gets it.
    deck = [*hand, *sorted(set(DECKS[rules.deck]) - hand - {trump}), *{trump} - hand]
    dealt = rules.seats * HAND_SIZE
    hands = tuple(frozenset(deck[start : start + HAND_SIZE]) for start in range(0, dealt, HAND_SIZE))
    values = []
    for leader in range(rules.seats):
        worlds = _quick_worlds(view_of(Position(rules, hands, tuple(deck[dealt:]), trump, leader, leader), 0))
        values.append(worlds.play(POLICY_CHOICE, 0, 2 * QUICK_WORLDS // rules.seats) * worlds.stakes)
    return _score(np.mean(values).item())
