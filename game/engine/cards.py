"""The 36 cards and their spelling."""

import reprlib
from collections.abc import Iterable

from game.engine.faults import Fault, Malformed

RANKS = "6789TJQKA"
SUITS = "shdc"


class Card(int):
    """A card as `4 * rank + suit`, so that cards sort by rank and then by suit."""

    rank: int
    suit: int

    def __new__(cls, index: int) -> "Card":
        card = super().__new__(cls, index)
        card.rank, card.suit = divmod(index, len(SUITS))
        return card

    def __repr__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    def __bool__(self) -> bool:
        # The six of spades is number 0, and still a card.
        return True

    def beats(self, other: "Card", trump_suit: int) -> bool:
        if self.suit == other.suit:
            return self.rank > other.rank
        return self.suit == trump_suit


DECK = tuple(Card(index) for index in range(len(RANKS) * len(SUITS)))
_BY_SPELLING = {str(card).lower(): card for card in DECK}


def parse_card(text: object) -> Card:
    """Read `6s`, `TH` or `10d`."""
    if isinstance(text, str) and (card := _BY_SPELLING.get(text.strip().lower().replace("10", "t"))):
        return card
    raise Malformed(Fault.NOT_A_CARD, value=reprlib.repr(text))


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.split()))


def spell(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in sorted(cards)]
