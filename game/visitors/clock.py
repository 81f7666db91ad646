"""The site's day, and a guard against a system clock that jumps."""

import logging
from datetime import date, datetime, time, timedelta

from django.utils import timezone

from game.visitors.models import Installation

logger = logging.getLogger(__name__)

JUMP = timedelta(days=2)  # between two sweeps; a long stop looks the same, and only delays deleting
BELIEVED_AFTER = timedelta(days=7)


def today() -> date:
    """Return the date in Moscow, which is the site's `TIME_ZONE`."""
    return timezone.localdate()


def end_of(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def has_turned(day: date) -> bool:
    return day < today()


def trusted_now() -> datetime:
    """Return the time by which things expire: now, or after a jump ahead the last time that was believed."""
    now, checked_at = timezone.now(), Installation.get().clock_checked_at
    return checked_at if now - checked_at > JUMP else now


def latest_now() -> datetime:
    """Return the time from which a lifetime starts, so that a clock set back shortens none."""
    return max(timezone.now(), Installation.get().clock_checked_at)


def check() -> bool:
    """Note the time, and return whether it can be believed. A jump is logged, and believed a week later."""
    now, site = timezone.now(), Installation.get()
    held = site.clock_jumped_at is not None and now - site.clock_jumped_at >= BELIEVED_AFTER
    if held or abs(now - site.clock_checked_at) <= JUMP:
        Installation.objects.update(clock_checked_at=now, clock_jumped_at=None)
        return True
    if site.clock_jumped_at is None or now < site.clock_jumped_at:
        Installation.objects.update(clock_jumped_at=now)
        logger.warning(
            "The clock has jumped from %s to %s, or the site was stopped for that long. "
            "Nothing expires for %s days. If the clock is wrong, set it right.",
            *(f"{moment:%Y-%m-%d %H:%M} UTC" for moment in (site.clock_checked_at, now)),
            BELIEVED_AFTER.days,
        )
    return False
