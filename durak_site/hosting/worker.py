"""What one worker serves: the rooms' streams on its event loop, and all else through Django in threads."""

import asyncio
import logging
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType
from typing import NoReturn
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.db import Error, close_old_connections, connection
from django.db.backends.signals import connection_created

from durak_site.hosting.bridge import Bridge, Message, Receive, Send, environ_of
from durak_site.hosting.database import limit_lock_waits
from durak_site.hosting.housekeeping import sweep
from durak_site.middleware import resolve_proxies
from game.rooms.live import presence
from game.rooms.live.boards import Boards
from game.rooms.live.poller import Poller
from game.rooms.live.pubsub import Subscriber
from game.rooms.live.scheduler import Scheduler
from game.rooms.live.streams import PREFIX, Streams, gzipped
from game.throttling.admission import THREADS
from game.throttling.limits import network_of

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 10 * 60


class Worker:
    """An ASGI application."""

    def __init__(self, django: WSGIApplication) -> None:
        self._django, self._streams, self._boards = Bridge(django, THREADS), Streams(), Boards()
        connection_created.connect(limit_lock_waits)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await receive()
            await asyncio.to_thread(_note_restart)
            self._start()
            await send({"type": "lifespan.startup.complete"})
            await receive()
            await send({"type": "lifespan.shutdown.complete"})
        elif scope["method"] == "GET" and scope["path"].startswith(PREFIX):
            resolve_proxies(environ := environ_of(scope))
            ticket, address = scope["path"].removeprefix(PREFIX), network_of(environ["REMOTE_ADDR"])
            draw = self._boards.for_stream(environ, ticket, address)
            if draw and "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
                send = gzipped(send)
            await self._streams.serve(ticket, address, receive, send, draw)
        else:
            await self._django(environ_of(scope), receive, send)

    def _start(self) -> None:
        soon = asyncio.get_running_loop().call_soon_threadsafe

        def publish(versions: dict[str, int]) -> None:
            soon(self._streams.publish, versions)

        subscriber = Subscriber(self._streams.rooms, publish)
        tasks = [Poller(self._streams, publish, subscriber).poll, Scheduler().run_due, _sweep]
        if settings.REDIS_URL:
            tasks.append(subscriber.listen)
        for task in tasks:
            threading.Thread(target=_repeat, args=(task,), daemon=True).start()

        # ASGI's shutdown event comes only after the last response has ended, and a stream never ends.
        def stop(previous: object, number: int, frame: FrameType | None) -> None:
            soon(self._streams.close)
            if callable(previous):
                previous(number, frame)

        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, partial(stop, signal.getsignal(number)))


def _repeat(task: Callable[[], float]) -> NoReturn:
    """Run a task for ever. It returns the seconds until its next run. A run of failures is logged once."""
    failing = False
    while True:
        try:
            pause, failing = task(), False
        except Exception:
            if not failing:
                logger.warning("%s failed, and will be tried again", task.__qualname__, exc_info=True)
            pause, failing = 1, True
        close_old_connections()
        time.sleep(pause)


def _sweep() -> float:
    sweep()
    return _SECONDS_BETWEEN_SWEEPS


def _note_restart() -> None:
    with suppress(Error):  # the heartbeat will show that outage by itself
        presence.note_restart()
    connection.close()
