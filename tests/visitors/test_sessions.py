"""The cookie, the session behind it, and their lifetimes."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from game.visitors import clock
from game.visitors.models import Installation
from tests.client import Visitor, session_key
from tests.release_1 import KEY, old_browser, sample

pytestmark = pytest.mark.django_db
DAYS_400 = 400 * 24 * 60 * 60


@pytest.fixture
def later(monkeypatch):
    start = timezone.now()
    return lambda **offset: monkeypatch.setattr(timezone, "now", lambda: start + timedelta(**offset))


def test_the_session_holds_the_visitors_id_under_the_installations_own_cookie(visitor):
    player = visitor()
    cookie = player.response.cookies[Installation.get().cookie_name]
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (DAYS_400, True, "Lax")
    assert Session.objects.values_list("pk", "session_data").get() == (cookie.value, player.row.pk)
    assert player.row.pk not in player.reload().response.text + str(player.response.cookies)
    assert Installation().cookie_name != cookie.key


def test_a_requests_visitor_has_every_field_as_the_orm_reads_it(visitor):
    player = visitor()
    player.row.update(name="Аня", sound=True, sort="rank")
    found, stored = player.reload().response.wsgi_request.visitor, player.row
    for field in stored._meta.concrete_fields:
        assert repr(getattr(found, field.attname)) == repr(getattr(stored, field.attname))


@pytest.mark.parametrize("value", ["a" * 32, "short", "", "\u00e9" * 32])
def test_other_sites_cookies_are_neither_used_nor_touched(plain_computer, value):
    client, others = Client(), {"sessionid": value, "durak_00000000": value}
    client.cookies.load(others)
    player = Visitor("/", client).press("deal")
    assert player.reload().state != "dealing"
    client.post("/erase/")
    assert {name: client.cookies[name].value for name in others} == others
    assert all(client.cookies[name]["max-age"] == "" for name in others)


def test_a_new_secret_key_loses_nothing(visitor, settings):
    player = visitor()
    hand, settings.SECRET_KEY = player.cards("#hand"), "another"
    assert player.reload().cards("#hand") == hand


def test_an_old_cookie_is_copied_at_first_sight_and_never_deleted(django_assert_max_num_queries):
    client = old_browser(sample("session-v1"))
    hand = Visitor("/", client).cards("#hand")
    assert (len(hand) > 0, session_key(client), client.cookies["sessionid"].value) == (True, KEY, KEY)
    del client.cookies["sessionid"]  # as another Django site on this host does
    assert Visitor("/", client).cards("#hand") == hand


def test_a_press_renews_the_visitor_the_session_and_the_cookie_once_a_day(visitor, later):
    player, name = visitor(), Installation.get().cookie_name
    assert name not in player.post("hint").response.cookies
    later(days=399)
    assert name not in player.reload().response.cookies
    assert player.post("hint").response.cookies[name]["max-age"] == DAYS_400
    assert (player.row.last_seen, Session.objects.get().expire_date) == (
        timezone.now(),
        timezone.now() + timedelta(days=400),
    )


def test_an_expired_session_opens_nothing(visitor):
    player = visitor()
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert player.reload().state == "dealing"


def test_a_clock_far_ahead_is_logged_once_and_expires_nothing_until_it_has_held(visitor, later, caplog):
    player = visitor()
    hand = player.cards("#hand")
    later(days=730)
    assert (clock.check(), clock.check(), caplog.text.count("has jumped")) == (False, False, 1)
    assert player.reload().cards("#hand") == hand
    later(hours=1)
    assert clock.check()
    later(days=730)
    assert not clock.check()
    later(days=737)
    assert (clock.check(), player.reload().state) == (True, "dealing")


def test_a_clock_set_back_shortens_no_lifetime(visitor, later):
    clock.check()  # or the last believed time is that of the test database's making
    player, now = visitor(), timezone.now()
    later(days=-3650)
    newcomer = visitor()
    player.post("hint")
    assert all(now - one.row.last_seen < timedelta(minutes=1) for one in (player, newcomer))
