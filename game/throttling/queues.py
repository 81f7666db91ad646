"""The queues for heavy thinking, shared evenly between addresses, and between the visitors at each."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.http import HttpRequest

from game.throttling.admission import stepping_aside
from game.throttling.limits import Busy, address_of

Ticket = threading.Event  # set when its turn has come
MOST_FROM_A_VISITOR = 4


class FairQueue:
    """One request of this process thinks at a time. The turns go round-robin."""

    def __init__(self, places: int, timeout: float) -> None:
        self.places, self.timeout = places, timeout  # in seconds
        self._lock = threading.Lock()
        # By address, then by visitor, each in the order of their turns. The very first ticket is thinking.
        self._tickets: dict[str, dict[str, list[Ticket]]] = {}

    def __len__(self) -> int:
        return sum(map(self._held_by, list(self._tickets)))

    @contextmanager
    def turn(self, request: HttpRequest) -> Iterator[None]:
        """Wait for the request's turn. Raises Busy if the queue is full, or the wait is too long."""
        # A forged cookie wins nothing but more of its own address's share.
        visitor = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        with stepping_aside(request), self.turn_of(address_of(request), visitor):
            yield

    @contextmanager
    def turn_of(self, address: str, visitor: str) -> Iterator[None]:
        ticket = self._join(address, visitor)
        try:
            if not ticket.wait(self.timeout):
                raise Busy
            yield
        finally:
            self._leave(address, visitor, ticket)

    def _join(self, address: str, visitor: str) -> Ticket:
        with self._lock:
            own = self._tickets.get(address, {}).get(visitor, [])
            # An address gets no more places than it leaves free: the first a half, the second a quarter…
            if len(own) >= MOST_FROM_A_VISITOR or self._held_by(address) >= self.places - len(self):
                raise Busy
            ticket = Ticket()
            self._tickets.setdefault(address, {})[visitor] = [*own, ticket]
            self._wake_first()
            return ticket

    def _leave(self, address: str, visitor: str, ticket: Ticket) -> None:
        with self._lock:
            visitors = self._tickets[address]
            visitors[visitor].remove(ticket)
            if ticket.is_set():  # both go to the back
                visitors[visitor] = visitors.pop(visitor)
                self._tickets[address] = self._tickets.pop(address)
            if not visitors[visitor]:
                del visitors[visitor]
            if not visitors:
                del self._tickets[address]
            self._wake_first()

    def _held_by(self, address: str) -> int:
        return sum(map(len, list(self._tickets.get(address, {}).values())))

    def _wake_first(self) -> None:
        if self._tickets:
            visitors = next(iter(self._tickets.values()))
            next(iter(visitors.values()))[0].set()


# The board gives up on an answer after ten seconds.
MASTER_MOVES = FairQueue(places=64, timeout=8)
ANALYSIS = FairQueue(places=64, timeout=8)  # hints and reviews
