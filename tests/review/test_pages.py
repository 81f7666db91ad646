from dataclasses import replace
from random import Random

import pytest
from django.test import Client

from game.coach.decisions import Decision, verdict_on
from game.engine.cards import spell
from game.engine.link import link_of, record_of
from game.engine.position import Position
from game.engine.record import record_from_json
from game.engine.variants import VARIANTS
from game.progress.models import Game, Tally
from game.review import analysis
from game.throttling import queues
from tests.client import Visitor, visitor_of
from tests.games import random_game
from tests.review.helpers import (
    ACE_FIRST,
    address,
    analysed,
    cards,
    ending,
    long_game,
    player_of,
    short_game,
    soup,
    words,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def no_thinking(monkeypatch):
    def stop():
        monkeypatch.setattr("game.review.analysis.moments_after", None)

    return stop


def test_the_page_opens_without_thinking_or_storing(client, no_thinking):
    no_thinking()
    response = client.get(address(short_game()))
    assert soup(response).select_one("progress")["value"] == "0"
    assert not visitor_of(client).is_stored


def test_the_analysis_comes_in_slices_and_then_from_the_cache(client, no_thinking, monkeypatch):
    monkeypatch.setattr(analysis, "SLICE", 1)
    record = short_game(8)
    progress = [int(page.select_one("progress")["value"]) for page in analysed(client, record)[:-1]]
    assert len(progress) > 1
    assert progress == sorted(set(progress))
    no_thinking()
    page = soup(Client().get(address(record)))
    assert page.select("[data-done]")
    assert len(page.select_one("#chart .line")["points"].split()) == 9
    assert not soup(client.get(address(record, query="?seat=1"))).select("[data-done]")


def test_without_a_script_the_page_reloads_until_it_is_done(client, monkeypatch):
    monkeypatch.setattr(analysis, "SLICE", 1)
    record = short_game(6)
    again = address(record) + soup(client.get(address(record))).select_one(".unscripted")["href"]
    responses = [client.get(again)]
    while "Refresh" in responses[-1].headers:
        responses.append(client.get(again))
    assert len(responses) > 1
    assert soup(responses[-1]).select("[data-done]")


def test_a_blunder_is_shown_with_the_better_move_and_its_proof(client, deal_position):
    deal_position(ACE_FIRST)
    record = ending("attack 7d", "beat 7d Kc", "pass")
    analysed(player_of(record, client=client), record)
    page = soup(client.get(address(record)))
    assert words(page, "#turning-points .what") == "Зевок · кон 1 · доказано"
    assert words(page, "#turning-points .instead") == "7 выигрыш → проигрыш Оставить на выход"
    assert [card["data-card"] for card in page.select(".card.played, .card.answer")] == ["7d", "Ac"]
    assert "Просчитано до последней карты" in words(page, "#comment")
    assert words(page, "#opponent .seat > .unseen") == "Соперник (отбивается): 1 карта"
    assert words(page, "#luck h3").endswith("0 из 1")


@pytest.mark.parametrize(("noise", "opening"), [(0.01, "Лучше Т."), (0.1, "Хорошо и так: Т.")])
def test_another_move_is_called_better_only_beyond_the_noise(
    client, deal_position, monkeypatch, noise, opening
):
    def judge(view, played):
        other = next(move for move in view.legal if move != played)
        return Decision(played, other, {other: 0.6, played: 0.5}, False, verdict_on(0.1, noise))

    monkeypatch.setattr("game.coach.timeline.judge", judge)
    deal_position(ACE_FIRST)
    record = ending("attack 7d", "beat 7d Kc", "pass")
    analysed(client, record)
    assert (
        words(soup(client.get(address(record, "position/", "?at=0"))), "#comment .why:not(#unexplained) b")
        == opening
    )


@pytest.mark.parametrize(("variant", "seat"), [("podkidnoy", 0), ("perevodnoy", 1), ("prostoy", 0)])
def test_each_position_shows_the_real_cards(client, variant, seat):
    record = random_game(5, VARIANTS[variant])
    for at in range(0, len(record.moves), 9):
        hands = record.positions[at].hands
        page = soup(client.get(address(record, "position/", f"?at={at}&seat={seat}")))
        assert (cards(page, "#hand"), cards(page, "#opponent")) == (
            set(spell(hands[seat])),
            set(spell(hands[1 - seat])),
        )
        assert not cards(
            soup(client.get(address(record, "position/", f"?at={at}&cards=hidden"))), "#opponent"
        )


@pytest.mark.parametrize(
    ("query", "at"), [("at=999", "8"), ("at=-1", "0"), ("at=x&seat=7", "0"), ("at=²", "0")]
)
def test_a_place_outside_the_game_is_brought_inside(client, query, at):
    assert soup(client.get(address(short_game(8), query=f"?{query}"))).select_one("#board")["data-at"] == at


def test_a_game_resigned_before_any_move_has_a_review(client):
    record = replace(short_game(0), resigned=0)
    assert "выбирать не пришлось" in words(
        analysed(player_of(record, client=client), record)[-1], "#turning-points"
    )
    assert "Вы сдались." in words(soup(client.get(address(record))), "#comment")


@pytest.mark.parametrize("page", ["/review/{}/", "/review/{}/analysis/", "/review/{}/record/", "/fair/{}/"])
def test_a_spoiled_link_names_the_cause(client, page):
    link = link_of(short_game())
    for text, status, cause in (
        (link[:-5], 400, "The link is cut short or altered."),
        ("9" + link, 400, "The link is of a version that this site does not know."),
        (link * 60, 413, "A link may be at most 2000 characters long."),
    ):
        response = client.get("/en" + page.format(text))
        assert (response.status_code, words(soup(response), "#cause")) == (status, cause)


@pytest.mark.parametrize("cause", ["rate limit", "full queue"])
def test_a_reader_who_must_wait_sees_no_error_and_goes_on(client, settings, monkeypatch, cause):
    monkeypatch.setattr(analysis, "SLICE", 1)
    done, waiting = short_game(1), short_game(8)
    analysed(client, done)
    progress = soup(client.get(address(waiting, "analysis/"))).progress["value"]
    with monkeypatch.context() as patch:
        if cause == "rate limit":
            patch.setitem(settings.RATE_LIMITS, "reviews", (0, 60))
        else:
            patch.setattr(queues.ANALYSIS, "places", 0)
        scripted, plain = (client.get(address(waiting, *end)) for end in (["analysis/"], ["", "?analyse"]))
        for response in (scripted, plain):
            part = soup(response).select_one("#turning-points")
            assert (response.status_code, soup(response).progress["value"]) == (200, progress)
            assert "Разбор продолжится сам" in words(soup(response), "#summary")
            assert part["data-wait"] == plain.headers["Refresh"] != "0"
        assert soup(client.get(address(done, "analysis/"))).select("[data-done]")
    assert int(soup(client.get(address(waiting, "analysis/"))).progress["value"]) > int(progress)


def test_the_pages_of_the_longest_game_replay_nothing_after_the_first(client, monkeypatch):
    page, at_300 = address(long_game()), address(long_game(), "position/", "?at=300")
    client.get(page)
    monkeypatch.delattr(Position, "play")
    assert len(soup(client.get(page)).select("#moves a")) == 500
    assert soup(client.get(at_300)).select_one("#board")["data-at"] == "300"


def test_the_list_of_moves_is_in_each_reader_s_language_and_keeps_the_options(client, deal_position):
    deal_position(ACE_FIRST)
    record = ending("attack 7d", "beat 7d Kc", "pass")
    path = address(record, query="?cards=hidden")
    player_of(record, 1, client=client)
    russian, english = (soup(client.get(prefix + path)) for prefix in ("", "/en"))
    assert words(russian, "#moves a") == "Соперник: 7 Вы: К на 7 Соперник: «бито»"
    assert words(english, "#moves a") == "The opponent: 7 You: K on 7 The opponent: done"
    assert english.select("#moves a")[2]["href"] == "?at=2&seat=1&cards=hidden#viewer"


def test_the_record_can_be_downloaded(client):
    record = short_game()
    assert record_from_json(client.get(address(record, "record/")).json()) == record


@pytest.mark.parametrize(("at", "seat"), [(5, 0), (0, 1)])
def test_a_replayed_game_counts_for_nothing_and_leaves_the_saved_one(client, plain_computer, at, seat):
    saved = Visitor(client=client).press("deal").stored
    record = replace(short_game(8), resigned=0, redeals=(1, 1), cut="<script>")
    assert client.post(address(record, "replay/"), {"at": at, "seat": seat}).url == "/practice/"
    replaying = Visitor("/practice/", client)
    assert set(replaying.cards("#hand")) == set(spell(record.positions[at].hands[seat]))
    assert not replaying.page.select("[data-seal], #redeal-proof")

    review = replaying.finish(Random(0)).page.select_one('[data-action="review"]')["href"]
    downloaded = client.get("/game/practice/record/").text
    assert client.post("/review/", {"text": downloaded}).url == review
    played, page = record_of(review.split("/")[2]), soup(client.get(review, {"at": at}))
    assert played.moves[:at] == record.moves[:at]
    assert cards(page, "#hand") == set(spell(record.positions[at].hands[seat]))
    told = {seat: "Вы победили!", 1 - seat: "Вы остались в дураках", "draw": "Ничья!"}
    assert told[replaying.stored.position.result] in words(page, "#review header")
    assert Visitor(client=client).stored == saved
    assert not Game.objects.exists()
    assert not Tally.objects.exists()


def test_there_is_nothing_to_replay_from_the_end(client):
    record = random_game(5, VARIANTS["podkidnoy"])
    assert client.post(address(record, "replay/"), {"at": 999}).url.startswith(address(record))


def test_finished_games_are_listed_with_the_statistics_and_the_one_in_progress_is_not(client, plain_computer):
    visitor = Visitor(client=client).press("deal").wait().press("resign", "resign")
    finished = visitor.stored.record
    visitor.press("again")
    (entry,) = soup(client.get("/stats/")).select("#recent-games li")
    assert entry.a["href"] == address(finished)
    assert words(entry, "b, span") == "Поражение Подкидной дурак · Любитель"


def test_playing_on_near_the_limit_is_told_so_and_ends_in_no_dead_link(client, plain_computer):
    assert not soup(client.get(address(short_game()))).select("#move-limit")
    record = long_game()
    assert "500" in words(soup(client.get(address(record))), "#move-limit")
    client.post(address(record, "replay/"), {"at": 499, "seat": 0})
    over = Visitor("/practice/", client).finish(Random(0))
    assert len(over.moves) > 500
    assert "/review/" not in str(over.page.select_one("#board"))
    assert "500" in over.text(".finale")
