"""The deal of the day."""

import json
import re
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from game.engine.deal import seal
from game.engine.link import link_of
from game.engine.record import record_to_json
from game.progress.models import Game, Mistake, Player, RatingPoint, Streak
from game.review.models import Analysis
from game.solo.daily.deal import deal_of
from game.solo.models import DailyKey
from game.throttling import queues
from game.visitors.models import UnreadableValue
from tests.client import Visitor
from tests.release_1 import old_browser, sample

DAY = date(2027, 3, 8)
MIDNIGHT = datetime(2027, 3, 8, 21, tzinfo=UTC)  # in Moscow, at its end
SHORT = "hand 0: As 6h; hand 1: 7d 8h"
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Sets the time, counted from the end of the day."""

    def to(**offset):
        monkeypatch.setattr(timezone, "now", lambda: MIDNIGHT + timedelta(**offset))

    to(hours=-5, minutes=-30)
    DailyKey(pk=1, key="for tests").save()
    return to


def resigned(client=None):
    return Visitor("/daily/", client).press("deal").wait().press("resign", "resign")


def analysed(visitor):
    while "line" not in (answer := visitor.client.post("/daily/accuracy/").json()):
        assert answer == {"wait": 0}
    return answer


def test_everyone_meets_the_same_cards_and_the_same_answers_whatever_their_settings():
    plain = Visitor("/daily/", htmx=False).press("deal").finish(Random(1))
    other = Visitor("/en/daily/").choose(level="novice", after_take="on").press("deal").finish(Random(1))
    assert plain.stored.record == other.stored.record
    assert len(plain.moves) > 30


def test_the_deck_follows_from_the_day_and_the_stored_key_alone(settings):
    deals = [deal_of(DAY + timedelta(days=later)) for later in range(100)]
    assert len({deal.deck for deal in deals}) == 100
    assert not any(deal.entitled_to_redeal() or deal.cut for deal in deals)
    settings.SECRET_KEY = "another node's, or a new one"
    assert deal_of(DAY) == deals[0]
    decks = set()
    for _ in range(2):
        DailyKey.objects.all().delete()
        decks.add(deal_of(DAY).deck)
    assert len(decks - {deals[0].deck}) == 2


def test_there_is_one_try_and_no_hint(visitor):
    player = visitor("/daily/").wait()
    assert "hint" not in player.offered
    assert player.post("hint").stored.hints == 0
    ended = player.press("resign", "resign").stored
    for do in ("again", "stronger", "deal", "redeal", "preset"):
        assert player.post(do).stored == ended
    assert (player.offered, player.page.select("[name=cut], [data-next-seal]")) == ([], [])
    assert Game.objects.count() == RatingPoint.objects.count() == 1


def crawl(client):
    """The text and the redirects of every page that could know of the visitor's games."""
    paths = ["/daily/", "/en/daily/", "/daily/analysis/", "/stats/", "/games/", "/practice/", "/carry/"]
    paths += ["/review/", "/fair/", "/puzzles/", "/puzzles/mine/"]
    paths += [f"/game/daily/{dialog}/" for dialog in ("log", "discard", "record")]
    responses = [client.get(path, follow=True) for path in paths]
    return "".join(f"{response.redirect_chain} {response.text}" for response in responses)


def test_nothing_opens_the_deck_until_the_day_has_turned(visitor, clock):
    player = visitor("/daily/").finish(Random(1))
    record, answer = player.stored.record, analysed(player)
    secrets = (record.secret, link_of(record))
    clock(seconds=-1)
    seen = crawl(player.client) + json.dumps(answer)
    assert seal(record.secret) in seen
    assert not any(secret in seen for secret in secrets)
    yesterday = link_of(deal_of(DAY - timedelta(days=1)))
    assert set(re.findall(r"/(?:review|fair)/([\w-]{20,})", seen)) == {yesterday}
    assert player.client.get("/game/daily/record/").status_code == 404
    assert not any(mistake.link in seen for mistake in Mistake.objects.all())

    clock(seconds=0)
    assert all(secret in player.client.get("/daily/").text for secret in secrets)
    assert link_of(record) in player.client.get("/stats/").text
    assert record.secret in Client().get("/daily/").text
    download = player.reload().page.select_one('a[data-action="record"]')["href"]
    assert player.client.get(download).json() == record_to_json(record)
    assert player.press("deal").stored.record.deck == deal_of(DAY + timedelta(days=1)).deck
    assert Mistake.objects.first().link in player.client.get("/puzzles/mine/").url


