"""The measures of rooms. Each room's people come from an address of their own, as a proxy reports it."""

import asyncio
import json
import re
import time
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path

from game.engine.variants import AS_USUAL
from game.rooms.live.streams import LIFE_SECONDS
from tests.benchmarks.load.client import Client, Log, common_log
from tests.benchmarks.load.measures import Row, costs, cpu, ratio
from tests.benchmarks.load.population import populate
from tests.site.friends import InRoom

EVERY = 3  # seconds between the moves in a room
_addresses = (f"10.0.{number // 256}.{number % 256}" for number in count())


class Guest(InRoom, Client):
    """Does as the page's script does: listens, and fetches a new board unless the stream brings it.

    The page of release 1 asks for no boards. Its server ignores the query, and its boards have no outcomes.
    """

    def __init__(self, server, session_key, address, seed):
        super().__init__(server, session_key, seed)
        self.address, self.busy, self.listening = address, asyncio.Lock(), asyncio.Event()
        self.awaited, self.delays = [], Log()

    def __setattr__(self, name, value):
        super().__setattr__(name, value)
        if name == "html":
            self.shown_at = time.monotonic()

    def headers(self, posting):
        return super().headers(posting) | {"X-Forwarded-For": self.address}

    async def send(self, do, **fields):
        async with self.busy:
            await self.request(self.path, self.form(do) | fields)
        self.note_news()

    async def move(self):
        """A card and, if that only begins a move, the shortest way to finish it."""
        press, outcomes = self.choose(), self.find(r'<template id="outcomes">(.*)</template>')
        if not outcomes:
            await self.send(press)
            while self.state == "visitor" and re.search(r'data-laying|class="[^"]* raised', self.html):
                await self.send(finishing(self.enabled))
            return
        outcomes, position = json.loads(outcomes), self.position
        left = int(self.find(r'data-ms="(\d+)"') or 10**6) / 1000 - (time.monotonic() - self.shown_at)
        name = outcomes["start"]
        while isinstance(after := outcomes["choices"][name]["leads"].get(press), str):
            name = after
            if left <= 5:  # the page tells of half a move when the count is short
                await self.send("begin", position=position, **fields_of(name))
            state = outcomes["choices"][name]
            press = finishing([*state["leads"], "confirm"])
        await self.send(press, position=position, **fields_of(name))

    async def fetch(self, shown, board):
        async with self.busy:
            if shown > self.shown and board and presses_in(board) >= presses_in(self.html):
                self.html = board
            if shown > self.shown:
                await self.request(f"{self.path}?have=" + self.find(r'data-(?:etag|edition)="([^"]+)"'))
        self.note_news()

    def note_news(self):
        self.delays.seconds += [
            time.monotonic() - sent for shown, sent in self.awaited if shown <= self.shown
        ]
        self.awaited = [(shown, sent) for shown, sent in self.awaited if shown > self.shown]

    async def listen(self):
        while True:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
            with closing(writer):
                head = "".join(f"{name}: {value}\r\n" for name, value in self.headers(False).items())
                writer.write(
                    f"GET {self.stream_path}?boards=ru HTTP/1.1\r\nHost: localhost\r\n{head}\r\n".encode()
                )
                board = None
                async for event in events(reader):
                    if event.startswith(b"event: board"):
                        board = json.loads(event.partition(b"data: ")[2])
                    elif told := re.match(rb"data: (\d+)", event):
                        await self.fetch(int(told[1]), board)
                        self.listening.set()
                        board = None


def finishing(presses):
    return next(press for kind in ("target", "confirm") for press in presses if press.startswith(kind))


def fields_of(half_move):
    laid, raised, _armed = half_move.split("/")
    return {"laid": laid} | ({"raised": raised} if raised else {})


def presses_in(board):
    return int(re.search(r'data-etag="\d+-\d+-(\d+)"', board)[1])


