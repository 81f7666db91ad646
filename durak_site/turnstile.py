"""Requests in single file.

Python runs one thread at a time anyway. Threads that keep taking the GIL from each other finish later, all
of them, and one may meanwhile hold the database's write lock.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock


class Turnstile:
    """Lets a request in once the one before it is done, or has had `patience` seconds.

    One that takes longer is thinking or waiting for the database, and needs no GIL for that.
    """

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._entrance = Lock()
        self._previous = Event()
        self._previous.set()

    @contextmanager
    def turn(self) -> Iterator[None]:
        with self._entrance:
            self._previous.wait(self._patience)
            self._previous = done = Event()
        try:
            yield
        finally:
            done.set()
