"""What one visitor can cost the others, as ratios on one real worker. Exits 1 if a bound is passed.

uv run python -m tests.benchmarks.fair_shares [--seconds N] [--connections N] [MEASURE ...]
"""

import multiprocessing
import re
import sys
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from game.engine.link import MAX_MOVES, link_of
from game.engine.record_file import RECORD_LIMIT
from game.engine.variants import Rules
from tests.benchmarks import costly_requests as costly
from tests.benchmarks.costly_requests import Request, new_links, post, upload
from tests.games import random_game
from tests.review.helpers import long_game, text_of
from tests.site.player import Player
from tests.site.servers import ROOT, Server, wait_until

VISITOR, STRANGER, SCHOOL = "192.0.2.1", "192.0.2.2", "192.0.2.3"
MOST_SLOWDOWN, MOST_MOVES_FOR_AN_UPLOAD, MOST_GROWTH = 8, 40, 12
READERS, PUPILS, REPEATS = 20, 30, 5


def ratio(name, figure, most, remark=""):
    print(
        f"  {name:46}{figure:6.1f}×  of {most:<4}{remark}{'' if figure <= most else '  MISSED'}", flush=True
    )
    return figure <= most


def presses(player, seconds):
    """The time and the server's CPU of each press."""
    end, times, costs = time.monotonic() + seconds, [], []
    while time.monotonic() < end:
        time.sleep(0.02)
        began = time.perf_counter()
        response = player.send()
        times.append(time.perf_counter() - began)
        assert response.status == 200, response.status
        costs.append(float(response.headers["X-Cost"]))
    return times, costs


def cost(server, request, meter="time"):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        headers = request.headers(VISITOR) | {"X-Meter": meter}
        connection.request(request.method, request.path, request.body, headers)
        response = connection.getresponse()
        assert response.status in (200, 302, 400, 413), f"{request.path} answered {response.status}"
        return float(response.headers["X-Cost"])


def slowdown(server, seconds, name, streams):
    """A median press beside the streams, against the quiet one just before."""
    player = Player(server, X_Forwarded_For=VISITOR).deal()
    quiet = median(presses(player, seconds / 2)[0])
    answered, refused = (multiprocessing.RawValue("l") for _ in range(2))
    flood = multiprocessing.Process(target=costly.flood, args=(server.port, streams, answered, refused))
    flood.start()
    try:
        wait_until(lambda: answered.value)
        beside = median(presses(player, seconds)[0])
        assert flood.is_alive()
    finally:
        flood.kill()
    _wait_until_idle(server)
    remark = f"{1000 * beside:.1f} ms against {1000 * quiet:.1f}; "
    remark += f"{answered.value} answered, {refused.value} refused"
    return ratio(name, beside / quiet, MOST_SLOWDOWN, remark)


def _wait_until_idle(server):
    def ticks():
        return Path(f"/proc/{server.workers[0]}/stat").read_text(encoding="utf-8").split()[13:15]

    before = None
    while before != (before := ticks()):
        time.sleep(0.3)


def readers(server, options):
    print("A press beside twenty readers of the longest game")
    page = f"/review/{link_of(long_game())}/"
    steps = [Request(f"{page}{part}?at={at}") for at in range(0, MAX_MOVES, 50) for part in ("", "position/")]
    for name, addresses in {
        "at one address": [STRANGER] * READERS,
        "at the visitor's own address": [VISITOR] * READERS,
        "each at an address of their own": [f"198.51.100.{number}" for number in range(READERS)],
    }.items():
        yield slowdown(server, options.seconds, name, [(address, steps) for address in addresses])


