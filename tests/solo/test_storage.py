import json
from pathlib import Path
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from game.models import SetAside
from game.progress.tallies import load_score
from game.visitors.preferences import load_preferences

from game.solo import store
from tests.client import Visitor

SAVED = Path(__file__).parents[1] / "saved"


def spoil(client, key, change):
    session = client.session
    session[key] = change(session[key])
    session.save()
    return session[key]


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game | {"version": 99},
        lambda game: game | {"record": game["record"] | {"moves": ["take"]}},
        lambda game: game | {"laid": ["6s", "7s", "8s"]},
        lambda game: game | {"lingering": True},
        lambda game: "rubbish",
        lambda game: None,
    ],
)
def test_an_unreadable_game_is_kept_aside_and_costs_nothing_else(visitor, change, caplog, monkeypatch):
    monkeypatch.setattr("game.solo.solo_game.may_redeal", lambda hand: False)
    first = visitor().wait().press("resign", "resign", "again")
    other = visitor("/prostoy/", first.client).stored
    spoiled = spoil(first.client, "game:podkidnoy", change)

    first.reload().press("deal")
    assert "не удалось прочитать" in first.text("#notice")
    assert (len(first.cards("#hand")), first.text("#score [aria-hidden]")) == (6, "0 : 1")
    assert Visitor("/prostoy/", first.client).stored == other
    assert json.loads(SetAside.objects.get().value) == spoiled
    assert "cannot be read" in caplog.text


def test_a_press_after_the_session_has_gone_gets_a_new_game_and_a_word(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh")
    Session.objects.all().delete()
    assert "сдали заново" in visitor.press("card 7s").text("#notice")
    assert visitor.stored.record.moves == ()


def test_a_browser_that_drops_the_session_cookie_is_not_dealt_to_for_ever(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh; attacker: 1")
    del visitor.client.cookies["sessionid"]
    assert visitor.press("continue").state == "dealing"
    assert not visitor.page.select(".automatic")


def test_a_stale_csrf_token_gets_the_board_back_and_the_next_press_works(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh", client=Client(enforce_csrf_checks=True))
    del visitor.client.cookies["csrftoken"]
    assert (visitor.press("card 7s").response.status_code, visitor.cards("#table")) == (403, [])
    assert visitor.press("card 7s").cards("#table") == ["7s"]


def test_a_saved_version_1_session_opens_whole(db, plain_computer):
    client = Client()
    session = client.session
    session.update(json.loads((SAVED / "session-v1.json").read_text()))
    session.save()
    assert load_preferences(session).sort == "rank"
    assert load_score(session, "podkidnoy").of().games == 2
    assert store.games_in_progress(session) == {"podkidnoy", "perevodnoy"}
    assert len(Visitor("/", client).cards("#table .pair:has(.laid)")) == 1
    assert Visitor("/prostoy/", client).state == "over"
    assert Visitor("/perevodnoy/", client).finish(Random(0)).state == "over"
    assert not SetAside.objects.exists()
