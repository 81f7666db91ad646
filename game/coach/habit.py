"""What a player does without thinking."""

from game.ai.covers import can_cover
from game.engine.bout import uncovered
from game.engine.moves import PASS, TAKE, Move, Verb
from game.engine.seat_view import SeatView


def habitual_moves(view: SeatView) -> list[Move]:
    """The cheapest rank, the cheapest cover, a transfer that costs no trump. The likeliest comes first."""
    trumps = view.trump.suit

    def cheapest(verb: Verb) -> list[Move]:
        moves = sorted((move for move in view.legal if move.verb is verb), key=lambda move: -len(move.laid))
        prices = {move: max((card.suit == trumps, card.rank) for card in move.laid) for move in moves}
        return [move for move in moves if prices[move] == min(prices.values())]

    def plain(moves: list[Move]) -> list[Move]:
        return [move for move in moves if all(card.suit != trumps for card in move.cards)]

    if not view.table:
        return cheapest(Verb.ATTACK)
    if view.seat != view.defender:
        return plain(cheapest(Verb.ATTACK)) or [PASS]
    defence = cheapest(Verb.BEAT) if can_cover(view.hand, uncovered(view.table), view.trump) else [TAKE]
    return plain(cheapest(Verb.TRANSFER)) + defence
