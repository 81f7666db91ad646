"""The cards, their spelling, and the three decks."""

from collections.abc import Iterable

from game.engine.faults import Fault, Malformed, quote

RANKS = "23456789TJQKA"
SUITS = "shdc"
ANY_SUIT = SPADES, HEARTS, DIAMONDS, CLUBS = (0, 1, 2, 3)


class Card(int):
    """A card as `4 * rank + suit`, from 0 for the two of spades to 51, so cards sort by rank, then suit."""

    rank: int  # an index into RANKS
    suit: int  # an index into SUITS
    spelling: str

    def __new__(cls, index: int) -> "Card":
        card = super().__new__(cls, index)
        card.rank, card.suit = divmod(index, len(SUITS))
        card.spelling = RANKS[card.rank] + SUITS[card.suit]
        return card

    def __repr__(self) -> str:
        return self.spelling

    def __bool__(self) -> bool:
        # The two of spades is number 0, and still a card.
        return True


FULL_DECK = tuple(map(Card, range(len(RANKS) * len(SUITS))))
DECKS = {size: FULL_DECK[-size:] for size in (24, 36, 52)}
DECK = DECKS[36]
_BY_SPELLING = {str(card).lower(): card for card in FULL_DECK}


def parse_card(text: object) -> Card:
    """Read `6s`, `TH` or `10d`."""
    if isinstance(text, str) and (card := _BY_SPELLING.get(text.strip().lower().replace("10", "t"))):
        return card
    raise Malformed(Fault.NOT_A_CARD, value=quote(text))


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.split()))


def spell(cards: Iterable[Card]) -> list[str]:
    return [card.spelling for card in sorted(cards)]
