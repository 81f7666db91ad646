"""Streams of server-sent events, which tell a browser its room's public version, and may bring its own board.

They live on the server's event loop, beside Django and not in it, so an open one holds no thread.

The page listens to `/room-events/TICKET`. With `?boards=LANGUAGE` and the session of the ticket's owner, an
event `board` comes before the version: their own board, as a JSON string. Whoever made the change has it in
their answer instead, and a page that is still behind fetches it. A stream is renewed after LIFE_SECONDS, and
over HTTP/1.1 only one tab has it.
"""

import asyncio
import zlib
from collections import Counter, deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from game.rooms.live.presence import STRANGER, reader_of, room_of

PREFIX = "/room-events/"
MOST_FOR_A_READER, MOST_FROM_AN_ADDRESS, MOST_IN_ALL = 4, 128, 3000  # in one worker; past them a page polls
PING_SECONDS = 12
# A phone that has lost its network closes nothing, so only opening a stream counts as presence.
LIFE_SECONDS = 24
GONE = -1  # no board has this version, so the page asks, and is told that its room is gone

Message = dict[str, Any]
Send = Callable[[Message], Awaitable[None]]
Draw = Callable[[], Awaitable[str | None]]
_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
_STREAM_HEADERS = [*_HEADERS, (b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]


@dataclass
class _Channel:
    """The streams of one room, each as the event that wakes it."""

    version: int | None = None  # until it is looked up
    streams: set[asyncio.Event] = field(default_factory=set)


class Streams:
    """One worker's open streams. Other threads may call only `rooms` and `take_opened`."""

    def __init__(self) -> None:
        self._channels: dict[str, _Channel] = {}
        self._by_ticket, self._by_address = Counter[str](), Counter[str]()
        self._open, self._closing = 0, False
        self._opened = deque[str]()

    def rooms(self, only_new: bool = False) -> list[str]:
        channels = self._channels.copy()
        return [code for code, channel in channels.items() if not only_new or channel.version is None]

    def take_opened(self) -> list[str]:
        """Return the tickets that have opened a stream since the last call."""
        return [self._opened.popleft() for _ in range(len(self._opened))]

    def publish(self, versions: dict[str, int]) -> None:
        """Wake the streams of these rooms. News from several nodes may come out of order."""
        for code, version in versions.items():
            if not (channel := self._channels.get(code)):
                continue
            if channel.version is None or version > channel.version or version == GONE:
                channel.version = version
                for stream in channel.streams:
                    stream.set()

    def close(self) -> None:
        """End every stream, and each later one at once, so that a stop waits for none."""
        self._closing = True
        for channel in self._channels.values():
            for stream in channel.streams:
                stream.set()

    async def serve(
        self,
        ticket: str,
        address: str,
        receive: Callable[[], Awaitable[Message]],
        send: Send,
        draw: Draw | None = None,
    ) -> None:
        if (code := room_of(ticket)) is None:
            return await _refuse(send, 404, "There is no such stream.")
        if cause := self._limit_reached(ticket, address):
            return await _refuse(send, 429, f"Too many open streams {cause}; poll the room's page instead.")
        channel, woken = self._channels.setdefault(code, _Channel()), asyncio.Event()
        channel.streams.add(woken)
        self._count(ticket, address, 1)
        self._opened.append(ticket)
        hangup = asyncio.create_task(_hangup(receive))
        hangup.add_done_callback(lambda _: woken.set())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
            await self._relay(channel, woken, hangup, send, draw)
        finally:
            hangup.cancel()
            self._count(ticket, address, -1)
            channel.streams.remove(woken)
            if not channel.streams:
                del self._channels[code]
        return None

    async def _relay(
        self,
        channel: _Channel,
        woken: asyncio.Event,
        hangup: asyncio.Task[None],
        send: Send,
        draw: Draw | None,
    ) -> None:
        loop = asyncio.get_running_loop()
        told, end = None, int(loop.time()) + LIFE_SECONDS
        while not hangup.done():
            woken.clear()
            if self._closing or loop.time() > end - 0.5:
                last = b"" if self._closing else b"event: renew\ndata:\n\n"
                return await send({"type": "http.response.body", "body": last})
            text = "event: ping\ndata:\n\n" if channel.version == told else f"data: {channel.version}\n\n"
            changed, told = told not in (None, channel.version), channel.version
            if changed and draw and (board := await draw()):
                text = f"event: board\ndata: {msgspec.json.encode(board).decode()}\n\n{text}"
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})
            # Waking costs more than a ping, so those of one second go together.
            alarm = loop.call_at(min(int(loop.time()) + PING_SECONDS, end), woken.set)
            await woken.wait()
            alarm.cancel()
        return None

    def _limit_reached(self, ticket: str, address: str) -> str | None:
        if self._by_ticket[ticket] >= MOST_FOR_A_READER and reader_of(ticket)[1] != STRANGER:  # who share one
            return "of this reader"
        if self._by_address[address] >= MOST_FROM_AN_ADDRESS:
            return "from this address"
        return "on this server" if self._open >= MOST_IN_ALL else None

    def _count(self, ticket: str, address: str, change: int) -> None:
        self._open += change
        for counts, key in (self._by_ticket, ticket), (self._by_address, address):
            counts[key] += change
            if not counts[key]:
                del counts[key]


def gzipped(send: Send) -> Send:
    """Compress a response so that each event can be read as it comes. Its small window takes about 50 KB."""
    packer = zlib.compressobj(level=3, wbits=16 + 13, memLevel=5)

    async def send_packed(message: Message) -> None:
        if message["type"] == "http.response.start":
            return await send(message | {"headers": [*message["headers"], (b"content-encoding", b"gzip")]})
        flush = zlib.Z_SYNC_FLUSH if message.get("more_body") else zlib.Z_FINISH
        return await send(message | {"body": packer.compress(message["body"]) + packer.flush(flush)})

    return send_packed


async def _hangup(receive: Callable[[], Awaitable[Message]]) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _refuse(send: Send, status: int, text: str) -> None:
    headers = [*_HEADERS, (b"content-type", b"text/plain")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
