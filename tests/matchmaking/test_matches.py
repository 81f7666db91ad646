"""A room of strangers: what they see of each other, how a game is lost, and what comes after it."""

import json

import pytest
from django.utils import translation

from game.board.cast import PEOPLE_FACES, drawn_name
from game.matchmaking.models import Block
from game.progress import people_rating
from game.progress.models import Game, PeopleRating, Player
from game.rooms import models, store
from game.rooms.live import boards
from game.rooms.state import timing
from game.rooms.state.events import WalkOut
from game.visitors.models import Visitor
from tests.games import SAVED

LONG = "hand 0: 6s 7h 8d 9s Ts; hand 1: Js Qh Kd As Ah"
FOUR = "hand 0: 7s; hand 1: 8s Kh Kd; hand 2: 9d Qh Qd; hand 3: 6h Ad Ah"


def results(*people):
    return ["".join(Player.objects.filter(visitor=one.id).values_list("result", flat=True)) for one in people]


def test_nothing_typed_or_chosen_elsewhere_reaches_a_stranger(club):
    known, other = club.arrive(path="/friends/").create(name="Зюзя"), club.arrive()
    friends_room = known.path.split("/")[-2]
    known.seek().post("accept")
    other.seek()
    known.look().press("accept", cut="Зюзя")
    other.press("accept", cut="912345678")
    club.code = other.path.split("/")[-2]
    known.look()
    faces = club.room.faces
    for do in ("join", *(f"face {face}" for face in PEOPLE_FACES if face not in faces)):
        known.post(do, name="Зюзя")
    known.press("resign", "resign").press("again", cut="Зюзя")
    pages = [other.path + part for part in ("", "people/", "log/", "record/")] + ["/stats/"]
    pages += [other.look().attribute("href", f"[data-action={link}]") for link in ("review", "verify")]
    text = "".join(other.client.get(page).text for page in pages) + club.row.state.replace(known.id, "")
    text += json.dumps(other.client.get(pages[3]).json(), ensure_ascii=False)
    assert [one for one in ("Зюзя", "912345678", friends_room, known.id) if one in text] == []
    assert club.room.faces == faces
    assert "room-link" not in text


def test_a_drawn_name_is_in_the_readers_language(club):
    first, second = club.match()
    name = club.room.players[1].name
    with translation.override("ru"):
        russian = drawn_name(name)
    second.press("resign", "resign")
    assert name != russian
    for page in (first.path, "/stats/"):
        assert russian in first.client.get(page).text
        assert name in first.client.get(f"/en{page}").text


def test_there_is_no_host_and_no_watcher(club):
    first, second = club.match()
    outsider = club.arrive(path=first.path)
    for part in ("", "people/", "log/", "face/", "rules/", "record/"):
        answer = outsider.client.get(first.path + part)
        assert (answer.status_code, "data-ticket" in answer.text) == (404, False)
    outsider.post("join", name="Зритель")
    second.press("resign", "resign")
    before = club.room.public()
    for do in ("start", "remove 2", "unseat 2", "seats 3", "match 3", "move 2 0", "sit", "stand-in 1"):
        first.look().post(do).post(do)
    first.client.post(f"{first.path}rules/", {"seats": 3})
    assert (club.room.public(), Visitor.objects.count()) == (before, 2)


def test_leaving_before_the_first_move_asks_and_is_a_rated_loss(club):
    first, second = club.match()
    assert "дураком" in first.press("leave").text("#question")
    assert first.press("leave").response["HX-Redirect"] == "/people/"
    assert (results(first, second), second.look().state) == (["L", "W"], "over")
    assert "1307 (+107)" in second.text("#rating-change")
    assert "again" not in second.offered
    assert first.client.get(second.path).status_code == 404
    review = second.attribute("href", "[data-action=review]")
    assert [club.code in one.client.get(review).text for one in (first, second)] == [False, True]
    assert "<b>1093</b>" in first.client.get("/stats/").text
    assert not Visitor.objects.filter(rating_points__isnull=False).exists()


def test_erasing_in_mid_game_is_the_others_rated_win(club):
    first, second = club.match()
    gone, name = first.id, club.room.players[0].name
    first.client.post("/erase/")
    assert (results(second), PeopleRating.objects.get().value > 1200) == (["W"], True)
    assert [word for word in (gone, name) if word in club.row.state] == []
    assert second.look().state == "over"


def test_two_timeouts_in_a_row_lose_and_a_move_between_them_does_not(club, deal_position):
    deal_position(LONG)
    first, second = club.match()
    club.wait(30)
    assert "проиграете" in first.text("#remarks")
    second.press("take")
    club.wait(5)
    first.press("card 7h")
    second.look().press("take")
    club.wait(35)
    second.press("take")
    club.wait(29)
    assert first.state == "visitor"
    club.wait(6)
    assert (results(first, second), "дважды" in second.text("#remarks")) == (["L", "W"], True)


def test_whoever_closes_the_page_loses_even_if_the_other_goes_before_the_clock_says_so(club, deal_position):
    deal_position(LONG)
    first, second = club.match()
    second.connected = False
    club.wait(20)
    first.press("card 6s")
    club.wait(25)
    first.connected = False
    club.wait(60)
    assert results(first, second) == ["W", "L"]


def test_an_outage_costs_nobody_their_clock_or_the_game(club, deal_position):
    deal_position(LONG)
    first, second = club.match()
    club.wait(30)
    second.press("take")
    club.wait(25)
    club.outage(120)
    club.wait(35)
    assert (second.state, results(first, second)) == ("visitor", ["", ""])


