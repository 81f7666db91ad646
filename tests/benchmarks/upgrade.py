"""How long the upgrade from release 1 takes, on a SQLite database of many sessions.

uv run python -m tests.benchmarks.upgrade [SESSIONS]

The sessions are copies of saved ones. Of every hundred, 75 have only a game in progress, 24 also have two
finished games and their statistics, and one has 30 finished games, a rating, mistakes and puzzles.
"""

import json
import resource
import secrets
import subprocess
import sys
import time
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from game.engine.record import record_to_json
from game.engine.variants import Rules
from tests.games import SAVED, random_game
from tests.site.servers import ROOT, Sqlite, environment

WHEN = "2030-01-01 00:00:00"


def sample(name):
    return json.loads((SAVED / f"{name}.json").read_text(encoding="utf-8"))


def kinds_of_session():
    """Yield a hundred sessions' texts, each with its number of finished games."""
    some = sample("session-v1")
    keen = some | {"mistakes": sample("mistakes-v1"), "puzzles": sample("puzzle-progress-v2")}
    for values, games, share in (
        ({"game:podkidnoy": some["game:podkidnoy"]}, 0, 75),
        (some, 2, 24),
        (keen, 30, 1),
    ):
        yield from [(json.dumps(values), games)] * share


def fill(database, count):
    records = cycle([json.dumps(record_to_json(random_game(seed, Rules()))) for seed in range(300)])
    with closing(database.connect()) as connection:
        connection.executescript((SAVED / "database-v5.sql").read_text(encoding="utf-8"))
        connection.execute("BEGIN")
        for text, games in islice(cycle(kinds_of_session()), count):
            key = secrets.token_hex(16)
            connection.execute("INSERT INTO django_session VALUES (?, ?, ?)", (key, text, WHEN))
            for number in range(games):
                connection.execute(
                    "INSERT INTO game_finishedgame (session_id, finished_at, record, level, hints) "
                    "VALUES (?, ?, ?, 'amateur', 0)",
                    (key, WHEN, next(records)),
                )
                connection.execute(
                    "INSERT INTO game_ratingpoint (session_id, rated_at, games, last_step, value, deviation) "
                    "VALUES (?, ?, ?, 0, 1200, 200)",
                    (key, WHEN, number + 1),
                )
        connection.execute("COMMIT")


def main():
    with TemporaryDirectory(prefix="durak-upgrade-") as name:
        database = Sqlite(Path(name))
        fill(database, int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
        [(sessions, games)] = database.query(
            "SELECT (SELECT count(*) FROM django_session), (SELECT count(*) FROM game_finishedgame)"
        )
        began = time.perf_counter()
        command = [sys.executable, ROOT / "manage.py", "migrate", "--verbosity=0"]
        subprocess.run(command, env=environment(Path(name)), check=True)
        seconds, used = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
        assert database.query("SELECT count(*) FROM visitors_visitor") == [(sessions,)]
        assert database.query("SELECT count(*) FROM progress_game")[0][0] >= games
    print(
        f"{sessions} sessions with {games} finished games: {seconds:.0f} s, "
        f"{used.ru_utime + used.ru_stime:.0f} s of CPU, {used.ru_maxrss / 1024:.0f} MB at the peak"
    )


if __name__ == "__main__":
    main()