async def events(reader):
    """Those of one stream, until it asks to be renewed."""
    head = await reader.readuntil(b"\r\n\r\n")
    assert b" 200 " in head
    unpack, rest = zlib.decompressobj(31).decompress if b"gzip" in head else bytes, b""
    while size := int(await reader.readline(), 16):
        *whole, rest = (rest + unpack((await reader.readexactly(size + 2))[:-2])).split(b"\n\n")
        for event in whole:
            if event.startswith(b"event: renew"):
                return
            yield event
    raise AssertionError("the stream was cut")


async def gather(site, rooms):
    """Lobbies of three people."""
    keys, lobbies = iter(populate(site.database, 3 * rooms, filed=1, checkout=site.checkout)), []
    for number in range(rooms):
        address = next(_addresses)
        host, *others = room = [
            Guest(site.server, next(keys), address, 3 * number + seat) for seat in range(3)
        ]
        table = {"name": "Аня", "scripted": "", "seats": 3, **dict.fromkeys(AS_USUAL, "on")}
        await host.request("/friends/", host.form("create") | table)
        for guest in room:
            guest.path = host.location
        for guest in others:
            await guest.send("join", name="Гость")
        await host.request(host.path)
        for guest in room:
            assert guest.state == "lobby"
            guest.close()
        lobbies.append(room)
    return lobbies


async def all_listening(guests):
    tasks = []
    for start in range(0, len(guests), 10):
        tasks += [asyncio.create_task(guest.listen()) for guest in guests[start : start + 10]]
        for guest in guests[start : start + 10]:
            await guest.listening.wait()
            guest.close()
    return tasks


def hang_up(tasks):
    for task in tasks:
        if not task.cancel():
            task.result()


async def press_in(room, seconds):
    """A move every few seconds, by whoever can make one. Returns how many were made."""
    rng, end, presses = room[0].rng, time.monotonic() + seconds, 0
    due = time.monotonic() + rng.uniform(0, EVERY)
    while max(due, time.monotonic()) < end:
        await asyncio.sleep(max(0.05, due - time.monotonic()))
        if able := [guest for guest in room if guest.enabled and not guest.busy.locked()]:
            presser, sent = rng.choice(able), time.monotonic()
            before = presser.shown
            await presser.move()
            for other in room:
                if other is not presser and presser.shown > before:
                    other.awaited.append((presser.shown, sent))
                    other.note_news()
            due, presses = due + EVERY, presses + 1
    return presses


async def rooms(new_site, seconds):
    site = new_site()
    tables = await gather(site, 150)
    guests = [guest for room in tables for guest in room]
    tasks = await all_listening(guests)
    for room in tables:
        await room[0].send("start")
        await asyncio.sleep(0.02)
    await asyncio.gather(*(press_in(room, 10) for room in tables))  # past the pause after the deal
    log, delays, before = common_log(guests), Log(), cpu(site.server.workers)
    for guest in guests:
        guest.delays = delays
    presses = sum(await asyncio.gather(*(press_in(room, 2 * seconds) for room in tables)))
    each = (cpu(site.server.workers) - before) / presses
    await asyncio.sleep(2)
    hang_up(tasks)
    errors, late = log.errors + sum(len(guest.awaited) for guest in guests), delays.percentile(0.95)
    figure = f"p50 {delays.percentile(0.5):.0f}, p95 {late:.0f} ms; {errors} errors in {len(log.seconds)}"
    target, met = "p95 ≤ 300 ms, no error", late <= 300 and not errors
    yield Row("150 rooms of three: from a move to the others' boards", figure, target, met)
    pace = 150 * 2 * seconds / presses
    yield Row(
        "  seconds between a room's moves", f"{pace:.2f}", f"≤ {1.05 * EVERY:.2f}", pace <= 1.05 * EVERY
    )
    yield Row(
        "  all that a move brings about", f"{each:.1f} ms of CPU, {len(log.seconds) / presses:.1f} requests"
    )


def resident(pids):
    pages = sum(int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) for pid in pids)
    return pages * 4096 / 2**20