def floods(server, options):
    print(f"A press beside one address with {options.connections} connections to one route")
    stranger, links = Player(server, X_Forwarded_For=STRANGER).deal(), new_links(40)
    for _ in range(30):
        stranger.finish().press("again")
    stylesheet = re.search(r'href="(/static/[^"]+\.css)"', stranger.reload().html)[1]
    pages = ["/", "/daily/", "/health/", "/nowhere/", "/rules/durak/", "/sitemap.xml", "/puzzles/", "/stats/"]
    routes = {path: [Request(path, cookies=stranger.cookies)] for path in pages}
    for path in ("/review/LINK/", "/review/LINK/position/", "/review/LINK/record/", "/fair/LINK/"):
        routes[path] = [Request(path.replace("LINK", link)) for link in links]
    routes |= {
        "a static file": [Request(stylesheet)],
        "uploads": [costly.crafted_uploads()["copies of the longest game"]],
        "replays": [post(stranger, f"/review/{link}/replay/", at=MAX_MOVES) for link in links],
        "new sessions": [post(Player(server).reload(), "/", do="deal")],
        "hints in puzzles": [post(stranger, f"/puzzles/{number}/", do="hint") for number in range(281, 421)],
    }
    for name, requests in routes.items():
        if re.search(options.only, name):
            streams = [(STRANGER, requests[at:] + requests[:at]) for at in range(options.connections)]
            yield slowdown(server, options.seconds, name, streams)
    if re.search(options.only, name := "/review/LINK/analysis/"):
        # Each connection poses as another visitor, and so takes a place in the queue.
        paths = [f"/review/{link}/analysis/" for link in new_links(options.connections)]
        streams = [(STRANGER, [Request(path, cookies={"csrftoken": path[-40:-10]})]) for path in paths]
        yield slowdown(server, options.seconds, name, streams)


def uploads(server, options):
    move = median(presses(Player(server).deal(), options.seconds)[1])
    print(f"The CPU of an upload, in presses of {1000 * move:.1f} ms")
    for name, request in costly.crafted_uploads().items():
        yield ratio(
            name, median(cost(server, request) for _ in range(REPEATS)) / move, MOST_MOVES_FOR_AN_UPLOAD
        )


def growth(server, options):
    print("An input ten times the size")

    def game(tenths):
        return upload(text_of(long_game(MAX_MOVES * tenths // 10)))

    def page(path, tenths):
        return Request(path.replace("LINK", *new_links(1, MAX_MOVES * tenths // 10)))

    def text(name, tenths):
        return upload(costly.crafted_texts(RECORD_LIMIT * tenths // 10)[name])

    inputs = {"a game's record": game}
    inputs |= {
        path: partial(page, path) for path in ("/review/LINK/", "/review/LINK/position/", "/fair/LINK/")
    }
    inputs |= {name: partial(text, name) for name in costly.crafted_texts(10)}
    for name, make in inputs.items():
        for meter in ("time", "memory"):
            small, large = (
                median(cost(server, make(tenths), meter) for _ in range(REPEATS)) for tenths in (1, 10)
            )
            yield ratio(f"{name}: {meter}", large / small, MOST_GROWTH)


def classroom(server, options):
    print(f"{PUPILS} pupils at one address, who each open the review of another game")

    def read(link):
        pupil, page = Player(server, X_Forwarded_For=SCHOOL), f"/review/{link}/"
        answers = [pupil.request(page)]
        answers += [pupil.request(file) for file in re.findall(r'"(/static/[^"#]+)"', answers[0].text)]
        while "data-done" not in answers[-1].text:
            answers.append(pupil.request(f"{page}analysis/"))
            if answers[-1].status != 200:
                break
            wait = re.search(r'data-wait="(\d+)"', answers[-1].text)
            time.sleep(int(wait[1]) if wait else 0)
        return [answer.status for answer in answers]

    links = [link_of(random_game(f"pupil {number}", Rules())) for number in range(PUPILS)]
    began = time.monotonic()
    with ThreadPoolExecutor(PUPILS) as pool:
        statuses = [status for pupil in pool.map(read, links) for status in pupil]
    errors = sum(status != 200 for status in statuses)
    print(f"  {errors} errors in {len(statuses)} requests, and all done in {time.monotonic() - began:.0f} s")
    yield not errors


def main():
    measures = {measure.__name__: measure for measure in (readers, floods, uploads, growth, classroom)}
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(measures)}; by default, all")
    parser.add_argument("--seconds", type=float, default=4, help="of play beside each flood (default 4)")
    parser.add_argument("--connections", type=int, default=64, help="of a flood (default 64)")
    parser.add_argument("--only", default="", help="a pattern for the names of the floods to run")
    options = parser.parse_args()
    if unknown := set(options.measures).difference(measures):
        parser.error(f"no such measure: {', '.join(unknown)}")
    variables = {
        "DJANGO_SETTINGS_MODULE": "tests.benchmarks.metered",
        "PYTHONPATH": str(ROOT),
        "DURAK_TRUSTED_PROXIES": "127.0.0.1",
    }
    with (
        TemporaryDirectory() as folder,
        Server(Path(folder, "data"), "--workers", "1", **variables) as server,
    ):
        met = [row for name in options.measures or measures for row in measures[name](server, options)]
    sys.exit(not (met and all(met)))


if __name__ == "__main__":
    main()
