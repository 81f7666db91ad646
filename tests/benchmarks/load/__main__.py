"""Real games over HTTP against `durak` with two workers, on loopback. Needs Linux.

uv run python -m tests.benchmarks.load [--seconds N] [--against CHECKOUT] [MEASURE ...]
"""

import argparse
import asyncio
import gc
import os
import resource
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()  # the rows that fill the database come from the models

from tests.benchmarks.load import measures, rooms
from tests.benchmarks.load.population import populate
from tests.site.servers import ROOT, Cluster, Database, Server, Sqlite, wait_until

MEASURES = measures.MEASURES | rooms.MEASURES
LONGEST = 400  # seconds for one measure, beyond the time that it is asked to play


class Site(NamedTuple):
    server: Server
    database: Database
    checkout: Path | None  # if it is another than this one


def new_site(stack, against, stored=0, postgresql=False, other=False):
    """`other` asks for the site of the checkout to compare with."""
    checkout = against if other else ROOT
    folder = Path(stack.enter_context(TemporaryDirectory(prefix="durak-load-"))) / "data"
    database = stack.enter_context(Cluster()).create("load") if postgresql else Sqlite(folder)
    variables = {
        "DJANGO_SETTINGS_MODULE": "tests.benchmarks.load.settings",
        "PYTHONPATH": str(checkout),
        "DURAK_REVIEW_STEPS_PER_MINUTE": "100000",
        "DURAK_TRUSTED_PROXIES": "127.0.0.1",
        **database.env,
    }
    command = [str(checkout / ".venv" / "bin" / "durak")]
    server = stack.enter_context(Server(folder, "--workers", "2", command=command, **variables))
    wait_until(lambda: len(server.workers) == 2)
    for _ in range(stored // 10_000):
        populate(database, 10_000, filed=3)
    os.sync()
    return Site(server, database, against if other else None)


async def run(measure, seconds, against):
    met = True
    with ExitStack() as stack:
        async with asyncio.timeout(LONGEST + 2 * seconds):
            async for row in measure(partial(new_site, stack, against), seconds):
                verdict = "" if row.met else "  MISSED"
                print(f"{row.measure:56}{row.figure:52}{row.target}{verdict}", flush=True)
                met &= row.met
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; by default, all")
    parser.add_argument("--seconds", type=int, default=30, help="how long a crowd plays (default 30)")
    parser.add_argument(
        "--against",
        type=lambda path: Path(path).resolve(),
        help="for the comparisons: another checkout, after `uv sync`",
    )
    options = parser.parse_args()
    if unknown := set(options.measures).difference(MEASURES):
        parser.error(f"no such measure: {', '.join(unknown)}")
    names = options.measures or list(MEASURES)
    lacks = {
        "postgresql": not Cluster.programs() and "PostgreSQL",
    } | dict.fromkeys(measures.COMPARISONS + rooms.COMPARISONS, not options.against and "--against")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    gc.disable()  # the players' own pauses would be counted against the server
    print(f"{'measure':56}{'figure':52}target")
    results = []
    for name in names:
        if lacks.get(name):
            print(f"{name:56}{f'needs {lacks[name]}':52}NOT MEASURED")
            results.append(False)
            continue
        results.append(asyncio.run(run(MEASURES[name], options.seconds, options.against)))
        gc.collect()
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