@pytest.mark.parametrize("path", ["/", "/daily/"])
def test_a_move_writes_only_its_saved_game(seated, path, django_assert_max_num_queries):
    player = seated(SHORT, path)
    with django_assert_max_num_queries(5) as queries:
        player.press("card As")
    assert [query["sql"].split()[:2] for query in queries if not query["sql"].startswith("SELECT")] == [
        ["UPDATE", '"solo_savedgame"']
    ]


def test_giving_up_shows_nothing_of_the_opponents_hand(plain_computer):
    player = resigned()
    assert player.cards("#opponent") == []
    assert "Козырей за" not in player.client.get("/stats/").text


def test_the_page_says_when_the_day_turns_and_stores_nothing():
    page = Visitor("/daily/")
    assert page.text("#next-deal") == "Новая раздача — в полночь по Москве, через 5 ч 30 мин."
    assert datetime.fromisoformat(page.page.select_one("#next-deal time")["datetime"]) == MIDNIGHT
    assert not Session.objects.exists()


@pytest.mark.parametrize("htmx", [True, False])
def test_a_game_that_midnight_finds_going_on_keeps_the_streak_and_is_late(seated, clock, htmx):
    player = seated(SHORT, "/daily/", htmx=htmx).press("card As").wait()
    clock(minutes=59)
    assert "после полуночи" in player.reload().press("resign", "resign").text("#results")
    assert player.page.select('[data-action="review"]')
    assert Streak.objects.values_list("last", "days", "best").get() == (DAY, 1, 1)
    assert Game.objects.get().late
    assert player.reload().press("deal").stored.day == DAY + timedelta(days=1)


@pytest.mark.parametrize(("moves", "minutes"), [((), 0), (("card As",), 60)])
def test_a_press_on_an_old_days_board_brings_the_new_deal(seated, clock, moves, minutes):
    player = seated(SHORT, "/daily/").press(*moves).wait()
    clock(minutes=minutes)
    assert "новый день" in player.press("card 6h").text("#notice")
    assert (player.moves, player.stored.day) == ([], DAY + timedelta(days=1))
    assert not UnreadableValue.objects.exists()


def test_a_streak_grows_by_the_day_and_ends_with_a_missed_one(plain_computer, clock):
    client, shown = Client(), []
    for day in (0, 1, 2, 4):
        clock(days=day, seconds=-1)
        shown.append(resigned(client).text(".streak"))
    assert shown == ["1 день подряд", "2 дня подряд", "3 дня подряд", "1 день подряд рекорд — 3"]


def test_ones_result_stands_beside_the_others_with_a_line_that_names_no_card(seated, clock):
    rows = [("W", 90, {}), ("W", 70, {}), ("D", None, {}), ("L", 50, {}), ("L", 100, {"resigned": True})]
    rows += [("W", 10, {"finished_at": MIDNIGHT}), ("W", 10, {"day": DAY - timedelta(days=1)})]
    for result, accuracy, rest in rows:
        fields = {"day": DAY, "finished_at": timezone.now(), "sealed_until": MIDNIGHT, "rules": {}} | rest
        game = Game.objects.create(**fields)
        game.players.create(seat=0, result=result, accuracy=accuracy)
        game.players.create(seat=1, result="L", level="expert")
    player = seated("hand 0: As; hand 1: 7d 8d", "/daily/").press("card As").wait()
    player.history.update(accuracy=80)

    assert player.reload().text("#results tbody") == "Победа ✓ 40% Ничья 20% Поражение 40% Точность 80% 70%"
    assert "Кроме вас доиграли 5 человек. Вы сыграли точнее, чем 66% остальных." in player.text("#results")
    assert player.text(".shared") == (
        "Дурак, раздача дня за 8 марта: победа, точность 80%. А у вас как выйдет? http://testserver/daily/"
    )
    clock(hours=1)
    assert player.reload().text(".earlier .muted") == "Побед у остальных: 2 из 5. Их средняя точность — 70%."


