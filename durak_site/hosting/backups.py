"""Backups that either database can write and restore while the site runs."""

import gzip
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from game.models import DailyKey, Room

from durak_site.hosting.backup_file import FILED, HEADER, ROOM_FIELDS, SESSION_FIELDS, Visitor, read_backup
from game.rooms import store as rooms

T = TypeVar("T")

_BATCH = 100  # visitors in one transaction, which moves may have to wait for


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
            for batch in _batches(Session.objects.order_by("pk").values(*SESSION_FIELDS).iterator()):
                for visitor in _with_filed(batch):
                    print(json.dumps(visitor, default=str), file=file)
                count += len(batch)
            for room in Room.objects.order_by("pk").values(*ROOM_FIELDS).iterator():
                print(json.dumps({"room": room}, default=str), file=file)
        with draft.open("ab") as written:
            os.fsync(written)
        draft.replace(path)
    return count


def check_backup(path: Path) -> int:
    """Returns the number of visitors in a whole backup. Raises BadBackup."""
    return sum(isinstance(line, Visitor) for line in read_backup(path))


def restore_backup(path: Path) -> None:
    """Put each visitor and room in a checked file back as they were, and leave all others alone."""
    for batch in _batches(read_backup(path)):
        visitors = {visitor.session.pk: visitor for visitor in batch if isinstance(visitor, Visitor)}
        with transaction.atomic():
            for line in batch:
                if isinstance(line, DailyKey):
                    line.save()
                elif isinstance(line, Room):
                    _restore_room(line)
            Session.objects.bulk_create(
                [visitor.session for visitor in visitors.values()],
                update_conflicts=True,
                unique_fields=SESSION_FIELDS[:1],
                update_fields=SESSION_FIELDS[1:],
            )
            for model, _ in FILED.values():
                model.objects.filter(session__in=list(visitors)).delete()
                rows: list[Any] = [
                    row for one in visitors.values() for row in one.filed if type(row) is model
                ]
                model.objects.bulk_create(rows)


def _restore_room(room: Room) -> None:
    try:
        rooms.put_back(room.code, room.state)
    except rooms.NoSuchRoom:  # it was unreadable when it was saved, and is kept for whoever mends the fault
        room.save()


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
    visitors = {row["session_key"]: row | {name: [] for name in FILED} for row in sessions}
    for name, (model, fields) in FILED.items():
        for row in model.objects.filter(session__in=list(visitors)).order_by("pk").values("session", *fields):
            visitors[row.pop("session")][name].append(row)
    return visitors.values()


def _batches(items: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(items, _BATCH)):
        yield batch
