"""How long an analysis is kept, and what happens when it cannot be."""

import json
import zlib
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.db import OperationalError, connection
from django.db.models import F
from django.test import Client

from durak_site.hosting import housekeeping
from game.coach.timeline import moments_after
from game.engine.link import link_of
from game.review import analysis
from game.review.models import Analysis
from game.visitors.models import Visitor
from game.visitors.sessions import erase
from tests.client import visitor_of
from tests.review.helpers import (
    GIVES_A_RANK,
    SAFE_COVER,
    address,
    analysed,
    ending,
    player_of,
    short_game,
    soup,
)

pytestmark = pytest.mark.django_db
GAME = short_game(6)


@pytest.fixture(autouse=True)
def _small_slices(monkeypatch):
    monkeypatch.setattr(analysis, "SLICE", 1)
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
    assert Analysis.objects.get().visitor == visitor_of(staying)
    assert (is_ready(GAME), is_ready(theirs)) == (False, True)


@pytest.mark.parametrize(("has_visitor", "kept"), [(True, timedelta(days=7)), (False, timedelta(hours=1))])
def test_a_review_is_kept_for_a_week_or_without_a_visitor_an_hour(visitor, has_visitor, kept):
    analysed(visitor().client if has_visitor else Client(), GAME)
    assert Visitor.objects.count() == has_visitor
    for age, left in ((kept - timedelta(minutes=1), 1), (timedelta(minutes=2), 0)):
        Analysis.objects.update(expires_at=F("expires_at") - age)
        housekeeping.sweep()
        assert Analysis.objects.count() == left


def test_only_the_newest_are_kept(client, monkeypatch):
    monkeypatch.setattr(analysis, "MOST_KEPT", 2)
    games = [short_game(moves) for moves in range(3)]
    for game in games:
        analysed(client, game)
    assert list(map(is_ready, games)) == [False, True, True]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: zlib.compress(b"\x80\x04]")]
)
def test_a_damaged_analysis_is_worked_out_anew(client, visitor, damage):
    whole = analysed(client, GAME)[-1]
    Analysis.objects.update(moments=damage(bytes(Analysis.objects.get().moments)))
    assert not is_ready(GAME)
    assert analysed(visitor().client, GAME)[-1] == whole


@pytest.mark.django_db(transaction=True)
def test_a_review_is_finished_even_if_none_of_it_can_be_stored(client):
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE review_analysis RENAME TO lost")
        try:
            assert len(analysed(client, GAME)) > 1
            assert is_ready(GAME)
        finally:
            cursor.execute("ALTER TABLE lost RENAME TO review_analysis")


@pytest.mark.django_db(transaction=True)
def test_a_slice_that_ends_after_an_erasure_is_not_kept(visitor, monkeypatch):
    client, real_save = visitor().client, analysis.save

    def save(owner, *rest):
        assert owner.is_stored
        erase(visitor_of(client))
        real_save(owner, *rest)

    monkeypatch.setattr(analysis, "save", save)
    assert int(soup(client.get(address(GAME, "analysis/"))).progress["value"]) > 0
    assert soup(Client().get(address(GAME))).progress["value"] == "0"


def test_an_analysis_comes_back_from_json_as_it_was(deal_position):
    estimated = list(moments_after((), GAME, 0))
    deal_position(SAFE_COVER)
    proven = list(moments_after((), ending(*GIVES_A_RANK), 0))
    assert any(moment.decision and moment.decision.lines and moment.decision.why for moment in proven)
    for moments in (estimated, proven):
        analysis.save(Visitor(), "link", 0, moments)
        assert analysis.load("link", 0) == moments
        assert len(json.loads(zlib.decompress(Analysis.objects.get().moments))) == len(moments)


def test_a_review_opens_while_the_database_is_down():
    client = player_of(GAME)

    def down(*query):
        raise OperationalError

    with connection.execute_wrapper(down):
        for path in (address(GAME), address(GAME, "position/"), f"/fair/{link_of(GAME)}/"):
            assert "Игрок 2" in client.get(path).text
