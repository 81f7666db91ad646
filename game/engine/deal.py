"""The verifiable shuffle, the right to a redeal, and who deals and leads."""

import secrets
from collections import Counter
from collections.abc import Collection, Iterable
from hashlib import sha256

from game.engine.cards import ANY_SUIT, DECK, DECKS, Card
from game.engine.position import Lead, Position
from game.engine.seating import clockwise
from game.engine.variants import HAND_SIZE, Rules

Deck = tuple[Card, ...]
REDEAL_SUIT_LENGTH = 5


def new_secret() -> str:
    return secrets.token_hex(16)


def seal(secret: str) -> str:
    """Return the commitment to a secret, which is published before the deal."""
    return sha256(secret.encode()).hexdigest()


def shuffle(
    secret: str,
    cut: str = "",
    redeals: int = 0,
    size: int = len(DECK),
    trump_suits: Collection[int] = ANY_SUIT,
) -> Deck:
    """Sort the deck by its cards' hashes. If not every suit may be trumps, other hashes pick the last."""
    prefix = f"{secret}:{cut}:{redeals}:" if redeals else f"{secret}:{cut}:"
    deck = sorted(DECKS[size], key=lambda card: sha256(f"{prefix}{card}".encode()).digest())
    if len(trump_suits) < len(ANY_SUIT):
        allowed = (card for card in deck if card.suit in trump_suits)
        trump = min(allowed, key=lambda card: sha256(f"{prefix}trump:{card}".encode()).digest())
        deck = [*(card for card in deck if card != trump), trump]
    return tuple(deck)


def dealing_order(seats: int = 2, dealer: int | None = None) -> list[int]:
    """Return the seats as they get their cards, the dealer last. Of two, seat 0 is always first."""
    return clockwise(0 if dealer is None or seats == 2 else dealer + 1, seats)


def dealt_hand(deck: Deck, seat: int, seats: int = 2, dealer: int | None = None) -> frozenset[Card]:
    start = dealing_order(seats, dealer).index(seat) * HAND_SIZE
    return frozenset(deck[start : start + HAND_SIZE])


def may_redeal(hand: Iterable[Card]) -> bool:
    return max(Counter(card.suit for card in hand).values()) >= REDEAL_SUIT_LENGTH


def opening(deck: Deck, first: int | None, rules: Rules, dealer: int | None = None) -> Position:
    """Deal the deck. `first` leads if given; otherwise the holder of the lowest trump, or lowest card."""
    trump, dealt = deck[-1], rules.seats * HAND_SIZE
    hands = tuple(dealt_hand(deck, seat, rules.seats, dealer) for seat in range(rules.seats))
    lead: Lead = "winner"
    if first is None:
        lowest = min(deck[:dealt], key=lambda card: (card.suit != trump.suit, card))
        first = next(seat for seat, hand in enumerate(hands) if lowest in hand)
        lead = "lowest_trump" if lowest.suit == trump.suit else "lowest_card"
    return Position(rules, hands, deck[dealt:], trump, attacker=first, turn=first, lead=lead)


def next_dealer_and_leader(
    seats: int, dealer: int | None, losers: Collection[int], against_durak: bool = False
) -> tuple[int | None, int | None]:
    """Return the next `dealer` and `first`: a loser deals, and a draw passes the deal on.

    The seat after the loser leads or, with `against_durak`, the seat before, so that the loser defends first.
    """
    order = dealing_order(seats, dealer)
    dealer = next((seat for seat in order if seat in losers), order[0])
    leader = (dealer - 1 if against_durak else dealer + 1) % seats
    return dealer if seats > 2 else None, leader if losers else None
