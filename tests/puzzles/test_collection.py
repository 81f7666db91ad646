"""The shipped puzzles are sound, and so are new ones from the miner."""

import json
from collections import Counter
from datetime import date, timedelta
from hashlib import sha256
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from game.ai.endgame import exact_values
from game.coach.decisions import habitual_moves
from game.coach.kinds import Lesson
from game.engine.moves import TAKE, parse_move
from game.engine.seat_view import view_of
from game.puzzles.collection import SOLVER, Grade, daily_puzzle, puzzle_from_line, puzzles, puzzles_of
from game.puzzles.progress import Progress, next_puzzle
from game.puzzles.solutions import perfect_line, theme_of
from tests.games import after


def reaches(position, seat, results, known):
    """Whether the seat can force one of these results: plain search on the engine, apart from the solver."""
    if position.outcome is not None:
        return position.result in results
    starts = list(position.earlier_starts()) if position.rules.transfer else []
    if starts and not position.table and starts[0] in starts[1:]:
        return "draw" in results
    key = (position.hands, frozenset(position.table), position.attacker, position.turn, frozenset(starts))
    if key not in known:
        outcomes = (reaches(position.play(move), seat, results, known) for move in position.legal())
        known[key] = any(outcomes) if position.turn == seat else all(outcomes)
    return known[key]


def sample(variant, grade, count):
    return Random(6).sample(puzzles_of(variant, grade), count)


def test_there_are_enough_of_each_kind_and_no_two_alike():
    assert len(puzzles_of("podkidnoy")) >= 365
    assert len(puzzles_of("perevodnoy")) >= 100
    assert min(Counter((one.variant, one.grade) for one in puzzles().values()).values()) >= 30
    assert len({(one.bout, one.lead_in) for one in puzzles().values()}) == len(puzzles())


def test_the_solver_finds_one_right_move_in_every_puzzle_and_not_the_obvious_one():
    for puzzle in puzzles().values():
        values = exact_values(puzzle.position, 100_000)
        assert puzzle.position.turn == SOLVER
        assert values.pop(puzzle.solution) == int(puzzle.wins) > max(values.values()), puzzle
        assert puzzle.solution not in habitual_moves(view_of(puzzle.position, SOLVER)), puzzle


@pytest.mark.parametrize(
    "puzzle",
    [
        *sample("podkidnoy", Grade.EASY, 12),
        *sample("podkidnoy", Grade.MEDIUM, 6),
        *sample("podkidnoy", Grade.HARD, 1),
        *sample("perevodnoy", Grade.EASY, 6),
    ],
    ids=lambda puzzle: str(puzzle.number),
)
def test_a_plain_search_proves_a_sample_again(puzzle):
    position, goal, known = puzzle.position, (SOLVER,) if puzzle.wins else (SOLVER, "draw"), {}
    right = [move for move in position.legal() if reaches(position.play(move), SOLVER, goal, known)]
    assert right == [puzzle.solution]


@pytest.mark.parametrize("variant", ["podkidnoy", "perevodnoy"])
def test_perfect_play_reaches_the_goal(variant):
    for puzzle in sample(variant, Grade.HARD, 5):
        line = perfect_line(puzzle.position)
        assert line[1].history[-1] == (SOLVER, puzzle.solution)
        assert line[-1].result == (SOLVER if puzzle.wins else "draw")


@pytest.mark.parametrize(
    ("position", "obvious"),
    [
        ("hand 0: 6c 8s 8d As; hand 1: 7h 9h", {"attack 8s", "attack 8d", "attack 8s 8d"}),
        ("hand 0: 6c 9s As; hand 1: 7h; attacker: 1; table: 8s", {"beat 8s 9s"}),
        ("hand 0: 9s; hand 1: 7h; attacker: 1; table: 8s 8d", {"take"}),
        ("hand 0: 8c As; hand 1: 7h; table: 8s/9s", {"pass"}),
        (
            "rules: transfer; hand 0: 8d As; hand 1: 7h 9h; attacker: 1; table: 8s",
            {"beat 8s As", "transfer 8d"},
        ),
    ],
)
def test_what_is_obvious(position, obvious):
    assert set(map(str, habitual_moves(view_of(after(position), 0)))) == obvious


def test_the_puzzle_of_the_day_does_not_come_twice_in_a_year():
    assert len({daily_puzzle(date(2030, 1, 1) + timedelta(days)).number for days in range(366)}) == 366


def test_the_miner_prints_sound_puzzles():
    call_command("mine_puzzles", "podkidnoy", "--each", "1", "--seed", "2", stdout=(output := StringIO()))
    mined = [puzzle_from_line(0, line) for line in output.getvalue().splitlines()]
    assert sorted(puzzle.grade for puzzle in mined) == sorted(Grade)
    for puzzle in mined:
        values = exact_values(puzzle.position)
        assert values.pop(puzzle.solution) > max(values.values())


def test_released_numbers_keep_their_positions():
    released = [(one.bout, list(map(str, one.lead_in))) for one in list(puzzles().values())[:540]]
    assert sha256(json.dumps(released).encode()).hexdigest()[:16] == "31738aa0f414ef69"


def test_every_puzzle_has_a_theme_and_at_least_six_have_many():
    counts = Counter(puzzle.theme for puzzle in puzzles().values())
    assert None not in counts
    assert sum(count >= 20 for count in counts.values()) >= 6
    assert {puzzle.solution for puzzle in puzzles().values() if puzzle.theme is Lesson.TAKING} == {TAKE}
    assert {puzzle.variant for puzzle in puzzles().values() if puzzle.theme is Lesson.TRANSFER} == {
        "perevodnoy"
    }


@pytest.mark.parametrize(
    ("position", "move", "theme"),
    [
        ("trump: s; hand 0: 9d Qs Ks; hand 1: 7s 8d As", "attack Qs", Lesson.FORCING),
        ("hand 0: 9d Qs Ks As; hand 1: 9h Td", "attack Qs", Lesson.LOADING),
        ("hand 0: Kc Ac; hand 1: Kd; attacker: 1; table: 9h/Tc Th", "beat Th Ac", Lesson.SAFE_COVER),
        ("hand 0: Jh Qc Kc; hand 1: Qs Ks; attacker: 1; table: 8s", "take", Lesson.TAKING),
        ("hand 0: 9h Ad Kc; hand 1: Th 6d; table: 7s/9s", "pass", Lesson.HOLDING),
        ("hand 0: Ac 7d; hand 1: Kc", "attack Ac", Lesson.EXIT),
        ("hand 0: Ac Kc; hand 1: 7d 8d", "attack Ac", None),
    ],
)
def test_the_theme_that_a_player_would_name_is_found(position, move, theme):
    assert theme_of(after(position), parse_move(move)) is theme


def test_stumbles_lead_down_a_grade_and_to_more_of_the_theme_that_was_missed():
    missed, other = (
        next(one for one in puzzles_of("podkidnoy", Grade.HARD) if one.theme is theme)
        for theme in (Lesson.SAFE_COVER, Lesson.FORCING)
    )
    progress = Progress().after(other, solved=True, flawed=False)
    assert progress.grade is Grade.HARD
    progress = progress.after(missed, solved=False, flawed=True)
    assert progress.after(missed, solved=True, flawed=False).rung == progress.rung
    following = next_puzzle(progress, missed)
    assert (following.grade, following.theme) == (Grade.MEDIUM, Lesson.SAFE_COVER)
    assert Progress(rung=1).after(missed, solved=False, flawed=True).rung == 1
    assert next_puzzle(Progress(solved=frozenset(puzzles()))) is None
