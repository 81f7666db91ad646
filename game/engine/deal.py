"""The verifiable shuffle, the right to a redeal, and the first lead."""

import secrets
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from game.engine.cards import DECK, Card
from game.engine.position import HAND_SIZE, SEATS, Lead, Position
from game.engine.variants import Rules

Deck = tuple[Card, ...]
REDEAL_SUIT_LENGTH = 5


def new_secret() -> str:
    return secrets.token_hex(16)


def seal(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def shuffle(secret: str, cut: str = "", redeals: int = 0) -> Deck:
    prefix = f"{secret}:{cut}:{redeals}:" if redeals else f"{secret}:{cut}:"
    return tuple(sorted(DECK, key=lambda card: sha256(f"{prefix}{card}".encode()).digest()))


def dealt_hand(deck: Deck, seat: int) -> frozenset[Card]:
    return frozenset(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])


def may_redeal(hand: Iterable[Card]) -> bool:
    return max(Counter(card.suit for card in hand).values()) >= REDEAL_SUIT_LENGTH


def opening(deck: Deck, first: int | None, rules: Rules) -> Position:
    """The dealt position. `first` leads as the last winner; without one, the lowest trump or card does."""
    trump, dealt = deck[-1], len(SEATS) * HAND_SIZE
    lead: Lead = "winner"
    if first is None:
        lowest = min(deck[:dealt], key=lambda card: (card.suit != trump.suit, card))
        first = deck.index(lowest) // HAND_SIZE
        lead = "lowest_trump" if lowest.suit == trump.suit else "lowest_card"
    hands = tuple(dealt_hand(deck, seat) for seat in SEATS)
    return Position(rules, hands, deck[dealt:], trump, attacker=first, turn=first, lead=lead)
