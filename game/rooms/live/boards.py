"""Drawing a reader's board for their stream, which spares their page a request for each change."""

import asyncio
import io
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple, cast
from urllib.parse import parse_qsl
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

_ADDRESSES_IN_A_BATCH, _BOARDS_IN_A_TURN = 8, 3
_attach_visitor = VisitorMiddleware(lambda request: HttpResponse())
_path_of = cached(lambda code: reverse("rooms:room", args=[code]))


class _Order(NamedTuple):
    """A board that a stream is waiting for."""

    environ: WSGIEnvironment
    ticket: str
    language: str
    board: asyncio.Future[str | None]


class Boards:
    """Draws for one worker's streams, in batches, which saves changes of thread and reads of a room."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)  # more would only fight over Python's lock
        self._orders: dict[str, list[_Order]] = {}  # by address, in the order of their turns
        self._drawing: asyncio.Task[None] | None = None

    def for_stream(self, environ: WSGIEnvironment, ticket: str, address: str) -> Draw | None:
        """Return what draws this stream's boards, if it asks for them with `?boards=LANGUAGE`."""
        language = dict(parse_qsl(environ["QUERY_STRING"])).get("boards", "")
        if language not in dict(settings.LANGUAGES):
            return None

        def order() -> asyncio.Future[str | None]:
            board = asyncio.get_running_loop().create_future()
            self._orders.setdefault(address, []).append(_Order(environ, ticket, language, board))
            if self._drawing is None or self._drawing.done():
                self._drawing = asyncio.create_task(self._draw_all())
            return board

        return order

    async def _draw_all(self) -> None:
        while batch := self._next_batch():
            boards = await asyncio.get_running_loop().run_in_executor(self._thread, _draw_batch, batch)
            for order, board in zip(batch, boards, strict=True):
                if not order.board.cancelled():
                    order.board.set_result(board)

    def _next_batch(self) -> list[_Order]:
        """Take a few orders from each address in turn, so that one with many streams slows only itself."""
        batch: list[_Order] = []
        for address in list(islice(self._orders, _ADDRESSES_IN_A_BATCH)):
            orders = self._orders.pop(address)
            batch += orders[:_BOARDS_IN_A_TURN]
            if rest := orders[_BOARDS_IN_A_TURN:]:
                self._orders[address] = rest
        return batch


def _draw_batch(orders: list[_Order]) -> list[str | None]:
    peek = cache(store.peek)

    def draw_safely(order: _Order) -> str | None:
        try:
            return draw(order.environ, order.ticket, order.language, peek)
        except (Error, DisallowedHost):
            pass  # the page asks instead, and is told why
        except Exception:
            logger.exception("A stream goes without its board")
        return None

    boards = [draw_safely(order) for order in orders]
    with suppress(Error):  # or the streams would wait for ever
        close_old_connections()
    return boards


def draw(
    environ: WSGIEnvironment,
    ticket: str,
    language: str,
    peek: Callable[[str], store.Snapshot | None] = store.peek,
) -> str | None:
    """Return the board that a stream's browser would get by asking, or None if it is not to be sent."""
    code, number = presence.reader_of(ticket)
    snapshot = None if number == presence.STRANGER else peek(code)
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
