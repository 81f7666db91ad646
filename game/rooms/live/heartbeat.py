"""How long the site has run without a break, so that an outage is counted against nobody."""

from datetime import datetime, timedelta

from game.rooms.models import Heartbeat

OUTAGE = timedelta(seconds=4)  # any longer gap between two beats
_BETWEEN_BEATS = timedelta(seconds=0.9)
_BETWEEN_READS = timedelta(seconds=0.5)  # in one process

_known: tuple[datetime, datetime] | None = None  # when this process last looked, and what it found


def up_since(now: datetime) -> datetime:
    """Also notes that the site is up now."""
    global _known
    if (known := _known) and abs(now - known[0]) < _BETWEEN_READS:
        return known[1]
    row, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"beat_at": now, "up_since": now})
    # A beat far ahead means that the clock was set back. It is mended, or no outage would show until then.
    broken = abs(now - row.beat_at) > OUTAGE
    since = now if broken else row.up_since
    if broken or now - row.beat_at >= _BETWEEN_BEATS:
        Heartbeat.objects.filter(pk=1, beat_at=row.beat_at).update(beat_at=now, up_since=since)
    _known = (now, since)
    return since


def restarted(now: datetime) -> None:
    """A server that starts has been down, however briefly."""
    Heartbeat.objects.update(beat_at=now, up_since=now)
