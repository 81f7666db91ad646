"""The dearest requests that a stranger can send, and a flood of them."""

import asyncio
import json
from dataclasses import replace
from itertools import cycle
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode

from game.engine.link import MAX_MOVES, link_of
from game.engine.record import record_to_json
from game.engine.record_file import RECORD_LIMIT
from game.engine.variants import Rules
from tests.games import random_game
from tests.review.helpers import long_game, text_of

_rng = Random(0)


class Request(NamedTuple):
    path: str
    body: bytes | None = None
    content_type: str = "application/x-www-form-urlencoded"
    cookies: dict | None = None

    def headers(self, address):
        cookies = "; ".join(map("=".join, (self.cookies or {}).items()))
        headers = {
            "Host": "localhost",
            "X-Forwarded-For": address,
            "Accept-Encoding": "gzip",
            "Cookie": cookies,
        }
        if self.body is not None:
            headers |= {
                "Content-Type": self.content_type,
                "Content-Length": len(self.body),
                "HX-Request": "true",
            }
        return headers

    @property
    def method(self):
        return "GET" if self.body is None else "POST"


def post(player, path, **form):
    body = urlencode({"csrfmiddlewaretoken": player.cookies["csrftoken"]} | form)
    return Request(path, body.encode(), cookies=player.cookies)


def upload(*parts):
    head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="game.json"\r\n\r\n'
    body = "".join(f"{head}{part}\r\n" for part in parts) + "--edge--\r\n"
    return Request("/review/", body.encode(), "multipart/form-data; boundary=edge")


def new_links(count, moves=MAX_MOVES):
    """Of one long game, each with another secret, so that no cache has seen it."""
    secrets = (f"{_rng.getrandbits(128):032x}" for _ in range(count))
    game = replace(long_game(), moves=long_game().moves[:moves])
    return [link_of(replace(game, secret=secret)) for secret in secrets]


def filled(line, size=RECORD_LIMIT, start=""):
    return start + line * ((size - len(start)) // len(line))


def crafted_texts(size):
    """Texts of this size that are no record."""
    return {
        "an open key, then braces": filled("{:\n", size, start='{\n"a":\n'),
        "lines of an open brace": filled("{\n", size),
        "blank lines": filled("\n", size),
        "nested lists": filled("[", size),
        "an open list of lines": filled("0,\n", size, start="[\n"),
        "escapes in an open string": filled('\\"', size, start='"'),
        "one long number": filled("9", size),
    }


def crafted_uploads():
    data = record_to_json(long_game())
    texts = crafted_texts(RECORD_LIMIT) | {
        "the longest game": text_of(long_game()),
        "copies of the longest game": filled(text_of(long_game()) + "\n"),
        "the same, illegal at the end": filled(
            json.dumps(data | {"moves": [*data["moves"][:-1], "beat 6s 6s"]}) + "\n"
        ),
        "thirty usual games": "\n".join(text_of(random_game(seed, Rules())) for seed in range(30)),
        "too many moves": json.dumps(data | {"moves": ["take"] * 30_000}),
    }
    texts |= {f"{name}, in fewer lines": text for name, text in crafted_texts(9_900).items() if "\n" in text}
    return {name: upload(text) for name, text in texts.items()} | {
        "thousands of files": upload(*["{"] * 2500),
        "pasted escapes": Request("/review/", filled("%3C", start="text=").encode()),
        "pasted stray per cents": Request("/review/", filled("%", start="text=").encode()),
        "the same, among letters": Request("/review/", filled("%ж", RECORD_LIMIT * 2 // 3, "text=").encode()),
    }


def flood(port, streams, answered, refused):
    """Each stream is an address and its requests, sent round and round on a connection of their own."""

    async def send(address, requests):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for request in cycle(requests):
            head = "".join(f"{name}: {value}\r\n" for name, value in request.headers(address).items())
            writer.write(
                f"{request.method} {request.path} HTTP/1.1\r\n{head}\r\n".encode() + (request.body or b"")
            )
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().strip().split("\r\n")
            length = dict(line.split(": ", 1) for line in lines).get("content-length")
            await (reader.readexactly(int(length)) if length else reader.readuntil(b"0\r\n\r\n"))
            status = int(first.split()[1])
            assert status not in (403, 405, 500), f"{request.path} answered {status}"
            (refused if status in (429, 503) else answered).value += 1

    async def send_all():
        await asyncio.gather(*(send(*stream) for stream in streams))

    asyncio.run(send_all())
