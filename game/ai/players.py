"""The four levels. All effort is counted in nodes, never by the clock, so a seed repeats a game."""

from collections.abc import Callable
from random import Random

import numpy as np

from game.ai import Level
from game.ai.analysis import opening_chances
from game.ai.bitboards import grade
from game.ai.encoding import encode_all, flags, state_of
from game.ai.endgame import Endgame, Values, can_solve
from game.ai.heuristics import heuristic_scores
from game.ai.kernel import movers_duel
from game.ai.model import shipped_model
from game.ai.search import (
    Worlds,
    budget_for,
    has_large_endings,
    policy_error,
    rate_moves,
    successive_elimination,
)
from game.ai.tactics import cheaper_moves, futile_covers, least_wasteful, wastefulness, winning_covers
from game.engine.cards import Card
from game.engine.moves import PASS, Move, Verb
from game.engine.seat_view import SeatView
from game.engine.seating import even_chances
from game.engine.variants import Rules

NOVICE_NOISE = 1.5
NOVICE_OVERSIGHT = 0.2  # how often it fails to notice that it could throw in
AMATEUR_NOISE = 0.2
EXPERT_NOISE = 0.015
AMATEUR_NODES = 1_500
EXPERT_NODES = 4_000
PROOF_NODES, LARGE_ENDING_NODES = 800_000, 500_000
EXPECTIMAX_NODES = 200_000
# What a move that looks wasteful must gain in the search: a fixed part, and a share of the policy's error.
WASTE_PENALTY, WASTE_ERROR_SHARE = 0.015, 0.15
# What such a move must gain as a trap in a solved ending, where a loss is -1 and a win 1.
TRAP_GAIN = 0.2


def _noisy_ranking(ratings: dict[Move, float], spread: float, rng: Random) -> list[Move]:
    """Sort the moves from best to worst, with Gaussian noise on their ratings."""
    return sorted(ratings, key=lambda move: rng.gauss(-ratings[move], spread))


def _heuristic_ratings(view: SeatView, attentive: bool) -> dict[Move, float]:
    scores = np.empty(len(view.legal), np.float32)
    heuristic_scores(movers_duel(state_of(view)), encode_all(view.legal), attentive, scores)
    return dict(zip(view.legal, scores.tolist(), strict=True))


def _safe_exits(view: SeatView) -> list[Move]:
    """List the moves after which the seat cannot be the durak, as found without a search."""
    can_leave_early = view.rules.seats > 2 and not view.rules.teams and not view.stock
    last_cards = [
        move for move in view.legal if move.verb is not Verb.BEAT and len(move.laid) == len(view.hand)
    ]
    return winning_covers(view) + (last_cards if can_leave_early else [])


def _first_sound_move(view: SeatView, ranked: list[Move], nodes: int) -> Move:
    """Return the first of these moves that is not futile, unless a short solve proves another better."""
    futile = futile_covers(view)
    ranked = [move for move in ranked if move not in futile]
    if not can_solve(view):
        wins = _safe_exits(view)
        return next((move for move in ranked if move in wins), ranked[0])
    endgame = Endgame(view, nodes)
    if immediate := endgame.quickest_wins(ranked, max_bouts=0):
        return least_wasteful(view, immediate)[0]
    values = endgame.values(ranked, until_win=True)
    best = max(ranked, key=lambda move: values[move] or 0)
    return _quickest_win(view, endgame, values) if values[best] == 1 else best


def _quickest_win(view: SeatView, endgame: Endgame, values: Values) -> Move:
    """Choose the win that ends the game soonest, or else the cheapest that can be proven."""
    contenders = [move for move, value in values.items() if value in (1, None)]
    wins = endgame.quickest_wins(contenders) if len(contenders) > 1 else []
    if not wins:
        wins = [move for move in contenders if values[move] == 1]
        cheaper = [move for move in cheaper_moves(view)[wins[0]] if move in contenders]
        wins += [move for move, value in endgame.values(cheaper).items() if value == 1]
    return least_wasteful(view, wins)[0]


