"""Serving a WSGI application from an ASGI server, with one hop to a thread for each request.

Django's own ASGI handler hops at every middleware, and would double the cost of a move.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class _Body(io.RawIOBase):
    """A long body, read from a thread only as far as the application asks."""

    def __init__(self, receive: Receive) -> None:
        self._receive, self._loop = receive, asyncio.get_running_loop()
        self._chunk, self._more = io.BytesIO(), True

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (size := self._chunk.readinto(buffer)) and self._more:
            message = asyncio.run_coroutine_threadsafe(self._next(), self._loop).result()
            self._chunk, self._more = io.BytesIO(message.get("body", b"")), message.get("more_body", False)
        return size

    async def _next(self) -> Message:
        return await self._receive()  # which must be called on the loop, and need not give a coroutine


def environ_of(scope: Message) -> WSGIEnvironment:
    """Translate an ASGI scope into a WSGI environment, without the body."""
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        if b"_" in name:  # it could pass for a header that a proxy has written
            continue
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        key = key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"
        environ[key] = f"{environ[key]}{';' if name == b'cookie' else ','}{text}" if key in environ else text
    return environ


class Bridge:
    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self._application, self._threads = application, ThreadPoolExecutor(threads)

    async def __call__(self, environ: WSGIEnvironment, receive: Receive, send: Send) -> None:
        length, body = environ.get("CONTENT_LENGTH", ""), bytearray()
        size = int(length) if length.isdecimal() else 0
        while len(body) < size <= settings.BODY_LIMIT:  # here, so that a slow sender holds no thread
            message = await receive()
            body += message.get("body", b"")
            if len(body) < size and not message.get("more_body"):
                return  # half a form could mean another move
        environ["wsgi.input"] = io.BytesIO(body) if len(body) == size else io.BufferedReader(_Body(receive))
        head, content = await asyncio.get_running_loop().run_in_executor(self._threads, self._answer, environ)
        await send(head)
        await send({"type": "http.response.body", "body": content})

    def _answer(self, environ: WSGIEnvironment) -> tuple[Message, bytes]:
        head: Message = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            head["status"] = int(status[:3])
            head["headers"] = [(name.encode(), value.strip().encode("latin-1")) for name, value in headers]

        try:
            response: Any = self._application(environ, start_response)
        except (ValueError, TypeError, LookupError, TooManyFieldsSent):
            # Django parses Content-Type before its error handling begins. `plain_charsets` refuses this one.
            response = self._application(
                environ | {"CONTENT_TYPE": "text/plain; charset=bad"}, start_response
            )
        try:
            return head, b"".join(response)
        finally:
            response.close()
