"""Tactics that need no search: covers that are futile or that win, and moves that look wasteful."""

from collections.abc import Sequence

from game.engine.bout import uncovered
from game.engine.cards import Card
from game.engine.moves import TAKE, Move, Verb
from game.engine.seat_view import SeatView
from game.engine.seating import side_of
from game.engine.variants import HAND_SIZE, Rules


def can_cover(hand: frozenset[Card], targets: Sequence[Card], trump: Card, rules: Rules) -> bool:
    """Return whether each target can get its own cover. Greedily using the cheapest is always safe."""
    for target in sorted(targets):
        able = [card for card in hand if rules.beats(card, target, trump)]
        if not able:
            return False
        hand -= {min(able, key=lambda card: (card.suit == trump.suit, card))}
    return True


def futile_covers(view: SeatView) -> list[Move]:
    """List the covers after which the table must be taken all the same.

    None is better than taking at once: the cover comes back, and meanwhile the attacker may throw in.
    """
    return [move for move in view.legal if move.verb is Verb.BEAT and not _can_finish(view, move)]


def winning_covers(view: SeatView) -> list[Move]:
    """List the covers that empty the hand in this bout while the others, who draw first, empty the stock.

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
    return can_cover(view.hand - {card}, others, view.trump, view.rules)


def cheaper_moves(view: SeatView) -> dict[Move, list[Move]]:
    """Map each legal move to those that do its job with fewer or lower trumps, or without a needless take."""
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
        is_easy = can_cover(plain, uncovered(view.table), view.trump, view.rules)
        cheaper[TAKE] = [move for move in spent if not spent[move] and (is_easy or move.hands_over)]
    return cheaper | {move: [TAKE] for move in futile}


def wastefulness(view: SeatView) -> dict[Move, int]:
    """Rate each move: 0 if none is cheaper, 1 if one is, and 2 if even that one is not the cheapest."""
    cheaper = cheaper_moves(view)
    return {move: bool(others) + any(map(cheaper.get, others)) for move, others in cheaper.items()}


def least_wasteful(view: SeatView, moves: list[Move]) -> list[Move]:
    """Keep the moves for which none of the others is cheaper."""
    cheaper = cheaper_moves(view)
    return [move for move in moves if set(moves).isdisjoint(cheaper[move])]


def _does_the_same_job(other: Move, move: Move) -> bool:
    """Return whether `other` can replace `move`. Covering a different card only postpones it."""
    return other.verb is not Verb.BEAT or (move.verb is Verb.BEAT and other.cards[0] == move.cards[0])
