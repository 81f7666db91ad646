"""The shipped puzzles are sound, and so are new ones from the miner."""

import json
from collections import Counter
from datetime import date, timedelta
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from game.ai.endgame import exact_values
from game.coach.habit import habitual_moves
from game.engine.seat_view import view_of
from game.study.puzzles.collection import SOLVER, Grade, daily_puzzle, puzzle_from_line, puzzles, puzzles_of
from game.study.puzzles.lines import perfect_line
from game.study.puzzles.progress import Progress, progress_from_json, progress_to_json
from tests.games import after
from tests.study.material import SAVED


def reaches(position, seat, results, known):
    """Whether the seat can force one of these results: plain search on the engine, apart from the solver."""
    if position.result is not None:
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


def test_saved_version_1_progress_opens():
    saved = json.loads((SAVED / "puzzle-progress-v1.json").read_text())
    progress = progress_from_json(saved)
    assert progress == Progress(frozenset({1, 7, 540}), frozenset({7, 12}))
    assert [progress.mark(number) for number in (1, 7, 12, 2)] == ["clean", "solved", "tried", ""]
    assert progress_from_json(progress_to_json(progress)) == progress
