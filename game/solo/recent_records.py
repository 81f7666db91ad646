"""The games that this process has lately replayed, so that a move need not replay its game from the deal.

The stored record stays the only truth: a remembered one is used only as far as the two are equal.
"""

from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

from game.engine.moves import parse_move
from game.engine.record import Record, record_from_json, record_to_json

GAMES = 1500  # of about 30 KB each, by their end


@lru_cache(maxsize=GAMES)
def _place(game: str) -> list[Record | None]:
    return [None]


def remember(game: str, record: Record) -> None:
    """`game` is any name that stays the same throughout one game."""
    if not record.moves:
        _ = record.choices  # from here on each move adds its own, which spares the last one the whole list
    _place(game)[0] = record


def recall(game: str, data: Any) -> Record:
    """What `record_from_json` gives, but only the moves that this process has not seen are played."""
    record = _carried_on(_place(game)[0], data) or record_from_json(data)
    remember(game, record)
    return record


def _carried_on(known: Record | None, data: Any) -> Record | None:
    with suppress(ValueError, TypeError, KeyError, AttributeError):  # a full reading will name the fault
        if known and record_to_json(known) == data | {"moves": data["moves"][: len(known.moves)]}:
            return reduce(Record.then, map(parse_move, data["moves"][len(known.moves) :]), known)
    return None