def test_the_accuracy_comes_without_a_script_too(visitor):
    player = visitor("/daily/", htmx=False)
    assert player.client.get("/daily/analysis/").status_code == 404
    for _ in range(5):
        player.press(next(do for do in player.offered if not do.startswith(("resign", "undo"))))
    address = player.press("resign", "resign").page.select_one('[data-action="accuracy"]')["href"]
    while (response := player.client.get(address)).status_code == 200:
        assert response["Refresh"] == "0"
    assert response["Location"] == "/daily/#results"
    assert f"Точность {player.history.get().accuracy}%" in player.reload().text("#results")


def test_without_a_script_a_game_that_has_no_accuracy_says_why(seated):
    player = seated("hand 0: As; hand 1: 7d 8d", "/en/daily/", htmx=False).press("card As")
    response = player.client.get("/en/daily/analysis/")
    assert ("No move of yours" in response.text, "Refresh" in response) == (True, False)


def test_the_accuracy_waits_its_turn_to_think(seated, monkeypatch):
    monkeypatch.setattr(queues, "ANALYSIS", queues.FairQueue(places=1, timeout=60))
    player = seated(SHORT, "/daily/").press("card As").wait().press("resign", "resign")
    with queues.ANALYSIS.turn_of("another address", "another visitor"):
        assert player.client.post("/daily/accuracy/").json() == {"wait": 1}
        assert player.client.get("/daily/analysis/")["Refresh"] == "1"
    assert not Analysis.objects.exists()
    assert "Точность" in analysed(player)["line"]


def test_results_go_with_their_visitor(plain_computer):
    resigned().client.post("/erase/")
    assert not any(model.objects.exists() for model in (Game, Player, RatingPoint, Streak))


def test_the_accuracy_and_the_mistakes_outlast_the_cache_of_analyses(visitor, clock):
    player = visitor("/daily/").finish(Random(1))
    percent = re.search(r"\d+%", analysed(player)["line"])[0]
    Analysis.objects.all().delete()
    clock(days=8)
    assert f"точность {percent}" in player.client.get("/stats/").text
    assert f"точность {percent}" in player.reload().text(".earlier")
    assert "/better/" in player.client.get("/puzzles/mine/").url


def test_a_reset_leaves_the_streak_in_sight(plain_computer):
    player = resigned()
    player.client.post("/stats/daily/reset/")
    assert (
        Visitor("/en/stats/", player.client).text("#daily .figures") == "Days running 1 Most days running 1"
    )


def test_after_midnight_a_win_is_not_rated_and_a_loss_is(seated, clock):
    winner, loser = (seated(SHORT, "/daily/").press("card As").wait() for _ in range(2))
    clock(minutes=1)
    assert "на рейтинг не влияет" in winner.finish(Random(0)).text("#unrated")
    assert "−" in loser.press("resign", "resign").text("#rating-change")
    assert RatingPoint.objects.get().visitor == loser.row


@pytest.mark.parametrize("played_today", [False, True])
def test_a_deal_from_a_clock_that_ran_ahead_locks_nobody_out(plain_computer, clock, played_today):
    client = Client()
    for day in (-1, 0) if played_today else (-1,):
        clock(days=day, hours=-1)
        resigned(client)
    clock(days=30)
    resigned(client)
    clock(hours=-1)
    player = Visitor("/daily/", client)
    if not played_today:
        assert player.press("deal").wait().press("resign", "resign").text(".streak") == "2 дня подряд"
    assert (player.post("deal").state, player.stored.day) == ("over", DAY)
    assert player.history.filter(game__day=DAY).count() == 1
    clock(days=1, hours=-1)
    assert resigned(client).text(".streak") == "3 дня подряд"


def test_a_saved_version_1_day_opens_whole(plain_computer):
    client = old_browser(sample("daily-session-v1"))
    assert Visitor("/daily/", client).wait().press("resign", "resign").text(".streak") == "2 дня подряд"
