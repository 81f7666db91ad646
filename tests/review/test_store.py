"""How long an analysis is kept, and what happens when it cannot be."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.test import Client
from django.utils import timezone
from game.models import Analysis

from durak_site.hosting import housekeeping
from game.review import analyses
from game.review import analysis_store as store
from tests.review.material import address, analysed, short_game, soup

pytestmark = pytest.mark.django_db
GAME = short_game(6)


@pytest.fixture(autouse=True)
def _small_slices(monkeypatch):
    monkeypatch.setattr(analyses, "SLICE", 1)
    yield
    cache.clear()


def is_ready(record):
    return bool(soup(Client().get(address(record))).select("[data-done]"))


def test_erasing_takes_the_visitor_s_reviews_and_no_other(visitor):
    leaving, staying, theirs = visitor().client, visitor().client, short_game(2)
    analysed(leaving, GAME)
    analysed(leaving, GAME, "?seat=1")
    analysed(staying, theirs)
    assert is_ready(GAME)
    leaving.post("/erase/")
    assert Analysis.objects.get().session_id == staying.session.session_key
    assert (is_ready(GAME), is_ready(theirs)) == (False, True)


def test_a_review_does_not_outlive_its_session(visitor):
    analysed(visitor().client, GAME)
    Session.objects.update(expire_date=timezone.now())
    housekeeping.sweep()
    assert not Analysis.objects.exists()


@pytest.mark.parametrize(("has_session", "kept"), [(True, timedelta(days=7)), (False, timedelta(hours=1))])
def test_a_review_is_kept_for_a_week_or_without_a_session_an_hour(visitor, monkeypatch, has_session, kept):
    analysed(visitor().client if has_session else Client(), GAME)
    assert Session.objects.count() == has_session
    now = timezone.now()
    for minutes, left in ((-1, 1), (1, 0)):
        monkeypatch.setattr(timezone, "now", lambda minutes=minutes: now + kept + timedelta(minutes=minutes))
        housekeeping.sweep()
        assert Analysis.objects.count() == left


def test_only_the_newest_are_kept(client, monkeypatch):
    monkeypatch.setattr(store, "MOST_KEPT", 2)
    games = [short_game(moves) for moves in range(3)]
    for game in games:
        analysed(client, game)
    assert list(map(is_ready, games)) == [False, True, True]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-1] + b"?!"])
def test_a_damaged_analysis_is_worked_out_anew(client, visitor, damage):
    whole = analysed(client, GAME)[-1]
    Analysis.objects.update(moments=damage(bytes(Analysis.objects.get().moments)))
    assert not is_ready(GAME)
    assert analysed(visitor().client, GAME)[-1] == whole


@pytest.mark.django_db(transaction=True)
def test_a_review_is_finished_even_if_none_of_it_can_be_stored(client):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE game_analysis RENAME TO lost")
        try:
            assert len(analysed(client, GAME)) > 1
            assert is_ready(GAME)
        finally:
            cursor.execute("ALTER TABLE lost RENAME TO game_analysis")


@pytest.mark.django_db(transaction=True)
def test_a_slice_that_ends_after_an_erasure_is_not_kept(visitor, monkeypatch):
    client, real_save = visitor().client, store.save

    def save(session, *analysis):
        assert session.keys()
        Session.objects.all().delete()
        real_save(session, *analysis)

    monkeypatch.setattr(store, "save", save)
    assert int(soup(client.get(address(GAME, "analysis/"))).progress["value"]) > 0
    assert soup(Client().get(address(GAME))).progress["value"] == "0"
