"""Who is in a room just now, the tickets that their streams show, and since when the site has been up."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from game.rooms.models import FormerMember, Heartbeat, Presence, Room
from game.rooms.state import room as state
from game.rooms.state import timing

STRANGER = 0  # the number that all share who have opened the link, and given no name
_BATCH = 500  # keys in one query
OUTAGE = timedelta(seconds=4)  # any longer gap between two heartbeats
_BETWEEN_BEATS = timedelta(seconds=0.9)
_BETWEEN_READS = timedelta(seconds=0.5)  # in one process

_last_read: tuple[datetime, datetime] | None = None  # when this process read `up_since`, and its value


def key_of(code: str, person: int) -> str:
    return f"{code}.{person}"


def ticket_for(code: str, person: int) -> str:
    key = key_of(code, person)
    return f"{key}.{_signature(key)}"


def reader_of(ticket: str) -> tuple[str, int]:
    """Return the room's code and the person's number from a genuine ticket."""
    code, number, _signed = ticket.split(".")
    return code, int(number)


def room_of(ticket: str) -> str | None:
    """Return the room's code, if the ticket is genuine."""
    key, _, signature = ticket.rpartition(".")
    genuine = ticket.isascii() and constant_time_compare(signature, _signature(key))
    return key.partition(".")[0] if genuine else None


def who_is_here(room: state.Room) -> dict[int, bool]:
    return {person.number: not person.away for person in room.people}


def sync(code: str, room: state.Room, stored: dict[int, bool]) -> None:
    """Make the rows of the room's people, present and former, agree with its state."""
    if gone := stored.keys() - who_is_here(room).keys():
        Presence.objects.filter(key__in=[key_of(code, number) for number in gone]).delete()
    for person in room.people:
        key, here = key_of(code, person.number), not person.away
        if person.number not in stored:
            seen_at = datetime.fromtimestamp(person.away_since, UTC) if person.away_since else timezone.now()
            Presence.objects.create(
                key=key, room_id=code, visitor_id=person.visitor_id, seen_at=seen_at, here=here
            )
        elif stored[person.number] != here:
            Presence.objects.filter(key=key).update(here=here)
    FormerMember.objects.filter(room=code).delete()
    FormerMember.objects.bulk_create(
        FormerMember(room_id=code, visitor_id=one) for one in room.former_members
    )


def note_reading(code: str, person: int) -> None:
    """Count someone as present for a while, since their page has no script and does not reload."""
    until = timezone.now() + timedelta(seconds=timing.READING_WITHOUT_SCRIPTS)
    Presence.objects.filter(key=key_of(code, person)).update(seen_at=until)


def note_present(tickets: Collection[str]) -> None:
    """Note that these tickets have just opened a stream, and wake each room where somebody came or went."""
    now, keys = timezone.now(), sorted({ticket.rpartition(".")[0] for ticket in tickets})
    for start in range(0, len(keys), _BATCH):
        present = Presence.objects.filter(key__in=keys[start : start + _BATCH])
        present.update(seen_at=now)
        _wake(present.filter(here=False))
    _wake(Presence.objects.filter(here=True, seen_at__lt=now - timedelta(seconds=timing.AWAY)))


def up_since(now: datetime) -> datetime:
    """Note that the site is up, and return since when it has been, so that an outage costs nobody time."""
    global _last_read
    if (known := _last_read) and abs(now - known[0]) < _BETWEEN_READS:
        return known[1]
    row, _ = Heartbeat.objects.get_or_create(pk=1, defaults={"beat_at": now, "up_since": now})
    if abs(now - row.beat_at) > OUTAGE:
        note_restart()
        row.up_since = now
    elif now - row.beat_at >= _BETWEEN_BEATS:
        Heartbeat.objects.filter(pk=1, beat_at=row.beat_at).update(beat_at=now)
    _last_read = now, row.up_since
    return row.up_since


@transaction.atomic
def note_restart() -> None:
    """Note that the site has been down, however briefly, or that the system clock has jumped."""
    now = timezone.now()
    if Heartbeat.objects.filter(beat_at__gt=now + OUTAGE).exists():  # the clock was set back
        Room.objects.exclude(due_at=None).update(due_at=now, leased_until=None)
        Room.objects.filter(published_at__gt=now).update(published_at=now)
        Presence.objects.filter(here=True).update(seen_at=now)
        Presence.objects.filter(seen_at__gt=now).update(seen_at=now - timedelta(seconds=timing.AWAY + 1))
    Heartbeat.objects.update(beat_at=now, up_since=now)


def _wake(changed: QuerySet[Presence]) -> None:
    if codes := set(changed.values_list("room_id", flat=True)[:_BATCH]):
        Room.objects.filter(code__in=codes).update(due_at=timezone.now())


def _signature(key: str) -> str:
    return salted_hmac("room ticket", key, algorithm="sha256").hexdigest()[:24]
