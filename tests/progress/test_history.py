"""Finished games as rows: who played, how many are kept, and their list."""

from datetime import UTC, datetime

import pytest
from django.utils import timezone

from game.engine.record import Record
from game.engine.variants import Rules
from game.progress import history, mistakes
from game.progress.history import record_game
from game.progress.models import Game, Player, Tally
from game.puzzles.collection import daily_puzzle
from game.visitors import models
from tests.client import Visitor
from tests.games import random_game

pytestmark = pytest.mark.django_db
RECORD = random_game(0, Rules(seats=3))


def play_together(*visitors):
    people = [Player(visitor_id=one.pk, name=f"name {seat}") for seat, one in enumerate(visitors)]
    computers = [Player(level="expert", face="varya") for _ in range(3 - len(people))]
    record_game(RECORD, "room", people + computers, room="code")


def test_a_game_names_each_seat_and_counts_for_each_person(visitor):
    first, second = visitor(), visitor()
    play_together(first.row, second.row)
    losers = RECORD.replay().losers
    assert [seat.result == "L" for seat in Game.objects.get().players.order_by("seat")] == [
        seat in losers for seat in range(3)
    ]
    for seat, player in enumerate((first, second)):
        assert Tally.of(player.row, "room", "3 seats").losses == (seat in losers)
    page = Visitor("/en/stats/", second.client)
    assert "name 0, Expert" in page.text("#recent-games li")
    assert page.page.select_one("#recent-games li a")["href"].endswith("?seat=1")
    assert page.page.select("#room .figures")


def test_erasing_leaves_the_friend_the_game_and_the_game_goes_with_its_last_visitor(visitor):
    first, second = visitor(), visitor()
    play_together(first.row, second.row)
    first.history.update(accuracy=50, mistakes={})
    first.client.post("/erase/")
    assert Player.objects.values_list("visitor", "name", "accuracy").get(seat=0) == (None, "", None)
    assert second.history.get().name == "name 1"
    second.client.post("/erase/")
    assert (Game.objects.exists(), Player.objects.exists()) == (False, False)


def test_somebody_erased_during_the_game_is_not_stored_with_it(visitor):
    play_together(visitor().row, models.Visitor())
    assert Player.objects.values_list("visitor", "name").get(seat=1) == (None, "")


def test_old_games_leave_one_history_and_stay_in_the_tally_and_in_a_friends(visitor, monkeypatch):
    monkeypatch.setattr(history, "GAMES_KEPT", 3)
    keen, friend = visitor(), visitor()
    play_together(keen.row, friend.row)
    for _ in range(4):
        play_together(keen.row)
    assert (keen.history.count(), Tally.of(keen.row, "room").games, Game.objects.count()) == (3, 5, 4)
    assert friend.history.get().game.players.get(seat=0).visitor is None


def test_the_list_comes_in_pages_and_replays_nothing(visitor, monkeypatch, django_assert_max_num_queries):
    player = visitor()
    for _ in range(45):
        play_together(player.row)
    monkeypatch.setattr(Record, "opening", None)
    with django_assert_max_num_queries(12):  # two are for the bar of the queues
        page = Visitor("/stats/", player.client)
    sizes = [len(page.page.select("#recent-games li"))]
    while older := page.page.select_one("[rel=next]"):
        page = Visitor("/stats/" + older["href"].partition("#")[0], player.client)
        sizes.append(len(page.page.select("#recent-games li")))
    assert (sizes, page.text(".pages span")) == ([20, 20, 5], "41–45 из 45")
    assert all(player.client.get("/stats/", {"page": odd}).status_code == 200 for odd in ("x", "0", "9" * 30))


def test_the_site_has_one_today(visitor, monkeypatch):
    just_after_midnight = datetime(2027, 3, 8, 21, 10, tzinfo=UTC)  # in Moscow
    monkeypatch.setattr(timezone, "now", lambda: just_after_midnight)
    player = visitor("/daily/").wait().press("resign", "resign")
    today = player.stored.day
    assert (today.day, Visitor("/stats/", player.client).text("#recent-games time")) == (9, "9 марта")
    assert player.client.get("/puzzles/today/").url == f"/puzzles/{daily_puzzle(today).number}/"


def test_two_hundred_mistakes_are_kept_and_the_oldest_make_room(visitor):
    row = visitor().row
    for number in range(205):
        row.mistakes.create(link=str(number), due=timezone.localdate())
    mistakes.collect(row, RECORD, [])
    assert (row.mistakes.count(), row.mistakes.first().link) == (200, "5")
