"""Who is in a room just now: the tickets of its readers, and the notes that they were seen."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac

from game.rooms.models import Presence, Room
from game.rooms.state import timing

STRANGER = 0  # the number that all share who have opened the link, and given no name
_BATCH = 500  # keys in one query


def key_of(code: str, person: int) -> str:
    return f"{code}.{person}"


def ticket_for(code: str, person: int) -> str:
    key = key_of(code, person)
    return f"{key}.{_signature(key)}"


def room_of(ticket: str) -> str | None:
    """The room's code, if the ticket is genuine."""
    key, _, signature = ticket.rpartition(".")
    genuine = ticket.isascii() and constant_time_compare(signature, _signature(key))
    return key.partition(".")[0] if genuine else None


def note_present(tickets: Collection[str]) -> None:
    """These tickets, which `room_of` has passed, have a stream open, or had until now.

    Any room that has yet to learn of somebody's coming or going falls due.
    """
    now, keys = timezone.now(), sorted({ticket.rpartition(".")[0] for ticket in tickets})
    for start in range(0, len(keys), _BATCH):
        present = Presence.objects.filter(key__in=keys[start : start + _BATCH])
        present.update(seen_at=now)
        _wake(present.filter(here=False))
    _wake(Presence.objects.filter(here=True, seen_at__lt=now - timedelta(seconds=timing.AWAY)))


def _wake(changed: QuerySet[Presence]) -> None:
    if codes := set(changed.values_list("room_id", flat=True)[:_BATCH]):
        Room.objects.filter(code__in=codes).update(due_at=timezone.now())


def _signature(key: str) -> str:
    return salted_hmac("room ticket", key, algorithm="sha256").hexdigest()[:24]
