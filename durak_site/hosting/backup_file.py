"""A backup's file: gzipped JSON lines. A header, the key of the daily deals, each visitor, then each room."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime
from functools import partial
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models
from game.models import DailyKey, DailyResult, FinishedGame, RatingPoint, Room, SetAside

Row = TypeVar("Row", bound=models.Model)

HEADER = {"format": "durak-backup", "version": 2}
_LONGEST_LINE = 64 * 1024 * 1024  # characters; a visitor takes about 50,000
_UNREADABLE = (
    *(gzip.BadGzipFile, EOFError, zlib.error),
    *(ValueError, LookupError, TypeError, OverflowError, RecursionError, ValidationError),
)
SESSION_FIELDS = ("session_key", "session_data", "expire_date")
ROOM_FIELDS = ("code", "state", "expires_at")
FILED: dict[str, tuple[type[FinishedGame | SetAside | RatingPoint | DailyResult], tuple[str, ...]]] = {
    "games": (FinishedGame, ("finished_at", "record", "level", "hints", "sealed_until")),
    "set_aside": (SetAside, ("set_aside_at", "key", "value")),
    "rating": (RatingPoint, ("rated_at", "games", "last_step", "value", "deviation")),
    "daily": (DailyResult, ("day", "link", "outcome", "resigned", "late", "accuracy")),
}
_TYPES = {models.IntegerField: int, models.FloatField: float, models.BooleanField: bool}


class BadBackup(Exception):
    """The file is not a whole backup that this release can read."""


class Visitor(NamedTuple):
    session: Session
    filed: list[models.Model]


def read_backup(path: Path) -> Iterator[Visitor | DailyKey | Room]:
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig") as file:
            lines = filter(str.strip, iter(partial(file.readline, _LONGEST_LINE), ""))
            header = json.loads(next(lines, ""))
            if header not in (HEADER, HEADER | {"version": 1}):
                raise BadBackup(f"{path} is not a backup, or a later release wrote it")
            for data in map(json.loads, lines):
                if "daily_key" in data:
                    yield _row(DailyKey, ["key"], {"key": data["daily_key"]}, pk="1")
                elif "room" in data:
                    yield _row(Room, ROOM_FIELDS, data["room"])
                else:
                    yield _visitor(data if header == HEADER else _from_version_1(data))
    except _UNREADABLE:
        raise BadBackup(f"{path} is damaged, or is not the gzipped file that `durak backup` wrote") from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    games = [game | {"sealed_until": None} for game in data["games"]]
    return data | {"games": games, "rating": [], "daily": []}


def _visitor(data: dict[str, Any]) -> Visitor:
    session = _row(Session, SESSION_FIELDS, data)
    filed: list[models.Model] = [
        _row(model, fields, row, session_id=session.pk)
        for name, (model, fields) in FILED.items()
        for row in data[name]
    ]
    days = [row.day for row in filed if isinstance(row, DailyResult)]
    if len(set(days)) < len(days):
        raise ValueError("two results of one day")
    return Visitor(session, filed)


def _row(model: type[Row], fields: Iterable[str], data: dict[str, Any], **others: str) -> Row:
    return model(**{name: _value(model._meta.get_field(name), data[name]) for name in fields}, **others)


def _value(field: Any, value: Any) -> object:
    """A value that either database will store in this field."""
    if value is None and field.null:
        return None
    if isinstance(field, models.DateTimeField):
        return datetime.fromisoformat(value).astimezone(UTC)
    if isinstance(field, models.DateField):
        return date.fromisoformat(value)
    wanted = next((kind for base, kind in _TYPES.items() if isinstance(field, base)), str)
    if type(value) is not wanted or (isinstance(value, float) and not isfinite(value)):
        raise TypeError(field.name)
    field.run_validators(value)
    if isinstance(value, str):
        # Text that was damaged in the site's own database must not make its backup useless.
        return value.replace("\0", "?").encode(errors="replace").decode()
    return value
