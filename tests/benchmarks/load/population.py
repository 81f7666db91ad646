"""Visitors with a long past, written straight into the database."""

import json
import secrets
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import cycle

from game.progress.tallies import RECENT_GAMES, Score, score_to_json
from game.visitors.preferences import Preferences, preferences_to_json

from game.ai import Level
from game.engine.record import record_to_json
from game.engine.variants import VARIANTS
from game.progress import mistakes
from game.solo.serialization import game_to_json
from game.solo.solo_game import SoloGame
from tests.games import random_game
from tests.site.servers import Postgres

_deals = cycle(range(300))  # the games that the visitors are found in
_SECRET = "each visitor has their own"


@cache
def _past():
    """Statistics at every level of every variant, a game in progress in each, and a full list of mistakes."""
    links = (
        mistakes.link_up_to(random_game(n, VARIANTS["podkidnoy"]), 30) for n in range(mistakes.MOST_KEPT)
    )
    rows = [{"link": link, "due": "2030-01-01", "solved": 0} for link in links]
    session = {mistakes.KEY: {"version": mistakes.VERSION, "mistakes": rows}}
    for variant, rules in VARIANTS.items():
        score = Score()
        for number in range(4 * RECENT_GAMES):
            score = score.plus(random_game(number % 8, rules), list(Level)[number % 4], number % 3 == 0)
        session[f"score:{variant}"] = score_to_json(score)
        session[f"game:{variant}"] = _game(0, variant, Level.AMATEUR, 0.5)
    return session


def _game(deal, variant, level, progress):
    game = random_game(deal, VARIANTS[variant])
    record = replace(game, moves=game.moves[: int(len(game.moves) * progress)])
    return game_to_json(SoloGame(record, level))


@cache
def _session(deal, level, progress):
    game = _game(deal, "podkidnoy", level, progress) | {"next_secret": _SECRET}
    own = {"game:podkidnoy": game, "preferences": preferences_to_json(Preferences(level=level))}
    return json.dumps(_past() | own, separators=(",", ":"))


def populate(database, count, level=Level.AMATEUR, progress=None, filed=RECENT_GAMES):
    """Returns their session keys. `progress` is the share of the podkidnoy game played; by default, any."""
    keys, now = [secrets.token_hex(16) for _ in range(count)], datetime.now(UTC).replace(tzinfo=None)
    record = json.dumps(record_to_json(random_game(0, VARIANTS["podkidnoy"])))

    def sessions():
        for key in keys:
            deal = next(_deals)
            text = _session(deal, level, deal % 10 / 10 if progress is None else progress)
            yield key, text.replace(_SECRET, secrets.token_hex(16)), str(now + timedelta(days=400))

    games = ((key, str(now), record, str(level), 0) for _ in range(filed) for key in keys)
    mark = "%s" if isinstance(database, Postgres) else "?"
    with closing(database.connect()) as connection:
        connection.execute("BEGIN")
        for table, columns, rows in (
            ("django_session", ("session_key", "session_data", "expire_date"), sessions()),
            ("game_finishedgame", ("session_id", "finished_at", "record", "level", "hints"), games),
        ):
            marks = ", ".join(mark for _ in columns)
            connection.cursor().executemany(
                f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", rows
            )
        connection.execute("COMMIT")
    return keys
