"""The rating: its anchors, where it settles, and which games move it."""

from datetime import timedelta
from itertools import pairwise
from math import log10
from statistics import mean, median, pstdev

import pytest
from django.utils import timezone

from game.ai import Level
from game.progress import rating_history
from game.progress.models import RatingPoint
from game.progress.rating import MEASURED, Rating, anchors, odds_of_losing
from game.progress.rating_history import rate_game
from tests.benchmarks import people_rating
from tests.benchmarks.rating import MODELLED, careers
from tests.client import Visitor

WIN = "hand 0: As Ah; hand 1: 7d 8d"


def test_the_anchors_give_back_the_measured_scores():
    levels = anchors()
    assert list(levels.values()) == sorted(levels.values())
    for first, second, _games, score in MEASURED:
        if second in levels:
            assert 1 - odds_of_losing(levels[first], levels[second]) == pytest.approx(score, abs=0.04)


def test_a_step_is_glickmans_own(monkeypatch):
    """By his formulas, 1500 ± 200 after beating 1400 ± 0 is 1563.4 ± 175.0."""
    monkeypatch.setattr("game.progress.rating.anchors", lambda: {Level.NOVICE: 1400})
    assert Rating(1500, 200).after(Level.NOVICE, 2, lost=False) == pytest.approx((1563.4, 175.0), abs=0.2)


@pytest.mark.parametrize(("strength", "seats", "levels"), MODELLED)
def test_it_settles_on_a_players_strength_and_knows_its_error(strength, seats, levels):
    ends = [ratings[-1] for ratings in careers(strength, 150, seats, levels)]
    values = [end.value for end in ends]
    assert mean(values) == pytest.approx(strength, abs=20)
    assert pstdev(values) < 50
    assert sum(abs(end.value - strength) < 2 * end.deviation for end in ends) >= 93
    assert not any(end.provisional for end in ends)


def test_it_is_provisional_at_first_and_after_a_long_break():
    players = list(careers(1200, 60, levels=(Level.AMATEUR,)))
    assert 18 <= median(sum(one.provisional for one in ratings) for ratings in players) <= 25
    settled = players[0][-1]
    assert (settled.aged(30).provisional, settled.aged(365).provisional) == (False, True)


def test_a_draw_between_equals_moves_nothing_and_a_crowd_makes_a_win_cheaper():
    assert [Rating().after(Level.AMATEUR, seats, None).value for seats in (2, 6)] == pytest.approx([1200] * 2)
    assert Rating().after(Level.AMATEUR, 6, False) < Rating().after(Level.AMATEUR, 2, False)
    assert odds_of_losing(1200 + 400 * log10(3), 1200) == pytest.approx(0.25)


def test_a_game_moves_it_and_says_so(seated):
    visitor = seated(WIN).press("card As", "card Ah").wait()
    assert visitor.text("#rating-change") == "Рейтинг: 1319 (+119), предварительный"
    assert (
        visitor.press("again", "resign", "resign").text("#rating-change").startswith("Рейтинг: 1198 (−121)")
    )


def test_after_a_hint_a_loss_counts_and_a_win_or_a_draw_does_not(seated):
    assert "−" in seated(WIN).press("hint", "resign", "resign").text("#rating-change")
    for text, presses in (
        (WIN, ("card As", "card Ah")),
        ("hand 0: 9d 9h; hand 1: Jd Jh", ("card 9d", "card 9h")),
    ):
        visitor = seated(text).press("hint", *presses).wait()
        assert (visitor.state, visitor.row.rating_points.exists()) == ("over", False)
        assert "подсказку" in visitor.text("#unrated")


@pytest.mark.parametrize("teams", [False, True])
def test_a_team_game_is_not_rated(db, plain_computer, teams):
    visitor = Visitor("/table/").create(**({"teams": "on"} if teams else {})).press("resign", "resign")
    assert (visitor.row.rating_points.exists(), "командах" in visitor.text("#unrated")) == (not teams, teams)


def test_the_history_is_bounded_and_keeps_both_ends(visitor, monkeypatch):
    monkeypatch.setattr(rating_history, "MOST_POINTS", 10)
    monkeypatch.setattr(rating_history, "_NEVER_THINNED", 3)
    row = visitor().row
    for step in range(40):
        rate_game(row, Level.NOVICE, 2, "W", step)
    games = [point.games for point in row.rating_points.all()]
    assert (len(games), games[0], games[-3:]) == (10, 1, [38, 39, 40])
    assert max(later - earlier for earlier, later in pairwise(games)) <= 10


def test_the_page_marks_a_rating_that_has_gone_stale(seated):
    client = seated(WIN).press("resign", "resign").client
    RatingPoint.objects.update(deviation=50)
    assert "предварительный" not in client.get("/stats/").text
    RatingPoint.objects.update(rated_at=timezone.now() - timedelta(days=365))
    assert "предварительный" in client.get("/stats/").text


def test_the_rating_against_people_follows_glickmans_example_and_settles():
    # The first game of the example in his paper, where g = 0.9955 and E = 0.639.
    after = Rating(1500, 200).after_meeting(Rating(1400, 30), 1)
    assert (round(after.value), round(after.deviation)) == (1563, 175)
    *_, last = people_rating.rounds(players=100, games=100)
    assert all(abs(mean(one.value for one in last[truth]) - truth) < 40 for truth in last)
    assert people_rating.farmed(200).value - people_rating.farmed(10).value < 5
