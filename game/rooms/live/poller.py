"""What a worker's streams need of the database: whose board has changed, and a word that readers are here."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from game.rooms.live.presence import note_present
from game.rooms.live.streams import PING_SECONDS, Streams
from game.rooms.models import Room

SECONDS_BETWEEN_LOOKS, WHEN_CALM = 0.08, 0.25
_CALM_AFTER = timedelta(seconds=10)  # with no change in any room
_OVERLAP = timedelta(seconds=1)  # for a write that was slow to commit, or a node whose clock is behind
_NUMBERS = Room.objects.values_list("code", "shown")
_GONE = -1  # no board has this number, so the page asks, and is told that its room is gone


class Poller:
    """A look is one query for the rooms changed lately. A full one, now and then, finds what it missed."""

    def __init__(self, streams: Streams, show: Callable[[dict[str, int]], object]) -> None:
        self._streams, self._show = streams, show
        self._looked, self._next_full = timezone.now(), 0.0
        self._stirred = self._looked

    def look(self) -> float:
        """Returns the seconds until the next look."""
        now, full = timezone.now(), time.monotonic() >= self._next_full
        if self._streams.rooms():
            if numbers := dict(_NUMBERS.filter(shown_at__gte=self._looked - _OVERLAP)):
                self._stirred = now
            if codes := self._streams.rooms(only_new=not full):
                numbers |= dict.fromkeys(codes, _GONE)
                numbers |= dict(_NUMBERS.filter(code__in=codes))
            if numbers:
                self._show(numbers)
        self._looked = now
        if full:
            self._next_full = time.monotonic() + PING_SECONDS
            note_present(self._streams.tickets())
        return WHEN_CALM if now - self._stirred > _CALM_AFTER else SECONDS_BETWEEN_LOOKS
