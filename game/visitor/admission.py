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

from game.visitor.limits import address_of
from game.visitor.pages import BOARDS

MOST_RUNNING = 16  # in a worker, from all addresses
MOST_FROM_AN_ADDRESS = 128  # running or waiting
THREADS = 2 * MOST_FROM_AN_ADDRESS  # that a worker needs, for the others to find one free
LONGEST_TURN = 0.5  # seconds; then the next goes ahead, and does not wait for a slow client or database
_SECONDS_OF_COMPANY = 30  # for which a worker counts as shared, after a request from another address
_TURN = "durak.turn"  # its key in the WSGI environment


class _Turn:
    """One request's time to run."""

    def __init__(self, line: "_Line") -> None:
        self.line, self.over, self._once = line, threading.Event(), threading.Lock()

    def end(self) -> None:
        """The request calls this, and so does the next in line when it has waited enough."""
        if self._once.acquire(blocking=False):
            self.line.running.release()
            self.over.set()


class _Line:
    """Requests that run one after another."""

    def __init__(self, running: threading.Semaphore) -> None:
        self.running, self._front = running, threading.Lock()
        self._current: _Turn | None = None

    def wait_for_turn(self) -> _Turn:
        with self._front:
            if self._current and not self._current.over.wait(LONGEST_TURN):
                self._current.end()
            self.running.acquire()
            self._current = _Turn(self)
            return self._current


@dataclass
class _Address:
    requests: int = 0
    lines: dict[str, _Line] = field(default_factory=dict)


class Admission:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self._lock, self._running = threading.Lock(), threading.Semaphore(MOST_RUNNING)
        self._addresses: defaultdict[str, _Address] = defaultdict(_Address)
        self._latest: str | None = None
        self._shared_until = 0.0

    def __call__(self, request: HttpRequest) -> HttpResponse:
        address = address_of(request)
        line = self._join(address, _kind(request.path))
        if line is None:
            return _refusal(request)
        request.META[_TURN] = line.wait_for_turn()
        try:
            return self.get_response(request)
        finally:
            request.META.pop(_TURN).end()
            self._leave(address)

    def _join(self, address: str, kind: str) -> _Line | None:
        """An address that has the worker to itself is never refused: it may be a proxy that all come by."""
        with self._lock:
            if self._latest not in (None, address):
                self._shared_until = time.monotonic() + _SECONDS_OF_COMPANY
            self._latest, own = address, self._addresses[address]
            if own.requests >= MOST_FROM_AN_ADDRESS and time.monotonic() < self._shared_until:
                return None
            own.requests += 1
            return own.lines.setdefault(kind, _Line(self._running))

    def _leave(self, address: str) -> None:
        with self._lock:
            self._addresses[address].requests -= 1
            if not self._addresses[address].requests:
                del self._addresses[address]


@contextmanager
def stepping_aside(request: HttpRequest) -> Iterator[None]:
    """For a long wait: the address's other requests go on, and a pooled connection goes back to its pool."""
    turn: _Turn = request.META[_TURN]
    turn.end()
    _release_connection()
    try:
        yield
    finally:
        _release_connection()
        request.META[_TURN] = turn.line.wait_for_turn()


def _release_connection() -> None:
    if not connection.in_atomic_block:
        close_old_connections()


def _kind(path: str) -> str:
    """An address has three lines, so that a classmate's move or stylesheet never waits behind pages."""
    if path.startswith(settings.STATIC_URL):
        return "files"
    return "boards" if path.removeprefix("/en/").strip("/") in ("", *BOARDS) else "pages"


def _refusal(request: HttpRequest) -> HttpResponse:
    """Plain text, since a flood must cost nothing to turn away. A browser reloads it by itself."""
    with translation.override(translation.get_language_from_path(request.path) or settings.LANGUAGE_CODE):
        text = translation.gettext("Too many requests from your network")
    headers = {"Retry-After": "5", "Refresh": "5", "Cache-Control": "no-store"}
    return HttpResponse(text, "text/plain; charset=utf-8", 429, headers=headers)