async def streams(new_site, seconds):
    """Solo games take turns between this site and a twin with no streams."""
    site, twin = new_site(), new_site()
    guests = [guest for room in await gather(site, 667) for guest in room][:2000]
    await costs([site, twin], games=2)  # warm servers
    workers = site.server.workers
    before = resident(workers)
    tasks = await all_listening(guests)
    await asyncio.sleep(20)  # those who were away meanwhile come back
    used, span = cpu(workers), LIFE_SECONDS + 15  # every stream is renewed once
    await asyncio.sleep(span)
    share, grown = (cpu(workers) - used) / span / 10, resident(workers) - before
    beside, alone = await costs([site, twin], games=seconds)
    hang_up(tasks)
    yield Row("2,000 idle streams: more memory", f"{grown:.0f} MB", "≤ 150 MB", grown <= 150)
    yield Row("  all that the workers do meanwhile", f"{share:.1f}% of a core", "≤ 5%", share <= 5)
    yield ratio("  a solo move beside them against one without", beside["move"], alone["move"], 1.3)


def store_copies(database, code, copies):
    """Of a room, left by its people."""
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {copies})"
    database.query(
        f"{numbers} INSERT INTO rooms_room "
        f"(code, state, version, public_version, published_at, over, queue, expires_at) "
        f"SELECT 'copy' || i, state, version, public_version, published_at, over, queue, expires_at "
        f"FROM n, rooms_room WHERE code = '{code}'"
    )
    database.query(
        f"{numbers} INSERT INTO rooms_presence (key, room_id, visitor_id, seen_at, here) "
        f"SELECT i || key, 'copy' || i, i || visitor_id, seen_at, false "
        f"FROM n, rooms_presence WHERE room_id = '{code}'"
    )


async def stored_rooms(new_site, seconds):
    """All the CPU of twenty rooms in play, by the move. The two sites play at once."""

    async def prepare(copies):
        site = new_site()
        tables = await gather(site, 20)
        for room in tables:
            await room[0].send("start")
        store_copies(site.database, tables[0][0].path.split("/")[-2], copies)
        return site, tables, await all_listening([guest for room in tables for guest in room])

    async def cost(site, tables, tasks):
        await asyncio.gather(*(press_in(room, 10) for room in tables))
        before = cpu(site.server.workers)
        presses = sum(await asyncio.gather(*(press_in(room, 2 * seconds) for room in tables)))
        hang_up(tasks)
        assert not any(guest.log.errors for room in tables for guest in room)
        return (cpu(site.server.workers) - before) / presses

    sites = [await prepare(copies) for copies in (10_000, 100_000)]
    few, many = await asyncio.gather(*(cost(*site) for site in sites))
    yield ratio("a move with 100,000 stored rooms against 10,000", many, few, 1.2)


async def room_versions(new_site, seconds):
    """All the workers' CPU, by the moves that people finish, however many presses or requests each takes.

    Clocks and pauses cannot be held, so the two sites play at once, and a change of pace falls on both.
    """

    async def prepare(site):
        tables = await gather(site, 2 * seconds)
        return site, tables, await all_listening([guest for room in tables for guest in room])

    async def cost(site, tables, tasks):
        for room in tables:
            await room[0].send("start")
        await asyncio.gather(*(press_in(room, 15) for room in tables))  # a warm server
        log, before = common_log([guest for room in tables for guest in room]), cpu(site.server.workers)
        moves = sum(await asyncio.gather(*(press_in(room, 2 * seconds) for room in tables)))
        used = cpu(site.server.workers) - before
        hang_up(tasks)
        assert not log.errors
        return used / moves, len(log.seconds) / moves, moves

    sites = [await prepare(site) for site in (new_site(), new_site(other=True))]
    used, requests, moves = zip(*await asyncio.gather(*(cost(*site) for site in sites)), strict=True)
    yield ratio("a move's CPU in a room against the other checkout's", *used, 0.75)
    figure = "{:.2f}, against {:.2f}; {} and {} moves".format(*requests, *moves)
    yield Row("  requests to a move", figure, "< 3", requests[0] < 3)


COMPARISONS = ("room_versions",)
MEASURES = {measure.__name__: measure for measure in (rooms, room_versions, streams, stored_rooms)}
