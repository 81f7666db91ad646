"""Strangers over HTTP against `durak` with two workers, on loopback. Needs Linux and Chromium.

    uv run python -m tests.benchmarks.people [--scale 1] [MEASURE ...]

Each visitor has an address of their own, and asks as often as the page's script does.
"""

import argparse
import asyncio
import gc
import json
import re
import resource
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random

from playwright.sync_api import sync_playwright

from tests.benchmarks import first_visit
from tests.benchmarks.load.__main__ import run  # first, as it sets Django up
from tests.benchmarks.load.client import Log, common_log
from tests.benchmarks.load.measures import Row, costs, ratio
from tests.benchmarks.load.rooms import Guest
from tests.site.servers import ROOT

_SCRIPT = (ROOT / "game/matchmaking/static/matchmaking/seek.js").read_text(encoding="utf-8")
POLL = {
    state: int(ms) / 1000 for state, ms in re.findall(r"(\w+): (\d+)", re.search("POLL = .*", _SCRIPT)[0])
}
THINKING = (2, 4)  # seconds
_numbers = count(1)


class Stranger(Guest):
    def __init__(self, server):
        number = next(_numbers)
        super().__init__(server, "", f"10.1.{number // 256}.{number % 256}", number)
        self.cookies, self.scripted, self.shown_seek = {}, False, ""

    def headers(self, posting):
        return super().headers(posting) | ({"HX-Request": "true"} if self.scripted else {})

    async def open(self):
        await self.request("/people/")
        self.scripted = True
        return self

    async def ask(self, do=None):
        """Returns the state of `#seek`, or "dealt"."""
        seal = "".join(re.findall(r'data-next-seal="(\w+)"', self.shown_seek))
        form = do and self.form(do) | {"position": seal, "cut": f"{self.rng.getrandbits(32):08x}"}
        status, text = await self.request("/people/" if do else "/people/?waiting", form)
        if status == 302:
            return "dealt"
        self.shown_seek = text if status == 200 else ""
        return "".join(re.findall(r'data-state="(\w+)"', self.shown_seek)) or "lost"

    async def wait_for_cards(self, queue, state=None):
        """Taps, unless a `state` says that it has. Returns when the cards were in hand."""
        state = state or await self.ask(f"seek {queue}")
        while state != "dealt":
            if state == "idle":  # the place is lost, and the visitor taps again
                self.log.failed += 1
                state = await self.ask(f"seek {queue}")
            elif re.search(r'value="accept"\s*>', self.shown_seek):
                state = await self.ask("accept")
            else:
                await asyncio.sleep(POLL[state])
                state = await self.ask()
        self.scripted = False
        await self.request("/people/?waiting")
        self.path = self.location
        status, _ = await self.request(self.path)
        assert 'id="hand"' in self.html, f"{status or 'no answer'} at {self.path}\n{self.server.log[-2000:]}"
        return time.monotonic()

    async def play(self):
        """Moves whenever it is asked to, until it is cancelled."""
        while self.state != "over":
            asked = self.state != "waiting"
            await asyncio.sleep(self.rng.uniform(*THINKING) if asked else 0.2)
            if asked and self.state in ("visitor", "redeal") and self.enabled:
                await self.move()


async def meeting(scale, new_site, _seconds):
    server, log, rng = new_site().server, Log(), Random(1)
    for pair in range(-2, max(2, round(40 * scale))):  # the first two warm the workers
        first, second = await Stranger(server).open(), await Stranger(server).open()
        waiting = asyncio.create_task(first.wait_for_cards("podkidnoy", await first.ask("seek podkidnoy")))
        await asyncio.sleep(rng.uniform(0, POLL["waiting"]))
        tapped = time.monotonic()
        ends = await second.wait_for_cards("podkidnoy"), await waiting
        log.seconds += [max(ends) - tapped] * (pair >= 0)
        assert (first.path, first.log.errors, second.log.errors) == (second.path, 0, 0)
        first.close(), second.close()
    figure = f"p50 {log.percentile(0.5):.0f}, p95 {log.percentile(0.95):.0f} ms in {len(log.seconds)} pairs"
    yield Row("from the second tap to cards in both hands", figure, "p95 ≤ 2 s", log.percentile(0.95) <= 2000)


