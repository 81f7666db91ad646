"""Drawing a reader's board for their stream, which spares their page a request for each change."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import cast
from urllib.parse import parse_qsl
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.core.handlers.wsgi import WSGIRequest
from django.db import Error, close_old_connections
from django.http import HttpResponse
from django.urls import reverse
from django.utils import translation

from game.board.markup import cached
from game.rooms import store
from game.rooms.live import presence
from game.rooms.live.streams import Draw
from game.rooms.rendering import render_for_stream
from game.visitors.request import Request
from game.visitors.sessions import VisitorMiddleware

logger = logging.getLogger(__name__)

_attach_visitor = VisitorMiddleware(lambda request: HttpResponse())
_path_of = cached(lambda code: reverse("rooms:room", args=[code]))


class Boards:
    """Draws for one worker's streams. An address has one board drawn at a time, as with its requests."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(1)  # more would only fight over Python's lock
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    def for_stream(self, environ: WSGIEnvironment, ticket: str, address: str) -> Draw | None:
        """Return what draws this stream's boards, if it asks for them with `?boards=LANGUAGE`."""
        language = dict(parse_qsl(environ["QUERY_STRING"])).get("boards", "")
        if language not in dict(settings.LANGUAGES):
            return None
        turn = self._turns.setdefault(address, asyncio.Lock())

        def work() -> str | None:
            try:
                return draw(environ, ticket, language)
            except (Error, DisallowedHost):
                pass  # the page asks instead, and is told why
            except Exception:
                logger.exception("A stream goes without its board")
            finally:
                close_old_connections()
            return None

        async def in_turn() -> str | None:
            async with turn:
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)

        return in_turn


def draw(environ: WSGIEnvironment, ticket: str, language: str) -> str | None:
    """Return the board that a stream's browser would get by asking, or None if it is not to be sent."""
    code, number = presence.reader_of(ticket)
    snapshot = None if number == presence.STRANGER else store.peek(code)
    if snapshot is None or snapshot.room.changed_by == number:  # who has this board in their answer
        return None
    if snapshot.room.called_off:  # the page has to ask, and is told so
        return None
    with translation.override(language):
        request = cast(
            Request, WSGIRequest(environ | {"PATH_INFO": _path_of(code), "wsgi.input": io.BytesIO()})
        )
        # A ticket travels in an address, so it shows no cards without the session, looked up each time.
        _attach_visitor(request)
        reader = snapshot.room.person(request.visitor.pk)
        return render_for_stream(request, snapshot) if reader and reader.number == number else None
