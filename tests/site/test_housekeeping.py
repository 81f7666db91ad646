"""The sweep, on a saved site's real data, and the migrations."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.utils import timezone

from durak_site.hosting import housekeeping
from game.progress.models import Game, Player
from game.throttling.models import RateCounter
from game.visitors.models import DeviceLink, Installation, Visitor
from tests.site import samples

THEN = samples.MADE_AT["site"]


def counts():
    return {model.__name__: count for model in apps.get_models() if (count := model.objects.count())}


@pytest.fixture
def sweep_after(transactional_db, monkeypatch):
    def sweep_after(days, running=True):
        """With `running`, the site has swept all along."""
        monkeypatch.setattr(timezone, "now", lambda: THEN + timedelta(days))
        if running:
            Installation.objects.update(clock_checked_at=timezone.now())
        call_command("sweep")

    monkeypatch.setattr(timezone, "now", lambda: THEN)
    monkeypatch.setattr(housekeeping, "_BATCH", 2)
    call_command("restore", samples.BACKUPS["site"])
    return sweep_after


def test_a_sweep_takes_all_that_has_expired_and_nothing_else(sweep_after):
    before, expiry = counts(), THEN + timedelta(hours=1)
    RateCounter.objects.bulk_create(RateCounter(str(key), 1, expiry) for key in range(5))
    DeviceLink.objects.create(visitor=Visitor.objects.first(), key="key", expires_at=expiry)
    sweep_after(0)
    assert counts() == before | {"RateCounter": 5, "DeviceLink": 1}
    sweep_after(1)
    assert counts() == before
    sweep_after(31)
    of_rooms = {model.__name__ for model in apps.get_app_config("rooms").get_models()}
    assert counts() == {name: count for name, count in before.items() if name not in of_rooms}
    sweep_after(401)
    assert counts() == {"Installation": 1, "DailyKey": 1}


def test_a_visitor_who_came_back_keeps_the_game_of_a_friend_who_did_not(sweep_after):
    guest = Session.objects.get(pk=samples.BROWSERS["guest"]["cookies"]["sessionid"]).session_data
    Visitor.objects.filter(pk=guest).update(last_seen=THEN + timedelta(300))
    sweep_after(401)
    assert Visitor.objects.get().pk == guest
    assert set(Game.objects.get().players.values_list("visitor", "name")) == {(guest, "Боря"), (None, "")}


def test_a_game_with_no_visitor_left_goes(sweep_after):
    kept = Game.objects.count() - 1
    Player.objects.filter(game__kind="table").update(visitor=None)
    sweep_after(0)
    assert Game.objects.count() == kept


def test_a_clock_two_years_ahead_is_logged_and_deletes_nothing(sweep_after, caplog):
    before = counts()
    for days in (730, 731):
        with pytest.raises(CommandError, match="clock has jumped"):
            sweep_after(days, running=False)
    assert caplog.text.count("The clock has jumped") == 1
    sweep_after(1, running=False)
    assert counts() == before


@pytest.mark.django_db
def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", dry_run=True)
    assert capsys.readouterr().out == "No changes detected\n"
