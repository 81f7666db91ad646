"""docs/compatibility.md is true, and what the first release stored still opens."""

import re
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command

from game.engine.link import link_of
from game.engine.variants import Rules
from game.models import FinishedGame
from tests.games import random_game
from tests.site.player import Player
from tests.site.servers import ROOT, Server, Sqlite

PROMISE = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")
SAVED = ROOT / "tests/saved"
# The one visitor in both samples: a game finished, and the next one begun.
KEY, POSITION, CARDS = (
    "c8a0c425cc136343cce73a4d1e1f49f3",
    "345648802377",
    "7c 7d 7h 8c 8d 8s 9c 9d Qc Qd Tc Th",
)


def test_every_promised_route_answers(on_sqlite):
    player = Player(on_sqlite.nodes[0]).deal().finish()
    routes = re.findall(r"`(/[^`]*)`", PROMISE)
    assert len(routes) > 20
    for route in routes:
        for name, value in {
            "VARIANT": "podkidnoy",
            "NUMBER": "1",
            "LINK": link_of(random_game(0, Rules())),
        }.items():
            route = route.replace(name, value)
        assert player.request(route).status in (200, 302), route


def test_every_sample_is_listed():
    assert set(re.findall(r"`(\S+-v\d\S+)`", PROMISE)) == {path.name for path in SAVED.iterdir()}


def test_the_first_database_opens(new_folder):
    database = Sqlite(folder := new_folder())
    with closing(database.connect()) as connection:
        connection.executescript((SAVED / "database-v1.sql").read_text(encoding="utf-8"))
    database.query("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
    with Server(folder, "--workers", "1") as server:
        player = Player(server, cookies={"sessionid": KEY}).reload()
        assert (player.position, sorted(player.cards)) == (POSITION, CARDS.split())
        player.finish()
    assert database.query("SELECT count(*) FROM game_finishedgame") == [(2,)]


@pytest.mark.django_db(transaction=True)
def test_the_first_backup_opens(client):
    call_command("restore", SAVED / "backup-v1.jsonl.gz")
    Session.objects.update(expire_date=datetime(2999, 1, 1, tzinfo=UTC))
    client.cookies["sessionid"] = KEY
    assert f'name="position" value="{POSITION}"' in client.get("/").text
    assert FinishedGame.objects.get().session_id == KEY
