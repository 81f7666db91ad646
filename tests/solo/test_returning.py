"""The way between boards, the end of a game, and coming back to one later."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from game.progress.models import Game
from tests.client import Visitor

LOSING = "hand 0: 7s 9h; hand 1: 8s Ah"


def an_hour_passes():
    Game.objects.update(finished_at=F("finished_at") - timedelta(hours=1))


def reminders(visitor):
    return [link["href"] for link in visitor.reload().page.select("#reminders a")]


def test_the_menu_stays_short(visitor):
    assert len(visitor().reload().page.select(".menu a")) == 6


def test_one_tap_leads_to_each_other_board_and_going_there_and_back_changes_no_card(visitor):
    player = visitor().wait().reload()
    links, game = [link["href"] for link in player.page.select("nav.boards a")], player.stored
    assert links == ["/", "/perevodnoy/", "/prostoy/", "/table/"]
    for path in links[1:3]:
        assert (
            visitor(path, player.client).reload().page.select_one("nav.boards [aria-current]")["href"] == path
        )
    Visitor("/table/", player.client).create()
    assert player.reload().stored == game


def test_the_change_of_the_rating_is_on_the_cloth(seated):
    assert "−" in seated(LOSING).press("resign", "resign").text(".felt #rating-change")


@pytest.mark.parametrize("htmx", [True, False])
def test_after_an_hour_the_board_offers_the_next_game_in_place_of_the_defeat(seated, htmx):
    player = seated(LOSING, htmx=htmx).press("resign", "resign")
    seal = player.page.select_one("[data-next-seal]")["data-next-seal"]
    assert player.reload().page.select(".finale")
    an_hour_passes()
    assert (player.reload().state, player.offered) == ("over", ["again"])
    assert (player.text("#status"), player.page.select(".finale")) == ("С возвращением! Сыграем?", [])
    assert player.client.get(player.page.select_one('[data-action="review"]')["href"]).status_code == 200
    assert player.press("again").page.select_one("[data-seal]")["data-seal"] == seal


def test_it_names_the_daily_deal_and_mistakes_only_while_they_wait(seated):
    player = seated(LOSING).press("resign", "resign")
    an_hour_passes()
    assert reminders(player) == ["/daily/"]
    daily = seated(LOSING, "/daily/", player.client).press("resign", "resign")
    player.row.mistakes.create(link="a", due=timezone.localdate() + timedelta(days=1))
    assert reminders(player) == []
    player.row.mistakes.create(link="b", due=timezone.localdate())
    assert reminders(player) == ["/puzzles/mine/"]
    an_hour_passes()
    assert daily.reload().page.select("#results")
