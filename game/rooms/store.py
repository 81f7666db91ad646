"""Where rooms are kept: a row each, brought up to date by whoever opens it, and saved by compare-and-swap."""

import logging
import re
import secrets
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils import timezone

from game.ai import Level, choose
from game.board.notices import Refused
from game.engine.deal import new_secret
from game.engine.moves import Move
from game.engine.seat_view import SeatView
from game.rooms import models
from game.rooms.history import record_finished
from game.rooms.live import heartbeat
from game.rooms.live.presence import key_of
from game.rooms.room_json import room_from_text, room_to_text
from game.rooms.state import dealing, timing
from game.rooms.state.events import Act, Tick, Visit, apply, due_at, expires_at
from game.rooms.state.room import Room
from game.throttling import queues
from game.throttling.limits import Busy

logger = logging.getLogger(__name__)

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_CODE_LENGTH = 16  # 79 bits
_CODE = re.compile(f"[{_LETTERS}]{{{_CODE_LENGTH}}}")
_ATTEMPTS = 12
_BATCH = 200  # rooms deleted at once
_MOST_REMEMBERED = 1000  # rooms of up to about 30 KB
_LONG_THOUGHT = 0.2  # seconds; a computer that takes longer must not use up the next beat or clock
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
# One query, so that the people's rows are those of this very version.
_WITH_PEOPLE = models.Room.objects.values_list(
    *("presence__key", "presence__seen_at", "presence__here", "expires_at"),
    *("state", "version", "shown", "due_at", "leased_until"),
)

_recent: dict[str, tuple[str, Room]] = {}  # by code: the text that this process saw last, and its meaning


class NoSuchRoom(Exception):
    """It never was, has expired, or cannot be read."""


@dataclass(frozen=True)
class Opened:
    """A room as it stands after a request."""

    code: str
    room: Room
    shown: int
    now: float
    refused: Refused | None = None


class _Row(NamedTuple):
    seen: dict[int, float]  # by a person's number
    here: dict[int, bool]
    text: str
    version: int
    shown: int
    due_at: datetime | None
    leased_until: datetime | None


def create(room: Room) -> str:
    """Returns the new room's code."""
    code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
    with transaction.atomic():
        models.Room.objects.create(code=code, **_columns(room, room_to_text(room), due=None))
        _note_people(code, room, {}, timezone.now())
    return code


def catch_up(code: str) -> None:
    """Do what is overdue in a room, if there is one."""
    try:
        update(code)
    except NoSuchRoom:
        models.Room.objects.filter(code=code).update(due_at=None)
    except Busy:
        pass  # it stays due


def update(code: str, acts: Sequence[Act] = (), request: HttpRequest | None = None) -> Opened:
    """What is overdue, then one visitor's acts up to the first that is refused, then what follows at once."""
    for _ in range(_ATTEMPTS):
        if opened := _attempt(code, acts, request):
            return opened
    raise Busy


def read(code: str, text: str) -> Room:
    """Raises NoSuchRoom. The row is then left as it is, for whoever mends the fault."""
    known_text, known = _recent.get(code, ("", None))
    if known and text == known_text:
        return known
    try:
        room = room_from_text(text)
    except _UNREADABLE:
        logger.error("A stored room cannot be read; its code begins with %s.", code[:4])
        raise NoSuchRoom from None
    _remember(code, text, room)
    return room


def put_back(code: str, text: str) -> None:
    """Store a room from a backup, over any of the same code. Raises NoSuchRoom if it cannot be read."""
    room, now = read(code, text), timezone.now()
    with transaction.atomic():
        row, _ = models.Room.objects.select_for_update().get_or_create(
            code=code, defaults={"expires_at": now}
        )
        columns = _columns(room, text, due=now.timestamp())
        news = {"shown": row.shown + 1, "shown_at": now}
        models.Room.objects.filter(code=code).update(version=row.version + 1, **news, **columns)
        models.Presence.objects.filter(room=code).delete()
        _note_people(code, room, {}, now)


def mark_restored() -> None:
    """Make every room say that it comes from a backup, and give it a new secret for its next deal."""
    rows, now = models.Room.objects, timezone.now()
    for code in list(rows.values_list("code", flat=True)):
        with suppress(NoSuchRoom):
            room = dealing.mark_restored(read(code, rows.get(code=code).state), new_secret())
            news = {"shown": F("shown") + 1, "shown_at": now, "due_at": now, "leased_until": None}
            rows.filter(code=code).update(state=room_to_text(room), version=F("version") + 1, **news)


def sweep(now: datetime) -> None:
    """Delete idle lobbies and old rooms."""
    expired = models.Room.objects.filter(expires_at__lt=now)
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=batch).only("pk").delete()


