"""Chores that the server does by itself, so that nobody has to schedule them."""

import logging
import time
from typing import NoReturn

from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from game.models import Allowance

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 10 * 60
_BATCH = 200  # sessions deleted at once; a move never waits for more than one batch
_MIGRATION_LOCK = 0x647572616B  # "durak"


def migrate() -> None:
    """Nodes that start together take turns. Closing the connection releases the lock."""
    try:
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET lock_timeout = 0")
                cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
        call_command("createcachetable", verbosity=0)
    finally:
        connection.close()


def check_database() -> None:
    """It writes as well as reads, or a full disk would pass. The next sweep takes the row away."""
    Session.objects.exists()
    row = Allowance(key="health", expires_at=timezone.now())
    Allowance.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["key"], update_fields=["expires_at"]
    )


def sweep() -> None:
    """Delete expired sessions, with the games filed under them, and spent rate-limit counters."""
    Allowance.objects.filter(expires_at__lt=timezone.now()).delete()
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=batch).only("pk").delete()
        time.sleep(0.05)


def sweep_for_ever() -> NoReturn:
    while True:
        try:
            sweep()
        except Error:
            logger.warning("Expired sessions are left until the next sweep", exc_info=True)
        finally:
            connection.close()
        time.sleep(_SECONDS_BETWEEN_SWEEPS)
