"""From the tap to the deal."""

from datetime import UTC, datetime, timedelta

import pytest

from game.engine.deal import seal
from game.matchmaking import queues, rendering
from game.matchmaking.models import Offer, Seeker
from game.rooms.models import Room
from game.visitors.models import Visitor


def counts():
    return {queue: tuple(count) for queue, count in rendering.headcounts().items() if any(count)}


def test_two_taps_and_two_answers_deal_the_sealed_deck_with_both_cuts(club):
    first, second = club.arrive().reload(), club.arrive()
    assert (first.state, first.offered[0], Visitor.objects.count()) == ("idle", "seek podkidnoy", 0)
    assert (first.seek().seek().state, counts()) == ("waiting", {"podkidnoy": (1, 0)})
    assert first.client.get("/en/people/counts/").json()["four"] == "waiting: 0 · playing: 0"
    assert (second.seek().state, first.look().state) == ("found", "found")
    shown = first.attribute("data-next-seal", "code")
    assert "accept" not in first.press("accept", cut="0123abcd").offered
    first.post("accept", cut="ffffffff")  # from another tab
    assert not Room.objects.exists()
    second.press("accept", cut="89abcdef")
    assert first.look().path == second.path == first.client.get("/people/").url
    club.code = first.path.split("/")[-2]
    record = club.room.game.record
    assert (seal(record.secret), record.cut.split("/")[first.seat]) == (shown, "0123abcd")
    assert (len(first.cards("#hand")), record.rules.after_take, club.room.setup.clock) == (6, True, 30)
    assert (counts(), Seeker.objects.count()) == ({"podkidnoy": (0, 2)}, 0)
    assert (first.seek("perevodnoy").path, Seeker.objects.count()) == (second.path, 0)


def test_whoever_waits_in_several_queues_is_matched_in_one(club):
    both = club.arrive().seek("perevodnoy").seek("podkidnoy")
    assert club.arrive().seek("podkidnoy").state == "found"
    late = club.arrive().seek("perevodnoy")
    assert late.state == "waiting"
    club.linger(15, late)
    assert (both.look().state, "не ответили" in both.text("#seek-status")) == ("idle", True)


def test_two_who_share_two_queues_are_offered_one_match(club):
    first, second = (club.arrive().seek().seek("perevodnoy") for _ in range(2))
    club.arrive().seek().seek("perevodnoy")
    first.look().press("cancel")
    assert (second.look().state, Offer.objects.count()) == ("found", 1)


def test_whoever_is_let_down_keeps_their_place_and_an_old_answer_is_stale(club):
    patient = club.arrive().seek()
    club.arrive().seek()
    old = patient.look().press("accept").position
    club.linger(10, patient)
    later = club.arrive().seek()
    club.linger(5, patient)
    assert (patient.state, later.look().state) == ("found", "found")
    assert "accept" in patient.post("accept", position=old).offered
    later.press("cancel")
    assert (later.state, patient.look().state) == ("idle", "waiting")
    assert "не ответил" in patient.text("#seek-status")


def test_a_closed_page_leaves_the_queue_and_is_not_counted(club):
    gone = club.arrive().seek()
    club.linger(12)
    assert (counts(), club.arrive().seek().state) == ({}, "waiting")
    assert (gone.look().state, "прервалась" in gone.text("#seek-status")) == ("idle", True)


@pytest.mark.parametrize(("people", "seconds"), [(4, 0), (3, 30), (2, 30)])
def test_a_table_of_four_waits_half_a_minute_and_then_seats_labelled_computers(club, people, seconds):
    waiting = [club.arrive().seek("four") for _ in range(people)]
    if seconds:
        club.linger(seconds - 1, *waiting)
        assert {person.state for person in waiting} == {"waiting"}
    first, *_ = club.match(*waiting, queue="four", lingering=1)
    assert (len(club.room.people), len(first.page.select(".seat .tag"))) == (people, 4 - people)
    assert not club.room.rated


def test_the_longest_waiting_goes_first_and_a_rating_only_chooses_for_them():
    start = datetime(2030, 1, 1, tzinfo=UTC)

    def tables(*ratings, blocks=(), queue="podkidnoy"):
        places = [
            queues.Place(start + timedelta(seconds=n), queue, "abcde"[n], rating)
            for n, rating in enumerate(ratings)
        ]
        return ["".join(one.visitor_id for one in table) for table in queues.tables(places, blocks, start)]

    assert tables(900, 1800) == ["ab"]
    assert tables(900, 1800, 1790) == ["ac"]
    assert tables(1200, 1200, 1200, 1200) == ["ab", "cd"]
    assert tables(1200, 1200, 1800, blocks={("b", "a")}) == ["ac"]
    assert tables(*[1200] * 5, blocks={("b", "c"), ("d", "b")}, queue="four") == ["acde"]


