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
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CsrfViewMiddleware
from django.urls import reverse
from django.utils import translation
from django_htmx.middleware import HtmxMiddleware

from game.board.markup import cached
from game.rooms import store
from game.rooms.live import presence
from game.rooms.live.streams import Draw
from game.rooms.rendering import render_room
from game.visitors.request import Request
from game.visitors.sessions import VisitorMiddleware

logger = logging.getLogger(__name__)

_THREADS = 2
_READER = "durak.reader"  # in the WSGI environment: the room's code and the person's number
_path_of = cached(lambda code: reverse("rooms:room", args=[code]))


class Boards:
    """Draws for one worker's streams. An address has one board drawn at a time, as with its requests."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(_THREADS)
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
    if number == presence.STRANGER:
        return None
    with translation.override(language):
        asked = {"PATH_INFO": _path_of(code), "HTTP_HX_REQUEST": "true", "wsgi.input": io.BytesIO()}
        response = _handler(cast(Request, WSGIRequest(environ | asked | {_READER: (code, number)})))
    return response.content.decode() or None


def _board(request: HttpRequest) -> HttpResponse:
    code, number = request.META[_READER]
    snapshot, request = store.peek(code), cast(Request, request)
    # Whoever made the change has this board in their answer.
    if snapshot and snapshot.room.changed_by != number:
        # A ticket is in an address, and shows no cards without the session. That is looked up each time.
        reader = snapshot.room.person(request.visitor.pk)
        if reader and reader.number == number:
            return render_room(request, snapshot)
    return HttpResponse(status=204)


_handler = VisitorMiddleware(HtmxMiddleware(CsrfViewMiddleware(_board)))  # type: ignore[arg-type]
