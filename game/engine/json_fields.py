"""Typed reads from decoded JSON, each with an error that names the key."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from game.engine.cards import DECKS, FULL_DECK, Card, parse_card
from game.engine.faults import Fault, Malformed, quote

T = TypeVar("T")
MAX_LIST_LENGTH = 2000  # entries, moves above all: a long game for two has 200
_KINDS = {list: Fault.WANTS_LIST, str: Fault.WANTS_TEXT, int: Fault.WANTS_NUMBER, bool: Fault.WANTS_FLAG}


def decode(text: str | bytes, first_line: int = 1) -> Any:
    with json_errors(first_line):
        return json.loads(text)


@contextmanager
def json_errors(first_line: int = 1) -> Iterator[None]:
    """Turn whatever the JSON decoder raises into Malformed."""
    try:
        yield
    except RecursionError:
        raise Malformed(Fault.TOO_DEEP) from None
    except json.JSONDecodeError as fault:
        raise Malformed(Fault.NOT_JSON, line=first_line + fault.lineno - 1, column=fault.colno) from None
    except UnicodeDecodeError:
        raise Malformed(Fault.NOT_TEXT) from None
    except ValueError:
        raise Malformed(Fault.HUGE_NUMBER) from None


def read(data: Mapping[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise Malformed(Fault.MISSING, key=key)
    value = data[key]
    if type(value) is not kind:
        raise Malformed(_KINDS[kind], key=key, value=quote(value))
    return value


def read_cards(data: Mapping[str, Any], key: str) -> tuple[Card, ...]:
    spellings = read(data, key, list)[: len(FULL_DECK) + 1]  # a longer list must repeat a card
    try:
        cards = tuple(map(parse_card, spellings))
    except Malformed as fault:
        raise Malformed(Fault.WANTS_CARDS, key=key, **fault.facts) from None
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Malformed(Fault.HOLDS_TWICE, key=key, card=twice)
    return cards


def as_seat(value: object, key: str, seats: int = 2) -> int:
    if type(value) is int and 0 <= value < seats:
        return value
    if seats == 2:
        raise Malformed(Fault.WANTS_SEAT, key=key, value=quote(value))
    raise Malformed(Fault.WANTS_SEAT_UP_TO, key=key, last=seats - 1, value=quote(value))


def check_in_deck(cards: Iterable[Card], size: int) -> None:
    if strays := set(cards).difference(DECKS[size]):
        raise Malformed(Fault.NOT_IN_DECK, card=min(strays), size=size)
