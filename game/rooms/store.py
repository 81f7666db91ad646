"""Loading and saving rooms. Whoever opens one does what is overdue, and saves it by compare-and-swap."""

import logging
import re
import secrets
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from random import Random
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import F
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from game.ai import Level, choose
from game.board.notices import Refused
from game.engine.deal import new_secret
from game.engine.moves import Move
from game.engine.seat_view import SeatView
from game.rooms import history, models, serialization
from game.rooms.live import presence, pubsub
from game.rooms.state import dealing, strangers, timing
from game.rooms.state.events import Command, Tick, Visit, apply, due_at
from game.rooms.state.room import Room
from game.throttling import queues
from game.throttling.limits import Busy
from game.visitors import clock

logger = logging.getLogger(__name__)

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another
_CODE_LENGTH = 16  # 79 bits
_CODE = re.compile(f"[{_LETTERS}]{{{_CODE_LENGTH}}}")
_ATTEMPTS = 12
_BATCH = 200  # rooms deleted at once
_MOST_CACHED = 1000  # rooms of up to about 30 KB
_LONG_THOUGHT = 0.2  # seconds; a computer that takes longer must not use up the next pause or clock
# One query, so that the people's rows are those of this very version.
_WITH_PEOPLE = models.Room.objects.values_list(
    *("presence__key", "presence__seen_at", "presence__here"),
    *("state", "version", "public_version", "due_at", "leased_until", "expires_at"),
)
# Each pushed board asks this, and the ORM would add a tenth to its cost.
_STATE = "SELECT state, public_version FROM rooms_room WHERE code = %s"

_cache: dict[str, tuple[str, Room]] = {}  # by code: the text that this process saw last, and its room

# Sent with `visitor_id` and `other_id` when a stranger blocks another, as the room is saved.
blocking = Signal()


class NoSuchRoom(Exception):
    """It never was, has expired, or cannot be read."""


class Snapshot(NamedTuple):
    """A room as it stands after a request."""

    code: str
    room: Room
    public_version: int
    now: float
    refused: Refused | None = None


class _Row(NamedTuple):
    seen: dict[int, float]  # by a person's number
    here: dict[int, bool]
    text: str
    version: int
    public_version: int
    due_at: datetime | None
    leased_until: datetime | None
    expires_at: datetime


def create(room: Room) -> str:
    """Store a new room, and return its code."""
    code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
    with transaction.atomic():
        models.Room.objects.create(
            code=code,
            state=serialization.encode(room),
            queue=room.setup.queue,
            due_at=_time(due_at(room, room.active_at)),
            expires_at=_expiry(room),
        )
        presence.sync(code, room, {})
    return code


def update(code: str, commands: Sequence[Command] = (), request: HttpRequest | None = None) -> Snapshot:
    """Do what is overdue, then one visitor's commands until one is refused, then what follows at once."""
    for _ in range(_ATTEMPTS):
        if snapshot := _try_update(code, commands, request):
            return snapshot
    raise Busy


def peek(code: str) -> Snapshot | None:
    """Return a room as it is stored, with nothing done that is overdue, or None if there is none."""
    with connection.cursor() as cursor, suppress(NoSuchRoom):
        cursor.execute(_STATE, [code])
        for text, public_version in cursor.fetchall():
            return Snapshot(code, read(code, text), public_version, timezone.now().timestamp())
    return None


def catch_up(code: str) -> None:
    """Do what is overdue in a room, if there is one."""
    try:
        update(code)
    except NoSuchRoom:
        models.Room.objects.filter(code=code).update(due_at=None)
    except Busy:
        pass  # it stays due


def read(code: str, text: str) -> Room:
    """Decode a room's state. Raises NoSuchRoom, and leaves the row for whoever mends the fault."""
    cached_text, room = _cache.get(code, ("", None))
    if room and text == cached_text:
        return room
    try:
        return _remember(code, text, serialization.decode(text))
    except (ValueError, LookupError, TypeError):
        logger.error("A stored room cannot be read; its code begins with %s.", code[:4])
        raise NoSuchRoom from None


def mark_restored() -> None:
    """Make every room say that it comes from a backup, and give it a new secret for its next deal."""
    rows, now = models.Room.objects, timezone.now()
    for code in list(rows.values_list("code", flat=True)):
        with suppress(NoSuchRoom):
            room = dealing.mark_restored(read(code, rows.get(code=code).state), new_secret())
            if room.among_strangers and room.playing:  # it may have ended since, and shown all its cards
                room = strangers.call_off(room)
            rows.filter(code=code).update(state=serialization.encode(room))
    rows.update(
        version=F("version") + 1, public_version=F("public_version") + 1, due_at=now, leased_until=None
    )


def sweep(now: datetime) -> None:
    """Delete idle lobbies and old rooms."""
    expired = models.Room.objects.filter(expires_at__lt=now)
    while batch := list(expired.values_list("pk", flat=True)[:_BATCH]):
        expired.filter(pk__in=batch).only("pk").delete()


