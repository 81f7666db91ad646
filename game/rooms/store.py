"""Where rooms are kept: a row each, changed by compare-and-swap."""

from datetime import datetime

from game import models

_BATCH = 200  # rooms deleted at once


def sweep(now: datetime) -> None:
    """Delete idle lobbies and old rooms."""
    expired = models.Room.objects.filter(expires_at__lt=now)
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=batch).only("pk").delete()
