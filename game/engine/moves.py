"""Moves and their spelling. Whether a move is allowed is for a position to say."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from game.engine.cards import FULL_DECK, Card, parse_card
from game.engine.faults import Fault, Malformed, quote


class Verb(StrEnum):
    ATTACK = "attack"
    BEAT = "beat"
    TRANSFER = "transfer"
    TAKE = "take"
    PASS = "pass"


class Move(NamedTuple):
    """`cards` are in ascending order, except in a cover: the target, then the card that covers it."""

    verb: Verb
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.verb, *map(str, self.cards)))

    @property
    def laid(self) -> tuple[Card, ...]:
        """The cards that leave the mover's hand."""
        return self.cards[1:] if self.verb is Verb.BEAT else self.cards


TAKE = Move(Verb.TAKE)
PASS = Move(Verb.PASS)
_LONGEST_REMEMBERED = 32  # characters, so that padded moves cannot fill the memory


def parse_move(text: str) -> Move:
    return _remembered(text) if len(text) <= _LONGEST_REMEMBERED else _parse(text)


def _parse(text: str) -> Move:
    word, *rest = text.lower().split() or [""]
    try:
        verb = Verb(word)
    except ValueError:
        raise Malformed(Fault.NOT_A_MOVE, value=quote(text)) from None
    cards = tuple(map(parse_card, rest[: len(FULL_DECK) + 1]))  # that many already name one twice
    if len(set(cards)) < len(cards):
        raise Malformed(Fault.CARD_TWICE, value=quote(text))
    if verb is Verb.BEAT:
        if len(cards) != 2:
            raise Malformed(Fault.NEEDS_TWO_CARDS)
        return Move(verb, cards)
    if verb in (Verb.TAKE, Verb.PASS):
        if cards:
            raise Malformed(Fault.NEEDS_NO_CARDS, verb=verb)
    elif not cards:
        raise Malformed(Fault.NEEDS_A_CARD, verb=verb)
    return Move(verb, tuple(sorted(cards)))


_remembered = lru_cache(maxsize=4096)(_parse)
