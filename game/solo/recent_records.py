"""The games that this process stored last, so that a move need not replay its game from the deal."""

from game.engine.record import Record, record_from_json, record_to_json

MOST_GAMES = 1500  # of about 30 KB each, by their end
_recent: dict[str, Record] = {}


def remember(game: str, record: Record) -> None:
    """`game` is any name that stays the same throughout one game."""
    if len(_recent) >= MOST_GAMES:
        _recent.clear()
    _recent[game] = record


def recall(game: str, data: object) -> Record:
    """What `record_from_json` gives. The stored data stays the only truth."""
    known = _recent.get(game)
    return known if known and record_to_json(known) == data else record_from_json(data)
