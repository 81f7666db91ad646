"""Lists of moves, each built in the order of its spellings, which views and links rely on."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import attrgetter

from game.engine.cards import SUITS, Card
from game.engine.moves import Move, Verb

_spelling, _rank = attrgetter("spelling"), attrgetter("rank")


def groups_of_one_rank(verb: Verb, cards: Iterable[Card], room: int) -> list[Move]:
    """Every way to lay up to `room` cards of a single rank."""
    moves: list[Move] = []
    for _, same_rank in groupby(sorted(cards, key=_spelling), key=_rank):
        moves += _remembered_groups(verb, tuple(same_rank), min(room, len(SUITS)))
    return moves


def groups(verb: Verb, cards: Iterable[Card], room: int) -> list[Move]:
    """Every way to lay up to `room` of the cards."""
    return list(_extensions(Move(verb), sorted(cards, key=_spelling), room))


def covers(targets: Iterable[Card], hand: Iterable[Card], trump_suit: int) -> list[Move]:
    cards = sorted(hand, key=_spelling)
    return [
        Move(Verb.BEAT, (target, card))
        for target in sorted(targets, key=_spelling)
        for card in cards
        if card.beats(target, trump_suit)
    ]


@cache
def _remembered_groups(verb: Verb, cards: tuple[Card, ...], room: int) -> tuple[Move, ...]:
    return tuple(groups(verb, cards, room))


def _extensions(begun: Move, cards: list[Card], room: int) -> Iterator[Move]:
    for card in cards if room > 0 else ():
        yield (move := Move(begun.verb, (*begun.cards, card)))
        if room > 1:
            yield from _extensions(move, [higher for higher in cards if higher > card], room - 1)
