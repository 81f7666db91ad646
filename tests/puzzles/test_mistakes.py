"""“Find a better move”, and the visitor's own mistakes coming back."""

from dataclasses import replace
from datetime import date, timedelta
from urllib.parse import parse_qs

import pytest

from game.coach.decisions import Decision, Verdict
from game.coach.kinds import Kind, Why
from game.coach.timeline import Moment, decisions_in
from game.engine.cards import spell
from game.engine.link import link_of, record_of
from game.engine.moves import PASS, TAKE
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from game.progress import mistakes
from game.progress.models import Mistake
from game.review import analysis
from game.throttling import queues
from game.visitors import clock
from tests.client import Visitor
from tests.review.helpers import (
    ACE_FIRST,
    COVERS_INSTEAD,
    SHOW_WINS,
    address,
    analysed,
    ending,
    short_game,
    soup,
    words,
)

pytestmark = pytest.mark.django_db
TWO_WAYS = "hand 0: Ks Kh 7d; hand 1: 9d"  # either king wins, and the seven loses
LOST = ending("attack 7d", "beat 7d 9d", "pass")


class Pupil(Visitor):
    def __init__(self, address, **options):
        super().__init__(address, **options)
        self.path = address.partition("?")[0]

    @property
    def standing(self):
        return self.page.select_one("#board")["data-puzzle"]


@pytest.fixture
def pupil(deal_position):
    deal_position(TWO_WAYS)
    return lambda **options: Pupil("/en" + address(LOST, "better/", "?at=0"), **options)


@pytest.fixture
def days_pass(monkeypatch):
    def days_pass(count):
        day = clock.today() + timedelta(count)
        monkeypatch.setattr(clock, "today", lambda: day)

    return days_pass


@pytest.fixture
def blundered(seated):
    """A visitor who has lost a won game, and opened its review."""
    player = seated(ACE_FIRST).press("card 7d").wait()
    analysed(player.client, player.stored.record)
    return player.client


def comes_back(client):
    target = client.get("/puzzles/mine/").url
    return None if target == "/puzzles/#mine" else Pupil(target, client=client)


@pytest.mark.parametrize("htmx", [True, False])
@pytest.mark.parametrize("card", ["Ks", "Kh"])
def test_any_move_that_is_as_good_is_taken(pupil, card, htmx):
    solver = pupil(htmx=htmx)
    assert solver.text("#remarks") == "Find a better move than 7"
    assert solver.press("card 7d").text("#remarks") == "That is what was played. Try another move."
    assert solver.standing == "failed"
    assert solver.press(f"card {card}").standing == "solved"
    assert "If you lead" in solver.text("#remarks")
    assert (solver.cards("#table"), solver.offered) == ([card], [])
    assert not solver.row.is_stored


def test_a_trump_is_shown_as_the_better_move(deal_position):
    deal_position(SHOW_WINS)
    solver = Pupil("/en" + address(ending(*COVERS_INSTEAD), "better/", "?at=1"))
    assert solver.press("hint", "hint").text("#remarks") == "The right move: show 8"
    assert solver.press("card 8c", "show").standing == "solved"
    assert (set(solver.cards("#hand")), solver.cards("#table")) == ({"8c", "6h"}, ["8s"])


def test_a_hint_gives_the_idea_and_then_the_card(pupil):
    solver = pupil().press("hint")
    assert solver.text("#remarks") == "Make the opponent take, and you will lead again."
    assert not solver.cards("#hand", ".advised")
    assert solver.press("hint").cards("#hand", ".advised") in (["Ks"], ["Kh"])


@pytest.mark.parametrize(
    ("do", "fields"),
    [
        ("take", {}),
        ("resign", {}),
        ("", {}),
        ("hint", {"answer": "pass"}),
        ("hint", {"hints": "9"}),
        ("confirm", {"laid": "6s"}),
    ],
)
def test_nonsense_gets_a_notice_and_the_position_again(pupil, do, fields):
    solver = pupil().post(do, **fields)
    assert solver.text("#notice")
    assert (solver.standing, len(solver.cards("#hand"))) == ("open", 3)


def test_a_move_with_no_choice_leads_back_to_the_review(client, pupil):
    for at in (2, 99):
        assert client.get(address(LOST, "better/", f"?at={at}")).url == address(
            LOST, query=f"?at={min(at, 3)}"
        )


def test_answers_count_towards_the_limit_of_hints(pupil, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"hints": (0, 60)}
    solver = pupil().press("card Ks")
    assert (solver.response.status_code, solver.standing) == (429, "open")


@pytest.mark.parametrize("do", ["card Ks", "hint"])
def test_its_thinking_waits_in_the_fair_queue(pupil, monkeypatch, do):
    monkeypatch.setattr(queues.ANALYSIS, "places", 0)
    solver = pupil()
    answer = solver.client.post(solver.path, {"at": 0, "do": do})
    assert (solver.standing, answer.status_code) == ("open", 503)


