"""A bout: the table while it lasts, and what both players saw of it afterwards."""

from typing import NamedTuple

from game.engine.cards import Card
from game.engine.moves import Move

Table = tuple[tuple[Card, Card | None], ...]
History = tuple[tuple[int, Move], ...]


def cards_on(table: Table) -> list[Card]:
    return [card for pair in table for card in pair if card is not None]


def uncovered(table: Table) -> list[Card]:
    return [card for card, cover in table if cover is None]


class Bout(NamedTuple):
    """A finished bout. It counts the cards drawn and does not name them, so it holds no secret."""

    moves: History
    end: int  # the length of the game's history when the bout ended
    table: Table
    attacker: int  # after any transfers
    taken: bool
    drawn: tuple[int, ...]  # by seat
    shared: bool  # the last of the stock was halved

    @property
    def defender(self) -> int:
        return 1 - self.attacker


def pogony(last: Bout) -> list[Card]:
    """The sixes that the loser was left unable to cover in the game's last bout."""
    return [card for card in uncovered(last.table) if card.rank == 0] if last.taken else []
