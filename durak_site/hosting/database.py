"""Preparing the database, and telling whether it is fit for play."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NoReturn

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import DatabaseError, Error, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from django.utils.crypto import get_random_string

from durak_site.hosting.outages import Damaged, how_to_restore, is_damage

logger = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x647572616B  # "durak"
_damage_found = threading.Event()


def migrate() -> None:
    with closing(connection), _migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Nodes that start together take turns. Behind PgBouncer only a transaction can hold a lock."""
    with closing(connections.create_connection("default")) as holder:
        if holder.vendor == "postgresql":
            holder.set_autocommit(False)
            with holder.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield


def is_healthy() -> bool:
    """Stores and erases a session, as a visitor would: a full disk or a replica can still be read."""
    try:
        with transaction.atomic():
            Session.objects.create(pk=get_random_string(32), expire_date=timezone.now()).delete()
    except Error:
        return False
    return not _damage_found.is_set()


def check_integrity() -> None:
    """Reads every page of an SQLite file. Raises an error for which `is_damage` holds."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged


def watch_for_damage() -> NoReturn:
    """One bad page may spoil a few visitors' games and no health check, so the whole file is read."""
    while True:
        began = time.monotonic()
        try:
            with closing(connection):
                check_integrity()
            _damage_found.clear()
        except DatabaseError as error:
            if is_damage(error) and not _damage_found.is_set():
                logger.error(how_to_restore())
                _damage_found.set()
        time.sleep(max(5, 1000 * (time.monotonic() - began)))  # a thousandth of the time at most