def test_repeated_no_shows_wait_longer_and_are_told_so(club):
    patient, flaky, waits = club.arrive("192.0.2.99").seek(), club.arrive("192.0.2.99"), []
    for _ in range(4):
        waits.append(0 if flaky.seek().state == "found" else int(flaky.text("[data-live=seconds]")))
        assert ("подождать" in flaky.text("#seek-status")) == bool(waits[-1])
        club.linger(waits[-1], patient, flaky)
        flaky.press("cancel")
    assert waits == [0, 0, 30, 60]


def test_an_address_cannot_fill_the_queues_with_people_who_never_answer(club, settings):
    settings.SEEKERS_FROM_AN_ADDRESS = 3
    patient = club.arrive().seek()
    for _ in range(3):
        assert club.arrive("198.51.100.7").seek().state == "found"
        patient.look().press("accept")
        club.linger(15, patient)
    ghosts = [club.arrive("198.51.100.7").seek() for _ in range(4)]
    assert [(one.state, one.response.status_code) for one in ghosts[2:]] == [("waiting", 200), ("idle", 429)]
    assert "вашей сети" in ghosts[3].text("#notice")
    assert (counts(), club.arrive().seek().state) == ({"podkidnoy": (1, 0)}, "found")


@pytest.mark.parametrize(("bucket", "others_may"), [("own seeks", True), ("seeks", False)])
def test_too_many_searches_are_refused_with_the_cause(club, settings, bucket, others_may):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {bucket: (1, 10**9)}
    eager = club.arrive("192.0.2.1").seek("four").seek()
    assert (eager.response.status_code, eager.state) == (429, "waiting")
    assert "часто" in eager.text("#notice")
    assert (club.arrive("192.0.2.1").seek().state == "waiting") == others_may


@pytest.mark.parametrize("do", ["", "seek", "seek prostoy", "seek four four", "accept 1", "\0"])
def test_nonsense_changes_nothing(club, do):
    visitor = club.arrive().post(do)
    assert (visitor.response.status_code, visitor.state, Visitor.objects.count()) == (400, "idle", 0)


def test_after_an_outage_nobody_is_blamed_and_nobody_is_dealt_in_unseen(club):
    early, late = club.arrive().seek(), club.arrive().seek()
    early.look().press("accept")
    club.outage(600)
    assert (late.look().press("accept").state, Room.objects.count()) == ("found", 0)
    assert early.look().path == late.look().path != "/people/"


def test_a_clock_that_is_set_back_leaves_no_offer_standing(club):
    first, _ = club.arrive().seek(), club.arrive().seek()
    club.outage(-3600)
    assert (first.look().state, Offer.objects.count()) == ("idle", 0)


def test_a_match_finds_a_visitor_in_a_solo_game_which_stays_saved(club):
    visitor = club.arrive(path="/").reload().press("deal")
    hand = visitor.cards("#hand")
    assert not visitor.reload().page.select("#seek")
    visitor.path = "/people/"
    visitor.seek().path = "/"
    club.linger(10)
    assert visitor.reload().attribute("data-state", "#seek") == "waiting"
    club.linger(10)
    other = club.arrive().seek().press("accept")
    assert visitor.reload().attribute("data-state", "#seek") == "found"
    visitor.path = visitor.attribute("action", "#seek form")
    assert visitor.post("accept", position=other.position).path == other.look().path
    visitor.path = "/"
    assert visitor.reload().cards("#hand") == hand


def test_whoever_waits_alone_is_told_so(club):
    first = club.arrive().seek()
    assert "никто не ждёт" in first.text("#seek")
    club.arrive().seek("perevodnoy")
    assert "никто не ждёт" not in first.look().text("#seek")


def test_without_scripts_the_page_reloads_until_it_has_a_question(club):
    def refresh():
        return plain.attribute("content", "noscript meta[http-equiv=refresh]")

    plain = club.arrive(htmx=False, path="/en/people/").reload()
    assert refresh() is None
    plain.seek()
    assert refresh() == "2; url=/en/people/?auto&waiting"
    club.linger(50)
    club.arrive().seek().press("accept")
    assert (plain.reload().state, refresh().split(";")[0]) == ("found", "15")
    assert plain.press("accept").path.startswith("/en/room/")


def test_a_page_that_was_waiting_is_shown_a_game_that_has_already_ended(club):
    first, second = club.match()
    first.press("resign", "resign")
    assert second.client.get("/people/").status_code == 200
    assert second.client.get("/people/?waiting").url == second.path


def test_erasing_frees_the_opponent(club):
    going, staying = club.arrive().seek(), club.arrive().seek()
    going.client.post("/erase/")
    assert (staying.look().state, Seeker.objects.count(), Offer.objects.count()) == ("waiting", 1, 0)
