"""The middleware that keeps one address from taking a whole worker, whatever route it asks for.

Python runs one thread at a time, so an address with fifty requests running would get fifty shares of the
processor. Here they wait in line and run one by one. A waiting request costs only a sleeping thread.
"""

import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.conf import settings
from django.db import close_old_connections, connection
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from game.engine.variants import VARIANTS
from game.throttling.limits import address_of

BOARDS = (*VARIANTS, "table", "daily", "practice")  # the names of their routes
# A move never waits behind pages. Each kind of request has its own lines: one for each address, which runs
# one request at a time, and the worker's, which runs this many. More would only fight over Python's lock.
RUNNING = {"boards": 2, "pages": 2, "files": 2}
MOST_FROM_AN_ADDRESS = 128  # running or waiting
THREADS = 2 * MOST_FROM_AN_ADDRESS  # that a worker needs, for the others to find one free
LONGEST_TURN = 0.5  # seconds; then the next goes ahead, and does not wait for a slow client or database
_SPEEDUP = {"boards": 5}  # divides LONGEST_TURN in the worker's line, to keep boards moving in an outage
_SECONDS_SHARED = 30  # for which a worker counts as shared, after a request from another address
_LINE = "durak.line"  # its key in the WSGI environment


class _Line:
    """Lets so many requests run at once, in the order of their coming. It may lead into another line."""

    def __init__(self, places: int, next_line: "_Line | None" = None, speedup: int = 1) -> None:
        self.places, self.next_line, self.speedup = places, next_line, speedup
        self._front, self._changed = threading.Lock(), threading.Condition()
        self._deadlines: dict[HttpRequest, float] = {}  # of those running, the earliest first

    def enter(self, request: HttpRequest) -> None:
        with self._front:
            with self._changed:
                while len(self._deadlines) >= self.places:
                    oldest, deadline = next(iter(self._deadlines.items()))
                    if not self._changed.wait(deadline - time.monotonic()):
                        self.leave(oldest)
            if self.next_line:
                self.next_line.enter(request)
            with self._changed:
                self._deadlines[request] = time.monotonic() + LONGEST_TURN / self.speedup

    def leave(self, request: HttpRequest) -> None:
        if self.next_line:
            self.next_line.leave(request)
        with self._changed:
            self._deadlines.pop(request, None)
            self._changed.notify()


@dataclass
class _Address:
    requests: int = 0
    lines: dict[str, _Line] = field(default_factory=dict)


class Admission:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._lock = threading.Lock()
        self._lines = {kind: _Line(places, speedup=_SPEEDUP.get(kind, 1)) for kind, places in RUNNING.items()}
        self._addresses: defaultdict[str, _Address] = defaultdict(_Address)
        self._latest: str | None = None
        self._shared_until = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = address_of(request)
        line = self._join(address, _kind(request.path))
        if line is None:
            return _refusal(request)
        request.META[_LINE] = line
        try:
            line.enter(request)
            return self.get_response(request)
        finally:
            line.leave(request)
            self._leave(address)

    def _join(self, address: str, kind: str) -> _Line | None:
        """Return the address's line, or None if it is full. A lone address may be a proxy, and has no cap."""
        with self._lock:
            if self._latest not in (None, address):
                self._shared_until = time.monotonic() + _SECONDS_SHARED
            self._latest, own = address, self._addresses[address]
            if own.requests >= MOST_FROM_AN_ADDRESS and time.monotonic() < self._shared_until:
                return None
            own.requests += 1
            return own.lines.setdefault(kind, _Line(1, next_line=self._lines[kind]))

    def _leave(self, address: str) -> None:
        with self._lock:
            self._addresses[address].requests -= 1
            if not self._addresses[address].requests:
                del self._addresses[address]


@contextmanager
def stepping_aside(request: HttpRequest) -> Iterator[None]:
    """Give up the request's place in line and its pooled connection, for the length of a long wait."""
    line: _Line = request.META[_LINE]
    line.leave(request)
    _release_connection()
    try:
        yield
    finally:
        _release_connection()
        line.enter(request)


def _release_connection() -> None:
    if not connection.in_atomic_block:
        close_old_connections()


def _kind(path: str) -> str:
    if path.startswith(settings.STATIC_URL):
        return "files"
    route = path.removeprefix("/en/").strip("/")
    in_room = route.startswith("room/") and route.count("/") == 1
    return "boards" if in_room or route in ("", "people", *BOARDS) else "pages"


def _refusal(request: HttpRequest) -> HttpResponse:
    """Return a 429 in plain text, so that a flood is cheap to refuse. A browser reloads it by itself."""
    with translation.override(translation.get_language_from_path(request.path) or settings.LANGUAGE_CODE):
        text = translation.gettext("Too many requests from your network")
    headers = {"Retry-After": "5", "Refresh": "5", "Cache-Control": "no-store"}
    return HttpResponse(text, "text/plain; charset=utf-8", 429, headers=headers)
