"""A visitor and their rooms: entering one, listing them, and leaving them all."""

from contextlib import suppress
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.urls import reverse

from game.board.notices import Refused
from game.board.scene import State
from game.board.wording import table_name
from game.rooms import models, names, store
from game.rooms.state.events import Leave, WalkOut
from game.rooms.state.room import Refusal
from game.rooms.visibility import state_for
from game.throttling import limits
from game.visitors import clock
from game.visitors.models import Visitor
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor, erasing

MOST_UNFINISHED = 10  # rooms for one visitor
MOST_LISTED = 20


class ListedRoom(NamedTuple):
    address: str
    table: str
    others: str
    state: State

    @property
    def awaits_move(self) -> bool:
        return self.state in (State.READER, State.REDEAL)


def admit(request: Request, name: str, bucket: str) -> str:
    """Return the id with which the visitor may enter one more room. Raises Refused past a limit."""
    if rooms_of(request.visitor.pk).filter(over=False).count() >= MOST_UNFINISHED:
        raise Refused(Refusal.TOO_MANY_ROOMS, status=429)
    if not limits.allow(request, bucket):
        raise Refused(Refusal.BUSY_ADDRESS, status=429)
    ensure_visitor(request).update(name=name)
    return request.visitor.pk


def open_rooms(visitor: Visitor) -> list[ListedRoom]:
    """List the visitor's rooms: those that await their move first, and finished ones last."""
    if not visitor.is_stored:
        return []
    listed, rows = [], rooms_of(visitor.pk).filter(Q(queue="") | Q(over=False))
    for code, text in rows.order_by("over", "-expires_at").values_list("code", "state")[:MOST_LISTED]:
        with suppress(store.NoSuchRoom):
            room = store.read(code, text)
            if reader := room.person(visitor.pk):
                labels = names.labels(room)
                others = ", ".join(
                    labels[one.number].name for one in room.seated.values() if one is not reader
                )
                address = reverse("rooms:room", args=[code])
                listed.append(
                    ListedRoom(address, table_name(room.setup.rules), others, state_for(room, reader))
                )
    return sorted(listed, key=lambda room: not room.awaits_move)


@receiver(erasing)
def erase_from_rooms(visitor: Visitor, **_: object) -> None:
    """Remove the visitor's id and name from every room that they are in or have left."""
    tables = models.Presence.objects, models.FormerMember.objects
    for code in {row.room_id for table in tables for row in table.filter(visitor_id=visitor.pk)}:
        try:
            store.update(code, [WalkOut(visitor.pk), Leave(visitor.pk, erase=True)])
        except store.NoSuchRoom:  # expired or unreadable, and still holding the name
            models.Room.objects.filter(code=code).delete()


def rooms_of(visitor_id: str) -> QuerySet[models.Room]:
    return models.Room.objects.filter(presence__visitor_id=visitor_id, expires_at__gt=clock.trusted_now())