async def crowd(scale, new_site, _seconds):
    site, rng = new_site(), Random(1)
    choices = ["podkidnoy", "perevodnoy", "four"] * 4 * max(1, round(25 * scale))
    rng.shuffle(choices)
    people, playing = [Stranger(site.server) for _ in choices], []
    log = common_log(people)

    async def arrive(person, queue):
        await asyncio.sleep(rng.uniform(0, 60 * scale))
        await person.open()
        await person.wait_for_cards(queue)
        playing.extend(map(asyncio.create_task, (person.listen(), person.play())))

    await asyncio.gather(*map(arrive, people, choices))
    await asyncio.sleep(max(15, 30 * scale))
    for task in playing:
        task.cancel()
    for task in playing:
        with suppress(asyncio.CancelledError):
            await task
    rooms = [json.loads(state) for (state,) in site.database.query("SELECT state FROM rooms_room")]
    seats = [person["visitor_id"] for room in rooms for person in room["people"]]
    games = [room["game"] for room in rooms]
    faults = sum(not game or not game["record"]["moves"] or bool(game["forfeit"]) for game in games)
    once = len(people) == len(seats) == len(set(seats))
    figure = f"{log.errors} errors in {len(log.seconds)}; "
    figure += f"{len(set(seats))} in {len(seats)} seats; {faults} stalled"
    met = once and not log.errors and not faults
    yield Row(f"{len(people)} visitors arrive and play", figure, "no error, one game each", met)
    moves = sum(len(game["record"]["moves"]) for game in games if game)
    yield Row(
        f"  {moves} moves in {len(games)} games",
        f"p50 {log.percentile(0.5):.0f}, p99 {log.percentile(0.99):.0f} ms",
    )


async def pages(scale, new_site, _seconds):
    """All are visible, and one waits in each queue: a second would be matched."""
    quiet, watched = new_site(), new_site()
    readers = [await Stranger(watched.server).open() for _ in range(max(4, round(1000 * scale)))]
    log = common_log(readers)

    async def wait(reader, queue):
        await reader.ask(f"seek {queue}")
        while True:
            await asyncio.sleep(POLL["waiting"])
            assert await reader.ask() == "waiting"

    async def idle(reader):
        await asyncio.sleep(reader.rng.uniform(0, POLL["idle"]))
        while True:
            await reader.request("/people/counts/")
            await asyncio.sleep(POLL["idle"])

    asking = [*map(wait, readers, ("podkidnoy", "perevodnoy", "four")), *map(idle, readers[3:])]
    tasks = list(map(asyncio.create_task, asking))
    alone, beside = await costs([quiet, watched], games=max(2, round(40 * scale)))
    assert not any(task.done() for task in tasks)
    assert not log.errors
    for task in tasks:
        task.cancel()
    yield ratio(f"a solo move beside {len(readers)} open pages", beside["move"], alone["move"], 1.3)


async def weight(_scale, new_site, _seconds):
    def measure(address):
        with sync_playwright() as playwright:
            return first_visit.kilobytes(
                playwright.chromium.launch(executable_path=first_visit.CHROMIUM), address
            )

    size = await asyncio.to_thread(measure, f"{new_site().server.url}/people/")
    yield Row("a first visit, up to cards in hand", f"{size:.0f} KB", "≤ 120 KB", size <= 120)


MEASURES = {measure.__name__: measure for measure in (meeting, crowd, pages, weight)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; by default, all")
    parser.add_argument("--scale", type=float, default=1, help="below 1, fewer visitors, for a trial run")
    options = parser.parse_args()
    if unknown := set(options.measures).difference(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # the visitors' own pauses would be counted against the server
    measures = (partial(MEASURES[name], options.scale) for name in options.measures or MEASURES)
    results = [asyncio.run(run(measure, 0, None)) for measure in measures]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
