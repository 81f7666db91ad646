"""Deleting what has expired, which the server does by itself so that nobody has to schedule it."""

import logging
import time
from typing import NoReturn

from django.contrib.sessions.models import Session
from django.db import Error, connection
from django.utils import timezone

from game.models import Allowance, Analysis, Arrival

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 10 * 60
_BATCH = 200  # sessions deleted at once; a move never waits for more than one batch


def sweep() -> None:
    """Delete expired sessions with all that is filed under them, old analyses, and hashed addresses."""
    for model in (Allowance, Analysis, Arrival):
        model.objects.filter(expires_at__lt=timezone.now()).delete()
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