@pytest.mark.parametrize("rules", [Rules(), Rules(seats=4)], ids=str)
def test_the_board_shows_only_what_the_mover_knew(rules):
    record = short_game(30, rules=rules)
    at = next(at for at in range(14, 30) if len(record.positions[at].legal()) > 1)
    view = view_of(record.positions[at], record.positions[at].turn)
    solver = Pupil(address(record, "better/", f"?at={at}"))
    assert set(solver.cards("#hand")) == set(spell(view.hand))
    assert view.unseen
    assert set(spell(view.unseen)).isdisjoint(solver.cards("#board"))


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learnt(blundered, days_pass):
    for interval in (1, 3, 7):
        days_pass(interval - 1)
        assert comes_back(blundered) is None
        assert "Осталось закрепить: 1" in words(soup(blundered.get("/puzzles/")), "#mine")
        days_pass(1)
        assert soup(blundered.get("/puzzles/")).select_one("#mine a")["href"] == "/puzzles/mine/"
        assert comes_back(blundered).text(".bar .grade") == "Из вашей партии"
        assert comes_back(blundered).press("card Ac").standing == "solved"
    blundered.get(soup(blundered.get("/stats/")).select_one("#recent-games a")["href"])
    assert not Mistake.objects.exists()


@pytest.mark.parametrize("stumble", ["card 7d", "hint"])
def test_a_stumble_starts_the_intervals_again(blundered, days_pass, stumble):
    days_pass(1)
    comes_back(blundered).press("card Ac")
    days_pass(3)
    comes_back(blundered).press(stumble, "card Ac")
    (mistake,) = Mistake.objects.all()
    assert (mistake.solved, mistake.due) == (0, clock.today() + timedelta(1))


def test_someone_else_s_game_leaves_no_mistake(seated):
    client = seated(TWO_WAYS).client
    analysed(client, LOST)
    assert not Mistake.objects.exists()


def test_erasing_takes_them(blundered):
    assert Mistake.objects.exists()
    blundered.post("/erase/")
    assert not Mistake.objects.exists()


def test_only_the_costliest_of_a_game_and_the_newest_of_all_are_kept(visitor, monkeypatch):
    def moment(loss, why=Why(Kind.SPENDS_A_TRUMP)):  # noqa: B008 (it is immutable)
        return Moment(
            1, False, Decision(TAKE, PASS, {PASS: 1, TAKE: 1 - loss}, False, Verdict.MISTAKE, why=why)
        )

    owner = visitor().row
    monkeypatch.setattr(mistakes, "MOST_KEPT", 20)
    moments = [moment(0.1), moment(0.2), moment(0.25, None), moment(0.5), moment(0.3), moment(0.4)]
    games = [replace(short_game(8, seed), cut="secret word") for seed in range(8)]
    for game in games:
        mistakes.collect(owner, game, moments)
    kept = [record_of(mistake.link) for mistake in Mistake.objects.all()]
    assert len(kept) == mistakes.MOST_KEPT
    assert [(one.deck, len(one.moves), one.cut) for one in kept[-3:]] == [
        (games[-1].deck, n, "") for n in (4, 6, 5)
    ]


@pytest.mark.parametrize("verdict", Verdict)
def test_whatever_the_review_calls_a_mistake_is_kept_however_slight(visitor, verdict):
    owner, decision = (
        visitor().row,
        Decision(TAKE, PASS, {PASS: 0.52, TAKE: 0.44}, False, verdict),
    )
    mistakes.collect(owner, short_game(), [Moment(0.52, False, decision)])
    assert Mistake.objects.count() == (verdict in ("mistake", "blunder"))


def test_the_day_of_its_return_is_in_the_genitive(request, monkeypatch):
    monkeypatch.setattr(clock, "today", lambda: date(2026, 12, 29))
    page = soup(request.getfixturevalue("blundered").get("/puzzles/"))
    assert "вернётся 30 декабря" in words(page, "#mine")


def test_a_wrong_answer_is_refuted_without_giving_the_right_one_away(deal_position):
    deal_position("hand 0: Tc Kc Qc Ac; hand 1: 9h Th Qd; attacker: 1")
    solver = Pupil(
        "/en" + address(ending("attack 9h", "beat 9h Tc", "attack Th", "take"), "better/", "?at=3")
    )
    assert not solver.page.select("#refutation")
    assert solver.press("card Qc").standing == "failed"
    assert solver.text("#remarks") == "No: the opponent can throw in Q. Try another move."
    assert solver.text("#refutation li").startswith("You cover: Q on 10. Player 2 throws in Q.")
    assert solver.text("#refutation p") == "After this move: loss; after the best one: win."


def test_the_next_mistake_goes_round_the_whole_game_once(client, monkeypatch):
    def judge(view, played):
        best, verdict = view.legal[-1], Verdict.BEST if played == view.legal[-1] else Verdict.BLUNDER
        return Decision(played, best, {played: 0.3, best: 0.6}, False, verdict)

    for name in ("game.coach.timeline.judge", "game.puzzles.mistakes._judge"):
        monkeypatch.setattr(name, judge)
    record = short_game(24)
    analysed(client, record)
    faults = [at for at, one in decisions_in(analysis.load(link_of(record), 0)) if one.grave]
    href, met = address(record, "better/", f"?at={faults[1]}"), []
    for _ in faults:
        at = int(parse_qs(href.partition("?")[2])["at"][0])
        met.append(at)
        page = soup(client.get(f"{href}&answer={record.positions[at].legal()[-1]}"))
        href = (page.select_one('[data-action="again"]') or {}).get("href")
    assert len(faults) > 2
    assert (met, href) == ([*faults[1:], faults[0]], None)
