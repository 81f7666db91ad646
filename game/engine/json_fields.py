"""Typed reads from decoded JSON, each with an error that names the key."""

import json
import reprlib
from collections.abc import Mapping
from typing import Any, TypeVar

from game.engine.cards import Card, parse_card
from game.engine.faults import Fault, Malformed

T = TypeVar("T")
_KINDS = {list: Fault.WANTS_LIST, str: Fault.WANTS_TEXT, int: Fault.WANTS_NUMBER, bool: Fault.WANTS_FLAG}


def decode(text: str | bytes, first_line: int = 1) -> Any:
    try:
        return json.loads(text)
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
        raise Malformed(_KINDS[kind], key=key, value=reprlib.repr(value))
    return value


def read_cards(data: Mapping[str, Any], key: str) -> tuple[Card, ...]:
    spellings = read(data, key, list)
    try:
        cards = tuple(map(parse_card, spellings))
    except Malformed as fault:
        raise Malformed(Fault.WANTS_CARDS, key=key, **fault.facts) from None
    if len(set(cards)) < len(cards):
        twice = next(card for card in cards if cards.count(card) > 1)
        raise Malformed(Fault.HOLDS_TWICE, key=key, card=twice)
    return cards


def as_seat(value: object, key: str) -> int:
    if type(value) is not int or value not in (0, 1):
        raise Malformed(Fault.WANTS_SEAT, key=key, value=reprlib.repr(value))
    return value
