"""Face-up cards, and the order in which a hand holds them."""

from collections.abc import Iterable
from typing import NamedTuple

from game.board.move_input import Press
from game.engine.cards import SUITS, Card


class ShownCard(NamedTuple):
    """A face-up card. With a `press` it is a button."""

    card: Card
    trump_suit: int | None
    press: Press | None = None
    enabled: bool = True
    marks: str = ""  # CSS classes
    covers: tuple[Card, ...] = ()  # where it may be dropped
    transfers: bool = False  # it may be dropped beside the lead
    shows: bool = False  # it may be shown
    why: str = ""  # why it cannot be played
    misses: tuple[tuple[str, str], ...] = ()  # where it may not be dropped (a card, or a place), and why

    @property
    def trump(self) -> bool:
        return self.card.suit == self.trump_suit

    @property
    def classes(self) -> str:
        return f"card suit-{SUITS[self.card.suit]}{' trump' if self.trump else ''} {self.marks}".rstrip()


def in_order(cards: Iterable[Card], trump_suit: int | None, sort: str) -> list[Card]:
    """Sort a hand, with the trumps last. By suit, the colours alternate as far as they can."""
    if sort == "rank":
        return sorted(cards, key=lambda card: (card.suit == trump_suit, card))
    spades, hearts, diamonds, clubs = range(4)
    cycle = [spades, hearts, clubs, diamonds]
    start = 0 if trump_suit is None else cycle.index(trump_suit) + 1
    return sorted(cards, key=lambda card: ((cycle.index(card.suit) - start) % len(cycle), card))


def face_up(cards: Iterable[Card], trump_suit: int | None, sort: str) -> list[ShownCard]:
    return [ShownCard(card, trump_suit) for card in in_order(cards, trump_suit, sort)]