def _try_update(code: str, commands: Sequence[Command], request: HttpRequest | None) -> Snapshot | None:
    """Return None if another request or a scheduler has changed the room meanwhile."""
    row, moment = _load(code), timezone.now()
    before, now = read(code, row.text), moment.timestamp()
    if commands and (person := before.person(commands[0].visitor_id)):
        automatic = isinstance(commands[0], Visit) and not commands[0].deliberate
        if abs(now - row.seen.get(person.number, now)) >= (
            timing.SEEN_BY_ITS_PAGE if automatic else timing.SEEN_AGAIN
        ):
            models.Presence.objects.filter(key=presence.key_of(code, person.number)).update(seen_at=moment)
            row.seen[person.number] = now
    leased = request is not None and row.leased_until is not None and row.leased_until > moment
    tick = partial(
        Tick, row.seen, presence.up_since(moment).timestamp(), partial(_think, code, request, leased)
    )

    ticked, settled = _try_tick(before, tick(), now)
    steps, refused = [before, ticked], None
    try:
        for command in commands:
            steps.append(apply(steps[-1], command, now))
    except Refused as refusal:
        refused = refusal
    room = steps[-1]
    if room is not ticked:
        room, settled = _try_tick(room, tick(), now)
    if room.game and room.game.since == now and (thought := timezone.now().timestamp()) > now + _LONG_THOUGHT:
        room = replace(room, game=replace(room.game, since=thought, clock_from=thought))
    # A command may clear the table of a game that the tick before it ended, so look at every step.
    finished = [after for step, after in pairwise([*steps, room]) if after.over and not step.over]

    public_version = row.public_version
    if room is not before and room.public() != before.public():
        author = room.person(commands[0].visitor_id) if commands else None
        room, public_version = replace(room, changed_by=author.number if author else 0), public_version + 1

    text = row.text if room is before else serialization.encode(room)
    due = _time(due_at(room, now) if settled else now)
    people_changed = row.here != presence.who_is_here(room) or room.former_members != before.former_members
    blocks = room.blocks - before.blocks if room.among_strangers else set()
    if text != row.text or people_changed or (settled and due != row.due_at):
        columns = {
            "state": text,
            "over": room.over or room.called_off,
            "due_at": due,
            "expires_at": _expiry(room, row.expires_at),
        }
        if public_version != row.public_version:
            columns |= {"public_version": public_version, "published_at": timezone.now()}
        unchanged = models.Room.objects.filter(code=code, version=row.version)
        # A transaction holds SQLite's one lock while its thread waits for Python's, so a move does without.
        with transaction.atomic() if people_changed or finished or blocks else nullcontext():
            if not unchanged.update(version=row.version + 1, leased_until=None, **columns):
                return None
            if people_changed:
                presence.sync(code, room, row.here)
            for ended in finished:  # only the request that won the swap gets here, so a game is stored once
                history.save_game(code, ended)
            for visitor_id, other_id in blocks:
                blocking.send(Room, visitor_id=visitor_id, other_id=other_id)
        _remember(code, text, room)
        if public_version != row.public_version:
            pubsub.announce(code, public_version)
    return Snapshot(code, room, public_version, now, refused)


def _load(code: str) -> _Row:
    found = list(_WITH_PEOPLE.filter(code=code)) if _CODE.fullmatch(code) else []
    if not found:
        raise NoSuchRoom
    people = [(int(key.partition(".")[2]), seen_at, here) for key, seen_at, here, *_ in found if key]
    seen = {number: seen_at.timestamp() for number, seen_at, _ in people}
    row = _Row(seen, {number: here for number, _, here in people}, *found[0][3:])
    if row.expires_at < timezone.now() and row.expires_at < clock.trusted_now():
        raise NoSuchRoom
    return row


def _try_tick(room: Room, tick: Tick, now: float) -> tuple[Room, bool]:
    """Tick the room, and say whether that worked. A computer that cannot think now leaves the room due."""
    with suppress(Busy):
        return apply(room, tick, now), True
    return room, False


def _think(code: str, request: HttpRequest | None, leased: bool, view: SeatView, level: Level) -> Move:
    if level is not Level.MASTER:
        return choose(view, Random(), level)
    if leased:  # a scheduler is thinking already
        raise Busy
    with queues.MASTER_MOVES.turn(request) if request else queues.MASTER_MOVES.turn_of("rooms", code):
        return choose(view, Random(), level)


def _expiry(room: Room, stored: datetime | None = None) -> datetime:
    """Return when the room expires. A system clock that is behind does not shorten its life."""
    life = timedelta(
        seconds=timing.ROOM_KEPT if room.deals and not room.among_strangers else timing.LOBBY_KEPT
    )
    expiry = datetime.fromtimestamp(room.active_at, UTC) + life
    return expiry if stored and expiry >= stored else clock.latest_now() + life


def _time(seconds: float | None) -> datetime | None:
    """Convert a due time, a millisecond late, so that no rounding makes a room due too early."""
    return None if seconds is None else datetime.fromtimestamp(seconds + 0.001, UTC)


def _remember(code: str, text: str, room: Room) -> Room:
    if len(_cache) >= _MOST_CACHED:
        _cache.clear()
    _cache[code] = text, room
    return room
