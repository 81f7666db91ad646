"""A bout: the cards on the table while it lasts, and its public summary afterwards."""

from collections.abc import Iterable
from typing import NamedTuple

from game.engine.cards import FULL_DECK, RANKS, Card
from game.engine.moves import Move, Verb
from game.engine.seating import drawing_order

Table = tuple[tuple[Card, Card | None], ...]
History = tuple[tuple[int, Move], ...]


def cards_on(table: Table) -> list[Card]:
    return [card for pair in table for card in pair if card is not None]


def uncovered(table: Table) -> list[Card]:
    return [card for card, cover in table if cover is None]


def table_after(table: Table, move: Move) -> Table:
    if move.verb is Verb.BEAT:
        at = table.index((move.cards[0], None))
        return (*table[:at], (move.cards[0], move.cards[1]), *table[at + 1 :])
    return (*table, *[(card, None) for card in move.laid])


def was_shown(history: History) -> bool:
    """Return whether a trump has been shown in this bout. It holds until the first cover or take."""
    for _seat, move in reversed(history):
        if move.verb is not Verb.TRANSFER:
            return move.verb is Verb.SHOW
    return False


def is_first_bout(history: History) -> bool:
    """Return whether this is the game's first bout. It holds until the first cover or take."""
    return all(move.verb is Verb.ATTACK or move.hands_over for _seat, move in history)


class Start(NamedTuple):
    """The start of a bout, without any hidden card. Two equal starts are a repetition."""

    place: int
    # The cards that have entered or left each hand since the last discard or draw, as an XOR of `holdings`.
    changes: int = 0


def holdings(seat: int, cards: Iterable[Card]) -> int:
    """Return a bitmask of these cards in this seat's hand. A long game keeps too many to use sets."""
    return sum(1 << card for card in cards) << seat * len(FULL_DECK)


class Bout(NamedTuple):
    """A finished bout. It counts the cards drawn and does not name them, so it holds no secret."""

    moves: History
    end: int  # the length of the game's history when the bout ended
    table: Table
    attacker: int  # after any transfers
    taken: bool
    drawn: tuple[int, ...]  # by seat
    shared: bool  # the last of the stock was halved
    reach: int = 1  # how many seats clockwise from the attacker the defender sat
    out: tuple[int, ...] = ()  # the seats that it left with no cards
    starts: tuple[Start, ...] = ()  # of every bout since the last discard or draw; read from the last bout

    @property
    def defender(self) -> int:
        return (self.attacker + self.reach) % len(self.drawn)

    @property
    def draws(self) -> list[tuple[int, int]]:
        """Each seat that drew and how many cards it got, in the order of drawing."""
        order = drawing_order(self.attacker, self.defender, len(self.drawn))
        return [(seat, self.drawn[seat]) for seat in order if self.drawn[seat]]


def pogony(last: Bout) -> list[Card]:
    """Return the sixes that the loser could not cover in the game's last bout."""
    return [card for card in uncovered(last.table) if RANKS[card.rank] == "6"] if last.taken else []
