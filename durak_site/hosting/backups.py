"""Backups that either database can write and restore.

A backup is gzipped JSON lines: a header that names the applied migrations and counts the rows, then each row
in the form of Django's serializers. Restoring runs it through the migrations that came later.
"""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import chain, groupby, islice
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from django.apps.registry import Apps
from django.core import serializers
from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

from durak_site.hosting import database
from durak_site.hosting.environment import SQLITE
from game.rooms import store as rooms
from game.visitors.models import Visitor

Row = dict[str, Any]

FORMAT, VERSION = "durak-backup", 3
# Caches, rate counters, queues and one-time links, under their present and former names. All else is saved.
TRANSIENT = {
    *("Allowance", "Analysis", "Arrival", "DeviceLink", "Handover", "Heartbeat", "RateCounter"),
    *("Matchmaker", "NoShows", "Offer", "Seeker"),
}
_BATCH = 1000  # rows
_LONGEST_LINE = 64 * 1024 * 1024  # characters
_UNREADABLE = (
    *(gzip.BadGzipFile, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError),
    *(OverflowError, RecursionError, FieldDoesNotExist, ValidationError, IntegrityError, DataError),
)
# Versions 1 and 2 have a line for each session, with its rows under these keys, and no count.
_OLD_KEYS = {
    "games": "finishedgame",
    "set_aside": "setaside",
    "rating": "ratingpoint",
    "daily": "dailyresult",
}
_OLD_MIGRATIONS = [("game", "0005_daily_rating_handover")]


def write_backup(path: Path) -> int:
    """Save the database and return the number of visitors. An older file stays until the new one is whole."""
    if not database.applied_migrations():
        name = connection.settings_dict["NAME"]
        raise CommandError(f"No site has run on the database {name}; check DURAK_DATA_DIR or DATABASE_URL.")
    database.check_integrity()
    with TemporaryDirectory(dir=path.parent) as folder, database.snapshot():
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)  # whoever reads it can play as any visitor
        with gzip.open(draft, "wt", compresslevel=6, encoding="utf-8") as file:
            _dump(file)
        with draft.open("ab") as written:
            os.fsync(written)
        draft.replace(path)
        return _count_visitors()


def restore_backup(path: Path) -> int:
    """Fill a database that has no visitors, in one transaction, and return the number of visitors."""
    with (
        gzip.open(path, "rt", encoding="utf-8-sig") as file,
        TemporaryFile("w+", encoding="utf-8") as upgraded,
    ):
        _require_no_visitors()
        with _scratch_database():
            try:
                migrations, rows = _read(file)
                _require_known(migrations, str(path))
                database.migrate(migrations)
                _load(rows)
            except _UNREADABLE:
                raise CommandError(
                    f"{path} is damaged, or is not the gzipped file that `durak backup` wrote; "
                    "nothing has changed."
                ) from None
            database.migrate()
            _dump(upgraded)
        upgraded.seek(0)
        database.migrate()
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":  # so that nobody arrives between the check and the commit
                cursor.execute(f"LOCK TABLE {Visitor._meta.db_table} IN EXCLUSIVE MODE")
            _require_no_visitors()
            _load(_read(upgraded)[1])
            rooms.mark_restored()
            return _count_visitors()


def _applied_models() -> Apps:
    """Return the models as the applied migrations left them, which may be an older release's."""
    migrations = database.applied_migrations()
    _require_known(migrations, f"The database {connection.settings_dict['NAME']}")
    return MigrationLoader(None).project_state(migrations).apps


def _saved(apps: Apps) -> list[Any]:
    return [model for model in apps.get_models(include_auto_created=True) if model.__name__ not in TRANSIENT]


def _count_visitors() -> int:
    tables = {model.__name__: model for model in _saved(_applied_models())}
    model = tables.get("Visitor", tables.get("Session"))  # in release 1 a session was the visitor
    return model.objects.count() if model else 0


def _require_no_visitors() -> None:
    if count := _count_visitors():
        raise CommandError(
            f"The database {connection.settings_dict['NAME']} already has visitors ({count}); nothing has "
            "changed. Stop the site and restore into an empty one: move the SQLite file and any -wal and "
            "-shm files to another folder, or point DATABASE_URL at a new database."
        )


def _require_known(migrations: list[database.Migration], source: str) -> None:
    if not set(migrations) <= MigrationLoader(None).disk_migrations.keys():
        raise CommandError(f"{source} comes from a later release; upgrade this one first.")


