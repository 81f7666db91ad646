"""Players who cost the machine little, since they share its cores with the server."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field
from urllib.parse import urlencode

from game.engine.link import link_of
from game.engine.variants import AS_USUAL, Rules
from tests.games import random_game
from tests.site.player import Tab

PATIENCE = 10  # seconds, as on the page


@dataclass
class Log:
    seconds: list[float] = field(default_factory=list)
    refused: int = 0  # with a 503
    timed_out: int = 0
    failed: int = 0  # in any other way, a press that was not played included

    @property
    def errors(self):
        return self.refused + self.timed_out + self.failed

    def percentile(self, share):
        """In milliseconds."""
        return 1000 * sorted(self.seconds)[int(share * (len(self.seconds) - 1))]


class Client(Tab):
    """Keeps its connection open, as a browser does."""

    def __init__(self, server, session_key, seed=0):
        super().__init__("/", {"sessionid": session_key, "csrftoken": session_key}, seed)
        self.server, self.log, self._streams = server, Log(), None
        self.boards = 0  # in the last answer

    def headers(self, posting):
        """An older site ignores the request for all the boards."""
        return super().headers(posting) | ({"Durak-Boards": "all"} if posting else {})

    def receive(self, headers, body):
        text = super().receive(headers, body)
        *passing, self.html = self.html.split("<!-- next board -->")
        self.boards = len(passing) + 1
        return text

    def next_form(self):
        """Makes the presses that the page answers by itself. Returns the form of the first that it sends."""
        text = self.find(r'<template id="outcomes">([^<]+)')
        if not text:
            return self.form(self.choose())
        ahead, board = json.loads(text), Tab(seed=self.rng.random())
        board.html, name = self.html, ahead["start"]
        own = re.search(r'id="table".*?class="buttons"', self.html, re.DOTALL)[0]
        table, _, hand = own.partition('id="hand"')
        parts = [*re.split(r'(?=<button\s|<span class="gap")', hand)[1:]]
        parts += [
            *re.split(r'(?=<div class="(?:pair|transfer-place))', table.partition('class="talk"')[0])[1:]
        ]
        parts += ahead["parts"]
        while isinstance(outcome := ahead["choices"][name]["leads"].get(do := board.choose()), str):
            state = ahead["choices"][name := outcome]
            board.html = "".join(parts[part] for part in (*state["table"], *state["hand"], state["buttons"]))
        begun = dict(zip(("laid", "raised", "armed"), name.split("/"), strict=True))
        return self.form(do) | {key: value for key, value in begun.items() if value or key == "laid"}

    async def request(self, path, form=None):
        """Returns the status and the text. The status is None if no answer came."""
        body = urlencode(form or {})
        headers = self.headers(form is not None) | {"Host": "localhost", "Content-Length": len(body)}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        message = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{head}\r\n{body}".encode()
        began = time.perf_counter()
        try:
            async with asyncio.timeout(PATIENCE):
                status, headers, content = await self._exchange(message)
        except (OSError, asyncio.IncompleteReadError) as error:
            self.close()
            self.log.timed_out += isinstance(error, TimeoutError)
            self.log.failed += not isinstance(error, TimeoutError)
            return None, ""
        finally:
            self.log.seconds.append(time.perf_counter() - began)
        self.log.refused += status == 503
        self.log.failed += status not in (200, 204, 302, 503)
        self.location = dict(headers).get("location")
        return status, self.receive(headers, content)

    async def _exchange(self, message):
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.server.port)
        reader, writer = self._streams
        writer.write(message)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = [tuple(line.split(": ", 1)) for line in lines]
        content = await reader.readexactly(int(dict(headers).get("content-length", 0)))
        return int(first.split()[1]), headers, content

    def close(self):
        if self._streams:
            self._streams[1].close()
        self._streams = None

    async def look(self):
        """Where there is a game, `deal` only fetches its board."""
        status, _ = await self.request(self.path, self.form("deal"))
        assert status == 200, (
            f"{status or 'no answer'} in {self.log.seconds[-1]:.1f} s\n{self.server.log[-2000:]}"
        )
        return self

    async def sit_at_table(self, seats):
        self.path = "/table/"
        form = {"csrfmiddlewaretoken": self.cookies["csrftoken"], "do": "create", "seats": seats}
        await self.request(self.path, form | dict.fromkeys(AS_USUAL, "on"))
        return await self.look()

    async def press(self):
        before, continues = int(self.position), self.state in ("visitor", "computer")
        status, _ = await self.request(self.path, self.next_form())
        self.log.failed += status == 200 and continues and int(self.position) != before + self.boards
        return status == 200

    async def move(self):
        """The taps of one move, then the computer's answers up to the visitor's next turn."""
        while await self.press() and (
            self.state == "computer" or re.search(r'data-laying|class="card [^"]* raised', self.html)
        ):
            if self.state == "over":
                return

    async def play(self, seconds, every):
        """Returns the number of moves made."""
        end, moves = time.monotonic() + seconds, 0
        due = time.monotonic() + self.rng.uniform(0, every)
        while max(due, time.monotonic()) < end:
            await asyncio.sleep(due - time.monotonic())
            await self.move()
            due, moves = max(due + every, time.monotonic()), moves + 1
        return moves

    async def review(self, seconds):
        """Review after review, of games that no cache has seen. Returns how many were finished."""
        end = time.monotonic() + seconds
        finished = 0
        while True:
            path = f"/review/{link_of(random_game(f'review {finished}', Rules()))}/"
            _, text = await self.request(path)
            while not re.search(r'id="turning-points"[^>]* data-done', text):
                if time.monotonic() > end:
                    return finished
                _, text = await self.request(f"{path}analysis/")
            finished += 1


def common_log(clients):
    log = Log()
    for client in clients:
        client.log = log
    return log
