import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.progress.models import Game
from game.solo.models import SavedGame
from game.solo.store import Conflict
from game.visitors.models import UnreadableValue
from tests.client import Visitor, drop_cookie


def spoil(board, change):
    row = SavedGame.objects.get(board=board)
    spoiled = change(json.loads(row.state))
    SavedGame.objects.filter(pk=row.pk).update(state=json.dumps(spoiled))
    return spoiled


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
    spoiled = spoil("podkidnoy", change)

    first.reload().press("deal")
    assert "не удалось прочитать" in first.text("#notice")
    assert (len(first.cards("#hand")), first.text("#score [aria-hidden]")) == (6, "0 : 1")
    assert Visitor("/prostoy/", first.client).stored == other
    assert json.loads(UnreadableValue.objects.get().value) == spoiled
    assert "cannot be read" in caplog.text


def test_a_press_after_the_session_has_gone_gets_a_new_game_and_a_word(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh")
    Session.objects.all().delete()
    assert "сдали заново" in visitor.press("card 7s").text("#notice")
    assert visitor.stored.record.moves == ()


def test_a_browser_that_drops_the_session_cookie_is_not_dealt_to_for_ever(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh; attacker: 1")
    drop_cookie(visitor.client)
    assert visitor.press("continue").state == "dealing"
    assert not visitor.page.select(".automatic")


def test_a_stale_csrf_token_gets_the_board_back_and_the_next_press_works(seated):
    visitor = seated("hand 0: 7s Ah; hand 1: 8s Kh", client=Client(enforce_csrf_checks=True))
    del visitor.client.cookies["csrftoken"]
    assert (visitor.press("card 7s").response.status_code, visitor.cards("#table")) == (403, [])
    assert visitor.press("card 7s").cards("#table") == ["7s"]


def test_of_two_requests_that_loaded_one_game_only_the_first_saves_and_counts(visitor):
    player = visitor().wait()
    first, second = player.slot, player.slot
    first.save(first.game.given_up())
    for stale in (second.game.given_up(), second.game.renumbered()):
        with pytest.raises(Conflict):
            second.save(stale)
    assert (player.stored, player.tally().games, Game.objects.count()) == (first.game, 1, 1)


def test_a_press_that_loses_the_race_gets_the_game_as_it_stands(seated, monkeypatch):
    player = seated("hand 0: 7s Ah; hand 1: 8s Kh")
    other_tab = player.slot

    def overtaken(*_):
        other_tab.save(other_tab.game.given_up())
        return []

    monkeypatch.setattr("game.solo.views.replies", overtaken)
    assert (player.press("card 7s").state, player.moves) == ("over", [])
    assert "ушла вперёд" in player.text("#notice")


def test_a_game_that_ends_as_its_visitor_is_erased_leaves_nothing(seated, monkeypatch):
    player = seated("hand 0: 7s Ah; hand 1: 8s Kh").press("resign")
    monkeypatch.setattr("game.solo.views.replies", lambda *_: (player.row.delete(), [])[1])
    assert player.press("resign").response["HX-Redirect"] == "/"
    assert (Game.objects.exists(), SavedGame.objects.exists()) == (False, False)
