"""Moves: their spelling, and the lists from which `Position.legal` is built.

Each list is sorted by spelling. A link names a move by its index there, so the order must never change.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from game.engine.cards import FULL_DECK, SUITS, Card, parse_card
from game.engine.faults import Fault, Malformed, quote
from game.engine.variants import Rules

_spelling, _rank = attrgetter("spelling"), attrgetter("rank")


class Verb(StrEnum):
    ATTACK = "attack"
    BEAT = "beat"
    TRANSFER = "transfer"
    SHOW = "show"
    TAKE = "take"
    PASS = "pass"


class Move(NamedTuple):
    """A move. `cards` ascend, except in a cover: the target, then the card that covers it."""

    verb: Verb
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *map(str, self.cards)))

    @property
    def laid(self) -> tuple[Card, ...]:
        """The cards that leave the mover's hand."""
        return () if self.verb is Verb.SHOW else self.revealed

    @property
    def revealed(self) -> tuple[Card, ...]:
        """The mover's own cards that all get to see: those laid, or the trump shown."""
        return self.cards[1:] if self.verb is Verb.BEAT else self.cards

    @property
    def hands_over(self) -> bool:
        """Whether the move passes the defence on, with cards laid or with a trump shown."""
        return self.verb in (Verb.TRANSFER, Verb.SHOW)


TAKE = Move(Verb.TAKE)
PASS = Move(Verb.PASS)
_MAX_CACHED_LENGTH = 32  # characters, so that padded moves cannot fill the cache


def parse_move(text: str) -> Move:
    """Read a move such as `beat 7s Js`, or raise Malformed."""
    return (_parse if len(text) <= _MAX_CACHED_LENGTH else _parse.__wrapped__)(text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> Move:
    word, *rest = text.lower().split() or [""]
    try:
        verb = Verb(word)
    except ValueError:
        raise Malformed(Fault.NOT_A_MOVE, value=quote(text)) from None
    cards = tuple(map(parse_card, rest[: len(FULL_DECK) + 1]))  # a longer list must repeat a card
    if len(set(cards)) < len(cards):
        raise Malformed(Fault.CARD_TWICE, value=quote(text))
    if verb is Verb.BEAT:
        if len(cards) != 2:
            raise Malformed(Fault.NEEDS_TWO_CARDS)
        return Move(verb, cards)
    if verb is Verb.SHOW and len(cards) != 1:
        raise Malformed(Fault.NEEDS_ONE_CARD)
    if verb in (Verb.TAKE, Verb.PASS):
        if cards:
            raise Malformed(Fault.NEEDS_NO_CARDS, verb=verb)
    elif not cards:
        raise Malformed(Fault.NEEDS_A_CARD, verb=verb)
    return Move(verb, tuple(sorted(cards)))


def groups_of_one_rank(verb: Verb, cards: Iterable[Card], room: int) -> list[Move]:
    """List every way to lay up to `room` cards of a single rank."""
    moves: list[Move] = []
    for _, same_rank in groupby(sorted(cards, key=_spelling), key=_rank):
        moves += _cached_groups(verb, tuple(same_rank), min(room, len(SUITS)))
    return moves


def groups(verb: Verb, cards: Iterable[Card], room: int) -> list[Move]:
    """List every way to lay up to `room` of the cards."""
    return list(_extensions(Move(verb), sorted(cards, key=_spelling), room))


def covers(targets: Iterable[Card], hand: Iterable[Card], rules: Rules, trump: Card) -> list[Move]:
    cards = sorted(hand, key=_spelling)
    return [
        Move(Verb.BEAT, (target, card))
        for target in sorted(targets, key=_spelling)
        for card in cards
        if rules.beats(card, target, trump)
    ]


@cache
def _cached_groups(verb: Verb, cards: tuple[Card, ...], room: int) -> tuple[Move, ...]:
    return tuple(groups(verb, cards, room))


def _extensions(prefix: Move, cards: list[Card], room: int) -> Iterator[Move]:
    for card in cards if room > 0 else ():
        yield (move := Move(prefix.verb, (*prefix.cards, card)))
        if room > 1:
            yield from _extensions(move, [higher for higher in cards if higher > card], room - 1)
