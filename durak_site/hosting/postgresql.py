"""Pooled connections that outlast a PostgreSQL which freezes, restarts or stops taking writes."""

from contextlib import suppress
from typing import Any

import psycopg
from django.db import connection
from psycopg.pq import TransactionStatus

from durak_site.hosting.environment import DATABASE_TIMEOUT


class Connection(psycopg.Connection[Any]):
    """Keeps the time itself: a frozen server enforces no `statement_timeout`, and PgBouncer refuses one."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or DATABASE_TIMEOUT)
        except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction):
            if self.info.transaction_status == TransactionStatus.ACTIVE:
                with suppress(psycopg.Error):
                    self.cancel_safe(timeout=1)  # or a write that waits for a lock would be made later
            self.close()
            connection.pool.drain()  # type: ignore[attr-defined]  # the idle ones have the same fault
            raise
