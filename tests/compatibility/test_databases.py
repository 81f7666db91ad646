"""Old databases and backups still open, and the manual lists every sample."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from durak_site.hosting import backups
from game.engine.link import record_of
from game.progress.models import Game, RatingPoint
from game.rooms.models import Presence, Room
from game.solo.daily.deal import deal_of
from tests.site import samples
from tests.site.player import InProcess
from tests.site.servers import ROOT

PROMISE = (ROOT / "docs/compatibility.md").read_text(encoding="utf-8")


def test_every_sample_is_listed():
    saved = {path.name for path in samples.SAVED.glob("*-v[0-9]*")}
    assert set(re.findall(r"`([^`\s]+-v\d[^`\s]+)`", PROMISE)) == saved


def query(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall()


@pytest.fixture(params=samples.BACKUPS)
def sample(request, transactional_db, monkeypatch):
    """Sets the clock to when the sample was made. Each reading moves it on, so that a room's pauses pass."""
    times = (samples.MADE_AT[request.param] + timedelta(seconds=tick / 50) for tick in range(10**9))
    monkeypatch.setattr(timezone, "now", lambda: next(times))
    return request.param


def test_an_old_backup_opens_whole(sample):
    call_command("restore", samples.BACKUPS[sample])
    samples.CHECKS[sample](InProcess, query, restored=True)


def test_an_old_database_is_backed_up_as_it_is_and_opens_whole(sample, tmp_path):
    with backups._scratch_database():
        connection.ensure_connection()
        connection.connection.execute("PRAGMA foreign_keys = OFF")
        connection.connection.executescript(samples.DATABASES[sample].read_text(encoding="utf-8"))
        before = list(connection.connection.iterdump())
        call_command("backup", tmp_path / "old.gz")
        assert list(connection.connection.iterdump()) == before
    call_command("restore", tmp_path / "old.gz")
    samples.CHECKS[sample](InProcess, query, restored=True)


def test_the_second_backup_keeps_the_rating_the_room_and_the_key_of_the_daily_deals(transactional_db):
    call_command("restore", samples.SAVED / "backup-v2.jsonl.gz")
    assert RatingPoint.objects.get().games == 1
    # The same key must give the same cards in every release, or an upgrade would change a day's deal.
    game = Game.objects.get(kind="daily")
    assert record_of(game.link).deck == deal_of(game.day).deck
    assert Presence.objects.filter(room=Room.objects.get()).count() >= 2
