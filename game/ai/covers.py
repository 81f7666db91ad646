"""What a defender can tell from the table and the hand alone: which covers are futile, and which win."""

from collections.abc import Sequence

from game.engine.bout import uncovered
from game.engine.cards import Card
from game.engine.moves import Move, Verb
from game.engine.seat_view import SeatView
from game.engine.seating import side_of
from game.engine.variants import HAND_SIZE


def can_cover(hand: frozenset[Card], targets: Sequence[Card], trump: Card) -> bool:
    """Whether each target can get a card of its own. The cheapest cover never stands in another's way."""
    for target in sorted(targets):
        able = [card for card in hand if card.beats(target, trump.suit)]
        if not able:
            return False
        hand -= {min(able, key=lambda card: (card.suit == trump.suit, card))}
    return True


def futile_covers(view: SeatView) -> list[Move]:
    """The covers after which the table must be taken all the same.

    None is better than taking at once: the cover comes back, and meanwhile the attacker may throw in.
    """
    return [move for move in view.legal if move.verb is Verb.BEAT and not _can_finish(view, move)]


def winning_covers(view: SeatView) -> list[Move]:
    """The covers that empty the hand in this bout while the others, who draw first, empty the stock.

    With two or more cards in the stock there is no other way to be sure of going out in this bout.
    """
    others = [view.counts[seat] for seat in range(view.rules.seats) if seat != view.seat]
    wanted = sum(max(0, HAND_SIZE - size) for size in others)
    can_draw = view.stock > 0 and not view.rules.shares_stock
    if len(view.hand) != len(uncovered(view.table)) or wanted < view.stock or not (any(others) or can_draw):
        return []
    if any(view.counts[seat] or view.stock for seat in side_of(view.rules, view.seat) if seat != view.seat):
        return []  # a team wins only with its last seat
    return [move for move in view.legal if move.verb is Verb.BEAT and _can_finish(view, move)]


def _can_finish(view: SeatView, cover: Move) -> bool:
    target, card = cover.cards
    others = [other for other in uncovered(view.table) if other != target]
    return can_cover(view.hand - {card}, others, view.trump)
