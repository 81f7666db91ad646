"""Doing what is due in rooms that nobody is asking for. Any worker may take any room, under a short lease."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

from django.db import Error, close_old_connections, connection
from django.db.models import Q
from django.utils import timezone

from game.rooms.live.presence import up_since
from game.rooms.models import Room
from game.rooms.state import timing
from game.rooms.store import catch_up

logger = logging.getLogger(__name__)

THREADS = 3  # so that one long thought holds up no other room
LEASE = timedelta(seconds=2)  # it only saves work: should it run out, the second save of a room still fails
# It is asked up to twenty times a second, and the ORM would cost several times what the query does.
_COMING = (
    "SELECT code, due_at FROM rooms_room WHERE due_at IS NOT NULL "
    "AND (leased_until IS NULL OR leased_until < %s) ORDER BY due_at LIMIT %s"
)


def _coming() -> list[tuple[str, datetime]]:
    """Return the codes and times of the first rooms to be due, less those that are leased."""
    with connection.cursor() as cursor:
        cursor.execute(_COMING, [connection.ops.adapt_datetimefield_value(timezone.now()), 4 * THREADS])
        return [(code, due_at.replace(tzinfo=UTC)) for code, due_at in cursor]  # SQLite leaves the zone out


def lease(code: str) -> bool:
    """Lease a room that is due, unless another worker has."""
    now = timezone.now()
    unleased = Room.objects.filter(Q(leased_until=None) | Q(leased_until__lt=now), code=code, due_at__lte=now)
    return bool(unleased.update(leased_until=now + LEASE))


class Scheduler:
    def __init__(self) -> None:
        self._threads, self._idle = ThreadPoolExecutor(THREADS), threading.Semaphore(THREADS)

    def run_due(self) -> float:
        """Hand the rooms that are due to the threads, and return the seconds until the next call."""
        up_since(timezone.now())
        for code, due_at in (coming := _coming()):
            if (wait := (due_at - timezone.now()).total_seconds()) > 0:
                return min(max(wait, timing.LEAST_REST), timing.LONGEST_REST)
            with self._idle:  # a lease is not taken to wait in line
                pass
            if lease(code):
                self._idle.acquire()
                self._threads.submit(self._catch_up, code)
        return 0.01 if coming else timing.LONGEST_REST

    def _catch_up(self, code: str) -> None:
        try:
            catch_up(code)
        except Error:
            pass  # an outage is logged by the query that meets it
        except Exception:
            logger.exception("A room is left until its lease runs out")
        finally:
            close_old_connections()
            self._idle.release()
