"""The chores that the server repeats by itself, such as deleting what has expired."""

import logging
import time
from collections.abc import Callable
from typing import NoReturn

from django.contrib.sessions.models import Session
from django.db import close_old_connections
from django.utils import timezone

from game.review.models import Analysis
from game.rooms import store as rooms
from game.throttling.models import RateCounter
from game.visitors import clock, sessions
from game.visitors.models import Arrival, DeviceLink, Visitor

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 10 * 60
_BATCH = 200  # sessions deleted at once; a move never waits for more than one batch


def sweep() -> float:
    """Delete expired sessions with all that is filed under them, and whatever else has had its time."""
    if not clock.check():
        return _SECONDS_BETWEEN_SWEEPS
    for model in (RateCounter, Analysis, Arrival, DeviceLink):
        model.objects.filter(expires_at__lt=timezone.now()).delete()
    rooms.sweep(timezone.now())
    for visitor in Visitor.objects.filter(last_seen__lt=timezone.now() - sessions.LIFETIME):
        sessions.erase(visitor)
    expired = Session.objects.filter(expire_date__lt=timezone.now())
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=batch).only("pk").delete()
        time.sleep(0.05)
    return _SECONDS_BETWEEN_SWEEPS


def repeat(chore: Callable[[], float]) -> NoReturn:
    """A chore returns the seconds until it is next due. A run of failures is logged once."""
    failing = False
    while True:
        try:
            pause, failing = chore(), False
        except Exception:
            if not failing:
                logger.warning("%s failed, and will be tried again", chore.__qualname__, exc_info=True)
            pause, failing = 1, True
        close_old_connections()
        time.sleep(pause)
