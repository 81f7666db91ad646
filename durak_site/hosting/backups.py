"""Backups that either database can write and read while the site runs.

A backup is gzipped JSON lines: a header, the key of the daily deals, then one line for each visitor.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import partial
from itertools import islice
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import connection, models, transaction

from game.models import DailyKey, DailyResult, FinishedGame, RatingPoint, SetAside

T = TypeVar("T")
Row = TypeVar("Row", bound=models.Model)

HEADER = {"format": "durak-backup", "version": 2}
_BATCH = 100  # visitors in one transaction, which moves may have to wait for
_LONGEST_LINE = 64 * 1024 * 1024  # characters; a visitor takes about 50,000
_UNREADABLE = (
    *(gzip.BadGzipFile, EOFError, zlib.error),
    *(ValueError, LookupError, TypeError, OverflowError, RecursionError, ValidationError),
)
_SESSION_FIELDS = ("session_key", "session_data", "expire_date")
_FILED: dict[str, tuple[type[FinishedGame | SetAside | RatingPoint | DailyResult], tuple[str, ...]]] = {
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


def write_backup(path: Path) -> int:
    """Returns the number of visitors. An older file at `path` stays until the new one is whole."""
    count = 0
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)  # whoever reads it can play as any visitor
        with gzip.open(draft, "wt", compresslevel=6, encoding="utf-8") as file, _snapshot():
            print(json.dumps(HEADER), file=file)
            for key in DailyKey.objects.values_list("key", flat=True):
                print(json.dumps({"daily_key": key}), file=file)
            for batch in _batches(Session.objects.order_by("pk").values(*_SESSION_FIELDS).iterator()):
                for visitor in _with_filed(batch):
                    print(json.dumps(visitor, default=str), file=file)
                count += len(batch)
        with draft.open("ab") as written:
            os.fsync(written)
        draft.replace(path)
    return count


def check_backup(path: Path) -> int:
    """Returns the number of visitors in a whole backup. Raises BadBackup."""
    return sum(isinstance(line, Visitor) for line in _read(path))


def restore_backup(path: Path) -> None:
    """Put each visitor in a checked file back as they were, and leave all others alone."""
    for batch in _batches(_read(path)):
        visitors = {visitor.session.pk: visitor for visitor in batch if isinstance(visitor, Visitor)}
        with transaction.atomic():
            for key in (line for line in batch if isinstance(line, DailyKey)):
                key.save()
            Session.objects.bulk_create(
                [visitor.session for visitor in visitors.values()],
                update_conflicts=True,
                unique_fields=_SESSION_FIELDS[:1],
                update_fields=_SESSION_FIELDS[1:],
            )
            for model, _ in _FILED.values():
                model.objects.filter(session__in=list(visitors)).delete()
                rows: list[Any] = [
                    row for one in visitors.values() for row in one.filed if type(row) is model
                ]
                model.objects.bulk_create(rows)


@contextmanager
def _snapshot() -> Iterator[None]:
    """All reads inside see one moment, and hold up no writer."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        # `atomic` would take SQLite's write lock.
        connection.connection.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _with_filed(sessions: list[Any]) -> Iterable[dict[str, Any]]:
    visitors = {row["session_key"]: row | {name: [] for name in _FILED} for row in sessions}
    for name, (model, fields) in _FILED.items():
        for row in model.objects.filter(session__in=list(visitors)).order_by("pk").values("session", *fields):
            visitors[row.pop("session")][name].append(row)
    return visitors.values()


def _read(path: Path) -> Iterator[Visitor | DailyKey]:
    try:
        with gzip.open(path, "rt", encoding="utf-8-sig") as file:
            lines = filter(str.strip, iter(partial(file.readline, _LONGEST_LINE), ""))
            header = json.loads(next(lines, ""))
            if header not in (HEADER, HEADER | {"version": 1}):
                raise BadBackup(f"{path} is not a backup, or a later release wrote it")
            for data in map(json.loads, lines):
                if "daily_key" in data:
                    yield _row(DailyKey, ["key"], {"key": data["daily_key"]}, pk="1")
                else:
                    yield _visitor(data if header == HEADER else _from_version_1(data))
    except _UNREADABLE:
        raise BadBackup(f"{path} is damaged, or is not the gzipped file that `durak backup` wrote") from None


def _from_version_1(data: dict[str, Any]) -> dict[str, Any]:
    games = [game | {"sealed_until": None} for game in data["games"]]
    return data | {"games": games, "rating": [], "daily": []}


def _visitor(data: dict[str, Any]) -> Visitor:
    session = _row(Session, _SESSION_FIELDS, data)
    filed: list[models.Model] = [
        _row(model, fields, row, session_id=session.pk)
        for name, (model, fields) in _FILED.items()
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


def _batches(items: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(items, _BATCH)):
        yield batch
