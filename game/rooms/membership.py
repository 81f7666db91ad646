"""A visitor and their rooms: the token in their session, the list of those rooms, and leaving them all."""

import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from game import models
from game.board.notices import Refused
from game.board.scene import State
from game.board.wording import table_name
from game.engine.json_fields import read
from game.engine.link import link_of
from game.engine.record import Record
from game.rooms import names, store
from game.rooms.players import names_of_finished
from game.rooms.scenes import state_for
from game.rooms.state.events import Leave
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Room
from game.throttling import limits
from game.visitors import sessions

KEY = "rooms"
VERSION = 1
MOST_UNFINISHED = 10  # rooms for one visitor
MOST_LISTED = 20


class Member(NamedTuple):
    token: str = ""  # names the visitor in every room, and never leaves the server
    name: str = ""  # the last one given, to be offered again


class Listed(NamedTuple):
    address: str
    table: str
    others: str
    state: State


def load_member(stored: SessionBase) -> Member:
    return sessions.load(stored, KEY, member_from_json) or Member()


def member_from_json(data: dict[str, Any]) -> Member:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    return Member(read(data, "token", str), read(data, "name", str))


def enrol(request: HttpRequest, name: str, bucket: str) -> str:
    """The token with which the visitor may enter one more room. Raises Refused past a limit."""
    if _rooms_of(load_member(request.session).token).filter(over=False).count() >= MOST_UNFINISHED:
        raise Refused(Refusal.TOO_MANY_ROOMS, status=429)
    if not limits.allow(request, bucket):
        raise Refused(Refusal.BUSY_ADDRESS, status=429)
    sessions.begin(request)
    token = load_member(request.session).token or secrets.token_hex(16)
    # With the day, each new room renews the session that its seat belongs to.
    value = {"version": VERSION, "token": token, "name": name, "day": timezone.now().date().isoformat()}
    sessions.save(request.session, KEY, value, member_from_json)
    return token


def open_rooms(stored: SessionBase) -> list[Listed]:
    """Those where it is the visitor's turn come first, and finished ones last. Looking is not being there."""
    token, listed = load_member(stored).token, []
    rows = _rooms_of(token).order_by("over", "-expires_at").values_list("code", "state")
    for code, text in rows[:MOST_LISTED] if token else ():
        with suppress(store.NoSuchRoom):
            room = store.read(code, text)
            if reader := room.person(token):
                labels = names.labels(room)
                others = ", ".join(labels[one.number][0] for one in room.seated if one is not reader)
                address = reverse("rooms:room", args=[code])
                listed.append(Listed(address, table_name(room.setup.rules), others, state_for(room, reader)))
    return sorted(listed, key=lambda room: room.state not in (State.READER, State.REDEAL))


def names_in(stored: SessionBase, record: Record) -> dict[int, str]:
    """By seat, who played this game in one of the visitor's rooms."""
    token = load_member(stored).token
    found = token and _room_with(token, link_of(record))
    return names_of_finished(*found) if found else {}


def has_played(stored: SessionBase, link: str, seat: int) -> bool:
    """Whether the visitor held this seat's cards in a game that one of their rooms still remembers."""
    token = load_member(stored).token
    if not (found := token and _room_with(token, link)):
        return False
    room, players = found
    reader = room.person(token)
    return reader is not None and reader.number == players[seat]


@receiver(sessions.discarding)
def leave_all_rooms(request: HttpRequest, **_: object) -> None:
    """Their name goes with them."""
    if token := load_member(request.session).token:
        for code in list(models.Presence.objects.filter(token=token).values_list("room_id", flat=True)):
            try:
                store.update(code, [Leave(token)], request)
            except store.NoSuchRoom:  # expired or unreadable, and still holding the name
                models.Room.objects.filter(code=code).delete()


def _rooms_of(token: str) -> QuerySet[models.Room]:
    return models.Room.objects.filter(presence__token=token, expires_at__gt=timezone.now())


def _room_with(token: str, link: str) -> tuple[Room, tuple[int | None, ...]] | None:
    """The visitor's room in which this game was finished, and the game's players."""
    for code, text in _rooms_of(token).filter(state__contains=f'"{link}"').values_list("code", "state")[:1]:
        with suppress(store.NoSuchRoom):
            room = store.read(code, text)
            if players := dict(room.finished).get(link):
                return room, players
    return None
