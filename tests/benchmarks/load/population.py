"""Visitors with a long past, written straight into the database."""

import json
import secrets
import subprocess
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from itertools import cycle

from django.contrib.sessions.models import Session
from django.db import connection as sqlite
from django.utils import timezone

from game.ai import Level
from game.engine.link import link_of
from game.engine.record import record_to_json
from game.engine.variants import VARIANTS, rules_to_json
from game.progress.mistakes import link_up_to
from game.progress.models import Game, Mistake, Player, RatingPoint, Tally
from game.progress.rating_history import MOST_POINTS
from game.solo.models import SavedGame
from game.solo.serialization import game_to_json
from game.solo.solo_game import SoloGame
from game.visitors.models import Visitor
from tests.games import random_game
from tests.site.servers import Postgres

_deals = cycle(range(300))  # the games that the visitors are found in
_SECRET = "each visitor has their own"
# Another checkout fills its database by its own code, since its tables may differ.
_IN_ANOTHER_CHECKOUT = """
import json, os, sys, django, pathlib
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
from game.ai import Level
from tests.benchmarks.load.population import populate
from tests.site.servers import Sqlite
folder, count, level, progress, filed = json.loads(sys.argv[1])
print(*populate(Sqlite(pathlib.Path(folder)), count, Level(level), progress, filed))
"""


def populate(database, count, level=Level.AMATEUR, progress=None, filed=30, checkout=None):
    """Return their session keys. `progress` is the share of the podkidnoy game played; by default, any."""
    if checkout:
        options = json.dumps([str(database.path.parent), count, level, progress, filed])
        command = [checkout / ".venv/bin/python", "-c", _IN_ANOTHER_CHECKOUT, options]
        return subprocess.run(
            command, cwd=checkout, check=True, capture_output=True, text=True
        ).stdout.split()
    keys, rows = [secrets.token_hex(16) for _ in range(count)], defaultdict(list)
    [(last_game,)] = database.query("SELECT coalesce(max(id), 0) FROM progress_game")
    # Far above the ids that the site gives, whose sequence does not see these rows on PostgreSQL.
    games = iter(range(max(last_game + 1, 10**9), 10**10))
    for key in keys:
        deal, visitor = next(_deals), secrets.token_hex(16)
        state = _state(deal, "podkidnoy", level, deal % 10 / 10 if progress is None else progress)
        rows[Visitor].append(_visitor(level) | {"id": visitor})
        rows[Session].append(_session() | {"session_key": key, "session_data": visitor})
        game = {"board": "podkidnoy", "version": 0, "state": state.replace(_SECRET, secrets.token_hex(16))}
        rows[SavedGame].append(game | {"visitor_id": visitor})
        for model, values in _past(filed):
            rows[model].append(values | {"visitor_id": visitor})
        for _ in range(filed):
            (finished, own, computer), number = _finished(), next(games)
            rows[Game].append(finished | {"id": number})
            rows[Player] += [own | {"game_id": number, "visitor_id": visitor}, computer | {"game_id": number}]
    insert(database, rows)
    return keys


def insert(database, rows):
    mark = "%s" if isinstance(database, Postgres) else "?"
    with closing(database.connect()) as connection:
        connection.execute("BEGIN")
        for model, values in rows.items():
            names = list(values[0])
            columns, marks = ", ".join(f'"{name}"' for name in names), ", ".join(mark for _ in names)
            sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})"
            connection.cursor().executemany(sql, ([row[name] for name in names] for row in values))
        connection.execute("COMMIT")


def _columns(row):
    """A row's values as SQLite stores them, which PostgreSQL reads too."""
    fields = (field for field in row._meta.concrete_fields if not field.auto_created)
    return {field.column: field.get_db_prep_save(getattr(row, field.attname), sqlite) for field in fields}


@cache
def _visitor(level):
    return _columns(Visitor(level=level))


@cache
def _session():
    return _columns(Session(expire_date=timezone.now() + timedelta(days=400)))


@cache
def _state(deal, variant, level, progress):
    game = random_game(deal, VARIANTS[variant])
    record = replace(game, moves=game.moves[: int(len(game.moves) * progress)])
    return json.dumps(game_to_json(SoloGame(record, level)) | {"next_secret": _SECRET})


@cache
def _past(filed):
    """A rating, tallies and mistakes. With 30 games or more, also all levels and a game in each variant."""
    keen = filed >= 30
    rows = [
        RatingPoint(games=games + 1, last_step=games, value=1200 + games, deviation=80)
        for games in range(min(filed, MOST_POINTS))
    ]
    rows += [
        Mistake(link=link_up_to(random_game(seed, VARIANTS["podkidnoy"]), 30), due=date(2030, 1, 1))
        for seed in range(min(filed, 20))
    ]
    for variant in VARIANTS if keen else ["podkidnoy"]:
        groups = (Tally.ALL, Tally.WITH_HINTS, Tally.WITHOUT_HINTS, *Level) if keen else (Tally.ALL,)
        counts = {"wins": 60, "losses": 60, "recent": "WL" * 15, "deals": 120, "trumps": 160}
        rows += [Tally(kind=variant, group=group, **counts) for group in groups]
        if variant != "podkidnoy":
            rows.append(SavedGame(board=variant, state=_state(0, variant, Level.AMATEUR, 0.5)))
    return [(type(row), _columns(row)) for row in rows]


@cache
def _finished():
    record = random_game(0, VARIANTS["podkidnoy"])
    game = Game(
        kind="podkidnoy",
        finished_at=timezone.now(),
        link=link_of(record),
        rules=rules_to_json(record.rules),
        record=json.dumps(record_to_json(record)),
    )
    own = Player(seat=0, result="W", accuracy=80, mistakes={"gives_a_rank": 2})
    return _columns(game), _columns(own), _columns(Player(seat=1, result="L", level="amateur", face="kuzma"))
