"""Old databases and backups still open, and the manual lists every sample."""

import re
from contextlib import closing
from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from game.models import DailyResult, FinishedGame, RatingPoint, Room

from game.engine.link import record_of
from game.rooms.room_json import room_from_text
from game.solo.daily.deal import deal_of
from tests.site.player import Player
from tests.site.servers import ROOT, Server, Sqlite, durak

PROMISE = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")
SAVED = ROOT / "tests/saved"
# The one visitor in both samples: a game finished, and the next one begun.
KEY, POSITION, CARDS = (
    "c8a0c425cc136343cce73a4d1e1f49f3",
    "345648802377",
    "7c 7d 7h 8c 8d 8s 9c 9d Qc Qd Tc Th",
)


def test_every_sample_is_listed():
    assert set(re.findall(r"`(\S+-v\d\S+)`", PROMISE)) == {path.name for path in SAVED.glob("*-v[0-9]*")}


@pytest.fixture
def database(tmp_path):
    database = Sqlite(tmp_path)
    with closing(database.connect()) as connection:
        connection.executescript((SAVED / "database-v1.sql").read_text(encoding="utf-8"))
    database.query("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
    return database


def test_the_first_database_can_be_backed_up_before_the_site_has_started(database, tmp_path):
    assert durak(tmp_path, "backup", tmp_path / "old.gz").stdout.endswith(": 1.\n")


def test_the_first_database_opens(database, tmp_path):
    with Server(tmp_path, "--workers", "1") as server:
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


@pytest.mark.django_db(transaction=True)
def test_the_second_backup_opens():
    call_command("restore", SAVED / "backup-v2.jsonl.gz")
    assert (RatingPoint.objects.get().games, DailyResult.objects.get().outcome) == (1, "L")
    # The same key must give the same cards in every release, or an upgrade would change a day's deal.
    result = DailyResult.objects.get()
    assert record_of(result.link).deck == deal_of(result.day).deck
    assert room_from_text(Room.objects.get().state).playing