def _attempt(code: str, acts: Sequence[Act], request: HttpRequest | None) -> Opened | None:
    """None if another request or a timekeeper has changed the room meanwhile."""
    row = _load(code)
    moment = timezone.now()
    before, now = read(code, row.text), moment.timestamp()
    visitor = before.person(acts[0].token) if acts else None
    if visitor and now - row.seen.get(visitor.number, now) >= _between_notes(acts[0]):
        models.Presence.objects.filter(key=key_of(code, visitor.number)).update(seen_at=moment)
        row.seen[visitor.number] = now
    leased = request is not None and row.leased_until is not None and row.leased_until > moment
    up_since, think = heartbeat.up_since(moment).timestamp(), partial(_think, code, request, leased)

    ticked, settled = _ticked(before, Tick(row.seen, up_since, think), now)
    room, refused = ticked, None
    try:
        for act in acts:
            room = apply(room, act, now)
    except Refused as refusal:
        refused = refusal
    if room is not ticked:
        room, settled = _ticked(room, Tick(row.seen, up_since, think), now)
    if room.game and room.game.since == now and (thought := timezone.now().timestamp()) > now + _LONG_THOUGHT:
        room = replace(room, game=replace(room.game, since=thought, clock_from=thought))

    text, due = row.text if room is before else room_to_text(room), due_at(room, now) if settled else now
    misfiled = row.here != _who_is_here(room)
    shown = row.shown + (room is not before and room.public() != before.public())
    if text != row.text or misfiled or (settled and _time(due) != row.due_at):
        unchanged = models.Room.objects.filter(code=code, version=row.version)
        news = {"shown": shown, "shown_at": timezone.now()} if shown != row.shown else {}
        # A transaction holds SQLite's one lock while its thread waits for Python's, so a move does without.
        ended = room.over and room.finished != before.finished
        with transaction.atomic() if misfiled or ended else nullcontext():
            if not unchanged.update(version=row.version + 1, **news, **_columns(room, text, due)):
                return None
            _note_people(code, room, row.here, moment)
            if ended:
                record_finished(code, room)
        _remember(code, text, room)
    return Opened(code, room, shown, now, refused)


def _between_notes(act: Act) -> float:
    return timing.SEEN_BY_ITS_PAGE if isinstance(act, Visit) and not act.deliberate else timing.SEEN_AGAIN


def _load(code: str) -> _Row:
    if not _CODE.fullmatch(code):
        raise NoSuchRoom
    found = list(_WITH_PEOPLE.filter(code=code))
    if not found or found[0][3] < timezone.now():
        raise NoSuchRoom
    people = [(int(key.partition(".")[2]), seen_at, here) for key, seen_at, here, *_ in found if key]
    seen = {number: seen_at.timestamp() for number, seen_at, _ in people}
    return _Row(seen, {number: here for number, _, here in people}, *found[0][4:])


def _ticked(room: Room, tick: Tick, now: float) -> tuple[Room, bool]:
    """Also says whether all was done. A computer that cannot think now leaves the room due."""
    with suppress(Busy):
        return apply(room, tick, now), True
    return room, False


def _think(code: str, request: HttpRequest | None, leased: bool, view: SeatView, level: Level) -> Move:
    if level is not Level.MASTER:
        return choose(view, Random(), level)
    if leased:  # a timekeeper is at it already
        raise Busy
    with queues.MASTER_MOVES.turn(request) if request else queues.MASTER_MOVES.turn_of("rooms", code):
        return choose(view, Random(), level)


def _columns(room: Room, text: str, due: float | None) -> dict[str, object]:
    times = {"due_at": _time(due), "leased_until": None, "expires_at": _time(expires_at(room))}
    return {"state": text, "over": room.over, **times}


def _time(seconds: float | None) -> datetime | None:
    """A millisecond late, so that no rounding makes a room due before its time."""
    return None if seconds is None else datetime.fromtimestamp(seconds + 0.001, UTC)


def _who_is_here(room: Room) -> dict[int, bool]:
    return {person.number: not person.away for person in room.people}


def _note_people(code: str, room: Room, filed: dict[int, bool], now: datetime) -> None:
    rows = models.Presence.objects
    if gone := filed.keys() - _who_is_here(room).keys():
        rows.filter(key__in=[key_of(code, number) for number in gone]).delete()
    for person in room.people:
        key, here = key_of(code, person.number), not person.away
        if person.number not in filed:
            seen_at = _time(person.away_since) or now
            rows.create(key=key, room_id=code, token=person.token, seen_at=seen_at, here=here)
        elif filed[person.number] != here:
            rows.filter(key=key).update(here=here)


def _remember(code: str, text: str, room: Room) -> None:
    if len(_recent) >= _MOST_REMEMBERED:
        _recent.clear()
    _recent[code] = text, room
