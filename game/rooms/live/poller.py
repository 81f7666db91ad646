"""Polling the database for a worker's streams: which boards have changed, and who is still listening."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from game.rooms.live.presence import note_present
from game.rooms.live.pubsub import Subscriber
from game.rooms.live.streams import GONE, Streams
from game.rooms.models import Room

SECONDS_BETWEEN_POLLS, WHEN_CALM = 0.08, 0.25
_BETWEEN_FULL_POLLS, _BETWEEN_NOTES = 15, 5  # seconds
_CALM_AFTER = timedelta(seconds=10)  # with no change in any room
_OVERLAP = timedelta(seconds=1)  # for a write that was slow to commit, or a node whose clock is behind
_VERSIONS = Room.objects.values_list("code", "public_version")


def _changed_since(moment: datetime) -> dict[str, int]:
    """Return the public versions by code. It runs twelve times a second, so it does without the ORM."""
    with connection.cursor() as cursor:
        since = Room._meta.get_field("published_at").get_db_prep_value(moment, connection)
        cursor.execute("SELECT code, public_version FROM rooms_room WHERE published_at >= %s", [since])
        return dict(cursor.fetchall())


class Poller:
    """A poll is one query for the rooms changed lately. A full one, now and then, finds what it missed.

    While the subscriber is working, that query is left out.
    """

    def __init__(
        self, streams: Streams, publish: Callable[[dict[str, int]], object], subscriber: Subscriber
    ) -> None:
        self._streams, self._publish, self._subscriber = streams, publish, subscriber
        self._polled_at, self._next_full = timezone.now(), 0.0
        self._next_note, self._polling = 0.0, True
        self._changed_at = self._polled_at

    def poll(self) -> float:
        """Publish what has changed, and return the seconds until the next poll."""
        now, polling = timezone.now(), not self._subscriber.working
        if polling and not self._polling:  # news may have been lost before the silence was noticed
            self._next_full, self._changed_at = 0.0, now
        self._polling, full = polling, time.monotonic() >= self._next_full
        subscribed = self._subscriber.take_subscribed()
        if self._streams.rooms():
            versions = _changed_since(self._polled_at - _OVERLAP) if polling else {}
            if versions:
                self._changed_at = now
            if codes := {*subscribed, *self._streams.rooms(only_new=not full)}:
                versions |= dict.fromkeys(codes, GONE)
                versions |= dict(_VERSIONS.filter(code__in=codes))
            if versions:
                self._publish(versions)
        self._polled_at = now
        if full:
            self._next_full = time.monotonic() + _BETWEEN_FULL_POLLS
        if time.monotonic() >= self._next_note:
            self._next_note = time.monotonic() + _BETWEEN_NOTES
            note_present(self._streams.take_opened())
        return WHEN_CALM if now - self._changed_at > _CALM_AFTER else SECONDS_BETWEEN_POLLS
