"""What one worker serves: the rooms' streams on its event loop, and all else through Django in threads."""

import asyncio
import signal
import threading
from contextlib import suppress
from functools import partial
from types import FrameType
from wsgiref.types import WSGIApplication

from django.db import Error, connection
from django.utils import timezone

from durak_site.hosting.bridge import Bridge, Message, Receive, Send, environ_of
from durak_site.hosting.housekeeping import repeat
from durak_site.middleware import resolve_proxies
from game.rooms.live import heartbeat
from game.rooms.live.poller import Poller
from game.rooms.live.streams import PREFIX, Streams
from game.rooms.live.timekeeper import Timekeeper
from game.throttling.admission import THREADS
from game.throttling.limits import network_of


class Worker:
    """An ASGI application."""

    def __init__(self, django: WSGIApplication) -> None:
        self._django, self._streams = Bridge(django, THREADS), Streams()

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
            await self._streams.serve(ticket, address, receive, send)
        else:
            await self._django(environ_of(scope), receive, send)

    def _start(self) -> None:
        soon = asyncio.get_running_loop().call_soon_threadsafe
        lookout = Poller(self._streams, lambda numbers: soon(self._streams.show, numbers))
        for chore in lookout.look, Timekeeper().go_round:
            threading.Thread(target=repeat, args=(chore,), daemon=True).start()

        # ASGI tells of a stop only after the last response has ended, which a stream would not.
        def stop(servers_own: object, number: int, frame: FrameType | None) -> None:
            soon(self._streams.close)
            if callable(servers_own):
                servers_own(number, frame)

        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, partial(stop, signal.getsignal(number)))


def _note_restart() -> None:
    with suppress(Error):  # the heartbeat will show that outage by itself
        heartbeat.restarted(timezone.now())
    connection.close()
