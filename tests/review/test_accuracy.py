"""A game's accuracy: the figure, its line at the game's end, and what the statistics are given."""

import pytest

from game.coach.decisions import Decision, verdict_on
from game.coach.timeline import Moment, accuracy_in
from game.engine.moves import PASS, TAKE
from game.progress.models import Player
from game.review.models import Analysis
from game.throttling import queues
from game.visitors.models import Visitor
from tests.review.helpers import ACE_FIRST, address, short_game

pytestmark = pytest.mark.django_db
LINE = {"line": "Точность — 0%, 1 ошибка."}


@pytest.fixture
def loser(seated):
    return seated(ACE_FIRST).press("card 7d").wait()


def line_address(player):
    return player.page.select_one("game-accuracy")["data-address"]


def figures(player):
    seat = Player.objects.get(visitor=player.row)
    return seat.accuracy, seat.mistakes, player.row.mistakes.count()


def test_the_figure_is_the_share_kept_of_what_was_at_stake():
    def moment(loss, stake):
        scores = {PASS: 0.6, TAKE: 0.6 - stake}
        return Moment(0.6, False, Decision(TAKE if loss else PASS, PASS, scores, False, verdict_on(loss, 0)))

    idle, right, mistake = [Moment(0.5, False), moment(0, 0)], moment(0, 0.3), moment(0.1, 0.1)
    assert accuracy_in([*idle, right, right, mistake, moment(0.5, 0.5)]) == 50
    assert accuracy_in([right, moment(0.02, 0.02)]) == 80
    assert accuracy_in([mistake, *[moment(0, 0.002)] * 10]) == 20  # playing on in a lost game earns little
    assert accuracy_in(idle) is None


def test_the_end_of_a_game_does_no_thinking_and_its_line_is_worked_out_on_request(loser):
    assert not Analysis.objects.exists()
    assert figures(loser) == (None, None, 0)
    assert loser.client.post(line_address(loser)).json() == LINE
    Analysis.objects.all().delete()
    assert figures(loser) == (0, {"keeps_an_exit": 1}, 1)


def test_without_a_script_its_link_leads_to_the_same_line(loser):
    page = loser.client.get(loser.page.select_one('[data-action="accuracy"]')["href"])
    assert LINE["line"] in page.text
    assert figures(loser) == (0, {"keeps_an_exit": 1}, 1)


def test_a_stranger_or_another_seat_stores_nothing(loser, client):
    assert client.post(line_address(loser)).json() == LINE
    assert "line" in loser.client.post(line_address(loser) + "?seat=1").json()
    assert figures(loser) == (None, None, 0)
    assert Visitor.objects.count() == 1


def test_idle_work_gives_way_to_a_thinking_queue_and_a_tap_does_not(loser):
    with queues.MASTER_MOVES.turn_of("another address", "visitor"):
        assert loser.client.post(line_address(loser) + "?idle").json() == {"busy": True}
        assert not Analysis.objects.exists()
        assert loser.client.post(line_address(loser)).json() == LINE


def test_a_long_game_takes_several_slices_and_waits_under_the_limit(client, settings, monkeypatch):
    monkeypatch.setattr("game.review.analysis.SLICE", 1)
    path = address(short_game(8), "accuracy/")
    assert client.get(path).json() == {"wait": 0}
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"reviews": (0, 60)}
    assert client.get(path).json() == {"wait": 10}