def novice(view: SeatView, rng: Random) -> Move:
    if PASS in view.legal and rng.random() < NOVICE_OVERSIGHT:
        return PASS
    return _noisy_ranking(_heuristic_ratings(view, attentive=False), NOVICE_NOISE, rng)[0]


def amateur(view: SeatView, rng: Random) -> Move:
    ranked = _noisy_ranking(_heuristic_ratings(view, attentive=True), AMATEUR_NOISE, rng)
    return _first_sound_move(view, ranked, AMATEUR_NODES)


def expert(view: SeatView, rng: Random) -> Move:
    ranked = _noisy_ranking(rate_moves(shipped_model(), view), EXPERT_NOISE, rng)
    return _first_sound_move(view, ranked, EXPERT_NODES)


def master(view: SeatView, rng: Random) -> Move:
    ratings = rate_moves(shipped_model(), view)
    if can_solve(view):
        return _master_endgame(view, ratings, rng)
    if wins := _safe_exits(view):
        return wins[0]
    futile, state = futile_covers(view), state_of(view)
    ratings = {move: rating for move, rating in ratings.items() if move not in futile}
    penalties, window = _penalties(view), budget_for(state).window * policy_error(state)
    least = max(rating - penalties[move] for move, rating in ratings.items()) - window
    plausible = {move: rating for move, rating in ratings.items() if rating - penalties[move] > least}
    return next(iter(plausible)) if len(plausible) == 1 else _search(view, plausible, penalties, rng)[0]


def _penalties(view: SeatView) -> dict[Move, float]:
    cost = WASTE_PENALTY + WASTE_ERROR_SHARE * policy_error(state_of(view))
    return {move: cost * waste for move, waste in wastefulness(view).items()}


def _search(
    view: SeatView, ratings: dict[Move, float], penalties: dict[Move, float], rng: Random
) -> tuple[Move, float]:
    return successive_elimination(Worlds(shipped_model(), view, rng.getrandbits(62)), ratings, penalties)


def _master_endgame(view: SeatView, ratings: dict[Move, float], rng: Random) -> Move:
    nodes = LARGE_ENDING_NODES if has_large_endings(state_of(view)) else PROOF_NODES
    endgame, futile, waste = Endgame(view, nodes), futile_covers(view), wastefulness(view)
    sensible = sorted((move for move in ratings if move not in futile), key=waste.__getitem__)
    if immediate := endgame.quickest_wins(sensible, max_bouts=0):
        return least_wasteful(view, immediate)[0]
    values = endgame.values(sensible, until_win=True)
    proven = max((value for value in values.values() if value is not None), default=-1)
    if proven == 1:
        return _quickest_win(view, endgame, values)
    unproven = {move: rating for move, rating in ratings.items() if values.get(move, 0) is None}
    safe = [move for move, value in values.items() if value == proven]
    if unproven:
        move, estimate = _search(view, unproven, _penalties(view), rng)
        return move if proven < 0 or estimate > 0 else least_wasteful(view, safe)[0]
    return safe[0] if len(safe) == 1 else _best_try(view, endgame, safe)


def _best_try(view: SeatView, endgame: Endgame, moves: list[Move]) -> Move:
    """Choose, among moves of one proven value, the likeliest to bring a slip. A trap must gain TRAP_GAIN."""
    natural, expected = least_wasteful(view, moves), endgame.expectations(moves, EXPECTIMAX_NODES)
    return max(moves, key=lambda move: expected[move] - TRAP_GAIN * (move not in natural))


PLAYERS: dict[Level, Callable[[SeatView, Random], Move]] = {
    Level.NOVICE: novice,
    Level.AMATEUR: amateur,
    Level.EXPERT: expert,
    Level.MASTER: master,
}


def is_poor_hand(hand: frozenset[Card], trump: Card, rules: Rules, level: Level) -> bool:
    """Return whether a fresh deal would be better, by the value network or by a count of strong cards."""
    if level in (Level.EXPERT, Level.MASTER):
        return opening_chances(hand, trump, rules) < even_chances(rules)
    trumps = [card for card in hand if card.suit == trump.suit]
    if level is Level.NOVICE:
        return len(trumps) < 2
    return sum(grade(card, flags(rules)) for card in hand) + 12 * len(trumps) < 44
