"""Which moves look wasteful to a player: a needless trump, or a take of what plain cards could cover."""

from game.ai.covers import can_cover, futile_covers
from game.engine.bout import uncovered
from game.engine.moves import TAKE, Move, Verb
from game.engine.seat_view import SeatView


def cheaper_moves(view: SeatView) -> dict[Move, list[Move]]:
    """For each legal move, those that a player would think of first."""
    futile = futile_covers(view)
    spent = {
        move: sorted((card for card in move.laid if card.suit == view.trump.suit), reverse=True)
        for move in view.legal
        if move != TAKE and move not in futile
    }
    cheaper = {
        move: [other for other in spent if spent[other] < spent[move] and _does_the_same_job(other, move)]
        for move in spent
    }
    if TAKE in view.legal:
        plain = frozenset(card for card in view.hand if card.suit != view.trump.suit)
        is_easy = can_cover(plain, uncovered(view.table), view.trump)
        cheaper[TAKE] = [
            move for move in spent if not spent[move] and (is_easy or move.verb is Verb.TRANSFER)
        ]
    return cheaper | {move: [TAKE] for move in futile}


def oddness(view: SeatView) -> dict[Move, int]:
    """0 for a natural move, 1 if a cheaper one is at hand, and 2 if even that is not the cheapest."""
    cheaper = cheaper_moves(view)
    return {move: bool(others) + any(map(cheaper.get, others)) for move, others in cheaper.items()}


def plainest(view: SeatView, moves: list[Move]) -> list[Move]:
    """Of moves that are as good as each other, those for which none of the rest is cheaper."""
    cheaper = cheaper_moves(view)
    return [move for move in moves if set(moves).isdisjoint(cheaper[move])]


def _does_the_same_job(other: Move, move: Move) -> bool:
    """Covering another card only puts this one off."""
    return other.verb is not Verb.BEAT or (move.verb is Verb.BEAT and other.cards[0] == move.cards[0])