def test_whoever_does_not_come_back_after_an_outage_has_not_lost(club, deal_position):
    deal_position(LONG)
    first, second = club.match()
    first.connected = False
    club.outage(600)
    club.wait(31)
    second.press("take")
    club.wait(40)
    assert ("не в счёт" in second.text("h1"), Game.objects.count()) == (True, 0)
    assert (second.seek().state, first.seek().state) == ("waiting", "found")


def test_a_site_that_runs_on_and_cannot_be_reached_makes_no_loser(club, deal_position):
    deal_position("rules: after_take; hand 0: 6s 6h 8d 9s; hand 1: Js Qh Kd As")
    first, second = club.match()
    first.press("card 6s", "confirm")
    second.look().press("take")
    club.wait(28)
    first.connected = second.connected = False
    club.wait(36)  # the clock has run out on a throw-in and then on a lead, and nobody is away yet
    assert (club.room.players[0].timeouts, club.room.deserted) == (2, False)
    club.wait(timing.ABANDONED + 60)
    assert (club.room.called_off, club.row.over, Game.objects.count()) == (True, True, 0)


def test_a_restored_game_is_called_off(club):
    first, _ = club.match()
    store.mark_restored()
    assert boards.draw({}, first.attribute("data-ticket"), "ru") is None
    assert "не в счёт" in first.reload().text("h1")


def test_a_rematch_needs_everybody_and_counts_for_less(club):
    first, second = club.match()
    changes = []
    for _ in range(3):
        second.look().press("resign", "resign", "again")
        changes.append(people_rating.change_in(club.code, first.id).points)
        assert first.look().state == "over"
        assert first.press("again").state != "over"
    assert changes[2] < changes[1] * 0.7 < changes[0] * 0.7**2


def test_nobody_is_dealt_a_rematch_after_going_away_or_back_to_the_queue(club):
    first, second = club.match()
    first.press("resign", "resign", "again")
    first.connected = False
    club.wait(60)
    assert not second.look().page.select("[data-action=again]")
    assert second.post("again").state == "over"
    assert second.seek().state == "waiting"
    assert first.look().post("again").state == "over"


def test_every_other_page_leads_back_to_a_game_that_is_going_on(club):
    first, second = club.match()
    room = first.path
    assert not first.reload().page.select("#seek")
    first.path = "/rules/"
    assert first.client.get(first.reload().attribute("href", "#seek a")).url == room
    second.press("resign", "resign")
    assert not first.reload().page.select("#seek")


def test_strangers_can_greet_and_cannot_taunt(club):
    first, _second = club.match()
    offered = {button["value"] for button in first.reload().page.select(".phrases button")}
    assert ("say hello" in offered, "say cap" in offered) == (True, False)
    first.post("say cap")
    assert club.room.players[0].phrase == ""


def test_a_game_from_one_address_is_not_rated(club):
    first, second = club.match(club.arrive("2001:db8::1"), club.arrive("2001:db8::2"))
    first.press("resign", "resign")
    assert (results(second), PeopleRating.objects.count()) == (["W"], 0)
    assert first.text("#unrated") == "Эта партия без рейтинга."  # the cause would say where the other is


def test_a_block_asks_is_kept_and_shows_the_other_nothing(club):
    first, second = club.match()
    second.press("say oops", "resign", "resign")
    assert first.look().text("#heard")
    seen = second.attribute("data-etag")
    first.press("block 2")
    assert (bool(first.text("#question")), Block.objects.count()) == (True, 0)
    first.press("block 2").post("block 2").post("block 1")
    assert (second.look().attribute("data-etag"), Block.objects.count()) == (seen, 1)
    assert (first.text("#heard"), "again" in first.offered) == ("", False)
    second.press("again")
    assert first.post("again").state == "over"
    models.Room.objects.all().delete()
    assert (second.seek().state, first.seek().state) == ("waiting", "waiting")
    assert (club.arrive().seek().state, second.look().state) == ("found", "found")
    second.client.post("/erase/")
    assert not Block.objects.exists()


@pytest.mark.parametrize("says_so", [True, False])
def test_whoever_is_out_may_move_on_and_still_has_their_win(club, deal_position, monkeypatch, says_so):
    deal_position(FOUR)
    monkeypatch.setattr("random.SystemRandom.sample", lambda self, among, count: list(among)[:count])
    first, second = club.match(club.arrive(), club.arrive(), queue="four", lingering=30)
    assert "seek four" not in first.offered
    first.press("card 7s")
    second.look().press("card 8s")
    club.wait(4)
    club.people = [second]
    assert "seek four" in first.offered
    assert first.seek("four").state == "waiting"
    if says_so:
        second.look().press("leave", "leave")
    else:
        second.connected = False
        club.wait(timing.ABANDONED + 60)
    assert results(first, second) == ["W", "L"]


def test_a_stored_match_opens_and_can_be_lost(club):
    text = (SAVED / "room-v2-strangers.json").read_text(encoding="utf-8")
    club.code = store.create(store.read("", text))
    assert (club.room.rated, club.room.setup.queue, club.room.people[0].blocked) == (True, "podkidnoy", (2,))
    store.update(club.code, [WalkOut(club.room.players[1].visitor_id)])
    assert club.room.game.position.losers == (1,)
