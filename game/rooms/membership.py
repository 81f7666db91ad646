"""A visitor and their rooms: entering one, listing them, and leaving them all."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from game.board.notices import Refused
from game.board.scene import State
from game.board.wording import table_name
from game.rooms import models, names, store
from game.rooms.scenes import state_for
from game.rooms.state.events import Leave
from game.rooms.state.refusals import Refusal
from game.throttling import limits
from game.visitors.models import Visitor
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor, erasing

MOST_UNFINISHED = 10  # rooms for one visitor
MOST_LISTED = 20


class Listed(NamedTuple):
    address: str
    table: str
    others: str
    state: State


def enrol(request: Request, name: str, bucket: str) -> str:
    """Return the id with which the visitor may enter one more room. Raises Refused past a limit."""
    if _rooms_of(request.visitor.pk).filter(over=False).count() >= MOST_UNFINISHED:
        raise Refused(Refusal.TOO_MANY_ROOMS)
    if not limits.allow(request, bucket):
        raise Refused(Refusal.BUSY_ADDRESS)
    ensure_visitor(request).update(name=name)
    return request.visitor.pk


def open_rooms(visitor: Visitor) -> list[Listed]:
    """Those where it is the visitor's turn come first, and finished ones last. Looking is not being there."""
    token, listed = visitor.pk, []
    rows = _rooms_of(token).order_by("over", "-expires_at").values_list("code", "state")
    for code, text in rows[:MOST_LISTED] if visitor.is_stored else ():
        with suppress(store.NoSuchRoom):
            room = store.read(code, text)
            if reader := room.person(token):
                labels = names.labels(room)
                others = ", ".join(labels[one.number][0] for one in room.seated if one is not reader)
                address = reverse("rooms:room", args=[code])
                listed.append(Listed(address, table_name(room.setup.rules), others, state_for(room, reader)))
    return sorted(listed, key=lambda room: room.state not in (State.READER, State.REDEAL))


@receiver(erasing)
def leave_all_rooms(visitor: Visitor, **_: object) -> None:
    """Remove the visitor from all rooms, erasing their name."""
    for code in list(models.Presence.objects.filter(token=visitor.pk).values_list("room_id", flat=True)):
        try:
            store.update(code, [Leave(visitor.pk)])
        except store.NoSuchRoom:  # expired or unreadable, and still holding the name
            models.Room.objects.filter(code=code).delete()


def _rooms_of(token: str) -> QuerySet[models.Room]:
    return models.Room.objects.filter(presence__token=token, expires_at__gt=timezone.now())