@contextmanager
def _scratch_database() -> Iterator[None]:
    """Put a temporary database in place of the default one, so that no migration can touch the real one."""
    real = connections["default"]
    # SQLite keeps a database with no name in a file that goes when it is closed, or when the process dies.
    scratch = ConnectionHandler({"default": {"ENGINE": SQLITE, "NAME": "file:"}})["default"]
    connections["default"] = scratch
    try:
        yield
    finally:
        scratch.close()
        connections["default"] = real


def _dump(file: IO[str]) -> None:
    tables = [model.objects.order_by("pk") for model in _saved(_applied_models())]
    header = {"format": FORMAT, "version": VERSION, "migrations": database.applied_migrations()}
    print(json.dumps(header | {"rows": sum(table.count() for table in tables)}), file=file)
    for batch in _batches(chain.from_iterable(table.iterator() for table in tables)):
        # The `jsonl` serializer would cut times to milliseconds.
        file.writelines(json.dumps(row, default=str) + "\n" for row in serializers.serialize("python", batch))


def _read(file: IO[str]) -> tuple[list[database.Migration], Iterator[Row]]:
    """Return the migrations that a backup was made under, and its rows."""
    lines = map(json.loads, filter(str.strip, iter(partial(file.readline, _LONGEST_LINE), "")))
    header: Row = next(lines, {})
    if header["format"] != FORMAT:
        raise ValueError("not a backup")
    if header["version"] > VERSION:
        raise CommandError("This backup comes from a later release; upgrade this one first.")
    if header["version"] in (1, 2):
        return _OLD_MIGRATIONS, _old_rows(lines, header["version"])
    counted = zip(range(header["rows"]), lines, strict=True)
    return [(app, name) for app, name in header["migrations"]], (row for _, row in counted)


def _old_rows(lines: Iterable[Row], version: int) -> Iterator[Row]:
    for line in lines:
        if "daily_key" in line:
            yield {"model": "game.dailykey", "pk": 1, "fields": {"key": line["daily_key"]}}
        elif "room" in line:
            yield from _old_presences(line["room"])
            yield {"model": "game.room", "pk": line["room"].pop("code"), "fields": line["room"]}
        else:
            key = line.pop("session_key")
            for name in _OLD_KEYS if version == 2 else ("games", "set_aside"):
                for row in line.pop(name):
                    yield {"model": f"game.{_OLD_KEYS[name]}", "pk": None, "fields": row | {"session": key}}
            yield {"model": "sessions.session", "pk": key, "fields": line}


def _old_presences(room: Row) -> list[Row]:
    """Rebuild the rows that say who is in a room, which version 2 left out."""
    try:
        state = json.loads(room["state"])
        seen = {"room": room["code"], "seen_at": datetime.fromtimestamp(state["active_at"], UTC)}
        return [
            {
                "model": "game.presence",
                "pk": f"{room['code']}.{person['number']}",
                "fields": seen | {"token": person["token"], "here": person["away_since"] is None},
            }
            for person in state["people"]
        ]
    except _UNREADABLE:  # the room itself is kept as it is
        return []


@transaction.atomic
def _load(rows: Iterable[Row]) -> None:
    """Replace all that the database holds with these rows."""
    apps = _applied_models()
    models: list[Any] = apps.get_models(include_auto_created=True)
    for model in models:
        model.objects.all().delete()
    for batch in _batches(rows):
        # Sorting is stable, so rows that have no id yet get theirs in order.
        for label, group in groupby(sorted(batch, key=lambda row: row["model"]), lambda row: row["model"]):
            model = apps.get_model(label)
            model.objects.bulk_create(_instance(model, row) for row in group)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _instance(model: Any, row: Row) -> Any:
    """Deserialize a row. Django's deserializers know only today's models, and validate nothing."""
    values = {}
    for name, value in (row["fields"] | {model._meta.pk.name: row["pk"]}).items():
        field = model._meta.get_field(name)
        if isinstance(value, str):  # a character that PostgreSQL refuses must not make a backup useless
            value = value.replace("\0", "?").encode(errors="replace").decode()
        values[field.attname] = value = field.to_python(value)
        field.run_validators(value)
        if isinstance(value, float) and not isfinite(value):
            raise ValueError(name)
    if not all(field.attname in values or field.null or field.has_default() for field in model._meta.fields):
        raise ValueError("a field is missing")
    return model(**values)


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    items = iter(items)
    while batch := list(islice(items, _BATCH)):
        yield batch
