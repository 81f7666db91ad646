"""The session engine."""

import json
from datetime import timedelta

import pytest
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.utils import timezone
from durak_site.sessions import SessionStore
from game.models import FinishedGame
from game.progress.tallies import RECENT_GAMES

from game.ai import Level
from game.engine.variants import VARIANTS
from game.solo import store
from game.solo.solo_game import SoloGame
from game.visitors.sessions import Conflict
from tests.games import random_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def key():
    session = SessionStore()
    session.update({"a": 1, "b": 1})
    session.create()
    return session.session_key


def opened(key):
    session = SessionStore(key)
    session.keys()
    return session


def test_changes_to_different_keys_are_merged(key):
    first, second = opened(key), opened(key)
    first["a"] = 2
    del second["b"]
    second["c"] = "\0 ♠"
    first.save()
    second.save()
    assert dict(opened(key).items()) == dict(second.items()) == {"a": 2, "c": "\0 ♠"}


def test_the_second_change_to_one_key_is_a_conflict_even_if_it_is_the_same(key):
    first, second = opened(key), opened(key)
    first["a"] = second["a"] = 2
    second["b"] = 2
    first.save()
    with pytest.raises(Conflict):
        second.save()
    assert dict(opened(key).items()) == {"a": 2, "b": 1}


def test_an_erased_session_is_not_brought_back(key):
    slow = opened(key)
    opened(key).flush()
    slow["a"] = 2
    with pytest.raises(UpdateError):
        slow.save()
    assert not Session.objects.exists()


def test_a_change_gives_400_more_days_and_an_expired_session_is_gone(key):
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=1))
    session = opened(key)
    session["a"] = 2
    session.save()
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=399)
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert opened(key).session_key is None


def test_a_cycled_key_keeps_the_data(key):
    session = opened(key)
    session.cycle_key()
    assert opened(session.session_key)["a"] == 1
    assert opened(key).is_empty()


@pytest.mark.parametrize("text", ["", '{"game:podk', "[]", "[" * 100_000], ids=lambda text: text[:12])
def test_an_unreadable_row_is_kept_and_play_goes_on(key, text, caplog):
    Session.objects.update(session_data=text)
    session = opened(key)
    session["a"] = 2
    session.save()
    assert json.loads(Session.objects.get().session_data) == {"unreadable": text, "a": 2}
    assert "cannot be read" in caplog.text


@pytest.mark.parametrize("cookie", ['"abcdefgh\\000"', "x" * 5000, "' OR 1=1 --", "a" * 32])
def test_a_made_up_cookie_is_not_adopted(client, cookie):
    client.get("/")
    token = client.cookies["csrftoken"].value
    response = client.post("/", {"do": "deal"}, headers={"Cookie": f"csrftoken={token}; sessionid={cookie}"})
    assert response.status_code == 302
    assert response.cookies["sessionid"].value == Session.objects.get().pk != cookie


def test_a_session_stops_growing_however_many_games_are_played(key):
    session = opened(key)

    def size_after(games):
        for number in range(games):
            for variant, rules in VARIANTS.items():
                sitting = SoloGame(random_game(0, rules), list(Level)[number % 4], step=1, hints=number % 2)
                store.save_sitting(session, variant, sitting)
        return len(Session.objects.get().session_data)

    full = size_after(4 * RECENT_GAMES)
    assert size_after(RECENT_GAMES + 2) < full + 30 < 12_000  # a few counts gain a digit
    assert FinishedGame.objects.count() == RECENT_GAMES
