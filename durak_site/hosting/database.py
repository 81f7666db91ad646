"""Migrating the database, reading it at one moment, and checking that it works."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import Error, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.crypto import get_random_string

from durak_site.hosting.environment import DATABASE_TIMEOUT
from durak_site.hosting.outages import Damaged

logger = logging.getLogger(__name__)

Migration = tuple[str, str]  # an app and a name

_MIGRATION_LOCK = 0x647572616B  # "durak"


def applied_migrations() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def migrate(targets: list[Migration] | None = None) -> None:
    """Apply all migrations, or those up to `targets`, in one transaction, so that a kill loses nothing."""
    with connection.constraint_checks_disabled(), transaction.atomic(), connection.cursor() as cursor:
        postgresql = connection.vendor == "postgresql"
        if postgresql:  # nodes that start together take turns
            cursor.execute("SET LOCAL lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        # PostgreSQL alters no table that has deferred checks pending, so they are run between migrations.
        check = (lambda *progress: connection.check_constraints()) if postgresql else None
        executor = MigrationExecutor(connection, check)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if targets is not None:
            wanted = {step for target in targets for step in executor.loader.graph.forwards_plan(target)}
            plan = [(step, back) for step, back in plan if (step.app_label, step.name) in wanted]
        if plan:
            executor.migrate(None, plan)


def require_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise CommandError(
            f"This release has not run on the database {connection.settings_dict['NAME']}; "
            "start the site, or check DURAK_DATA_DIR or DATABASE_URL."
        )


@contextmanager
def snapshot() -> Iterator[None]:
    """Let all reads inside see one moment. Unlike `atomic`, it does not take SQLite's write lock."""
    mode = "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ, READ ONLY"
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
    try:
        yield
    finally:
        connection.rollback()


def limit_lock_waits(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """Make a request give up on a lock, as on SQLite. PgBouncer would refuse this as a start-up option."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET lock_timeout = '{DATABASE_TIMEOUT}s'")


def size() -> int:
    """Return the database's size in bytes."""
    queries = {
        "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
        "postgresql": "SELECT pg_database_size(current_database())",
    }
    with connection.cursor() as cursor:
        cursor.execute(queries[connection.vendor])
        return int(cursor.fetchone()[0])


def is_healthy() -> bool:
    """Store and delete a session. A read would not do: a full disk or a replica can still be read."""
    try:
        with transaction.atomic():
            Session.objects.create(pk=get_random_string(32), expire_date=timezone.now()).delete()
    except Error:
        logger.exception("The health check failed")
        return False
    return True


def check_integrity() -> None:
    """Read every page of an SQLite file, and raise Damaged if one is bad."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            if cursor.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise Damaged
