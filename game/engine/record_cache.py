"""The records that this process used last, so that a request need not replay its game from the deal."""

from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any

from game.engine.link import record_of
from game.engine.moves import parse_move
from game.engine.record import Record, record_from_json, record_to_json

MOST_GAMES = 1500  # of about 30 KB each, by their end
_recent: dict[str, Record] = {}

# Few are kept, since a linked record holds every position: up to 2 MB for two seats, and 12 for six.
recall_link = lru_cache(maxsize=8)(record_of)


def remember(key: str, record: Record) -> Record:
    """Cache the record under a key that stays the same throughout its game."""
    if len(_recent) >= MOST_GAMES:
        _recent.clear()
    _recent[key] = record
    return record


def recall(key: str, data: Any) -> Record:
    """Return what `record_from_json` would, replaying only the moves that the cached record lacks."""
    if known := _recent.get(key):
        with suppress(ValueError, TypeError, KeyError, AttributeError):  # the full reader names the fault
            moves, count = data["moves"], len(known.moves)
            if record_to_json(known) == data | {"moves": moves[:count]}:
                return remember(key, reduce(Record.then, map(parse_move, moves[count:]), known))
    return remember(key, record_from_json(data))
