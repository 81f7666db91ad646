"""Backups that either database can write and read while the site runs.

A backup is gzipped JSON lines: a header, then one line for each visitor.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import connection, models, transaction

from game.models import FinishedGame, SetAside

T = TypeVar("T")

HEADER = {"format": "durak-backup", "version": 1}
_BATCH = 100  # visitors in one transaction, which moves may have to wait for
_SESSION_FIELDS = ("session_key", "session_data", "expire_date")
_FILED: dict[str, tuple[type[FinishedGame | SetAside], tuple[str, ...]]] = {
    "games": (FinishedGame, ("finished_at", "record", "level", "hints")),
    "set_aside": (SetAside, ("set_aside_at", "key", "value")),
}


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
            for batch in _batches(Session.objects.order_by("pk").values(*_SESSION_FIELDS).iterator()):
                for visitor in _with_filed(batch):
                    print(json.dumps(visitor, default=str), file=file)
                count += len(batch)
        with draft.open("ab") as written:
            os.fsync(written)
        draft.replace(path)
    return count


def restore_backup(path: Path) -> int:
    """Put each visitor in the file back as they were, and leave all others alone. Raises BadBackup."""
    count = sum(1 for _ in _read(path))  # a damaged file is refused before anything changes
    for batch in _batches(_read(path)):
        visitors = {visitor.session.pk: visitor for visitor in batch}
        with transaction.atomic():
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
    return count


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


def _read(path: Path) -> Iterator[Visitor]:
    try:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            if json.loads(file.readline(1000)) != HEADER:
                raise BadBackup(f"{path} is not a backup, or a later release wrote it.")
            for line in file:
                yield _visitor(json.loads(line))
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, LookupError, TypeError, ValidationError):
        raise BadBackup(f"{path} is damaged, or is not a file that `durak backup` wrote.") from None


def _visitor(data: dict[str, Any]) -> Visitor:
    session = Session(**{field: data[field] for field in _SESSION_FIELDS})
    filed: list[models.Model] = [
        model(session_id=session.pk, **{field: row[field] for field in fields})
        for name, (model, fields) in _FILED.items()
        for row in data[name]
    ]
    for row in (session, *filed):
        # An empty row of text is damage, but the site's own, and must not make a backup useless.
        row.clean_fields(exclude=["session", *(name for name, value in vars(row).items() if value == "")])
    return Visitor(session, filed)


def _batches(items: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(items, _BATCH)):
        yield batch
