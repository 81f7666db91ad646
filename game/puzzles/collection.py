"""The shipped puzzles. A puzzle's number is its line in the file, so lines are only ever added."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from functools import cache, cached_property, reduce
from pathlib import Path

from game.coach.kinds import Lesson
from game.engine.moves import Move, parse_move
from game.engine.notation import parse_position
from game.engine.position import Position
from game.engine.variants import variant_of

FILE = Path(__file__).with_name("puzzles.jsonl")
SOLVER = 0  # the seat that solves
FEWEST_OF_A_THEME = 8


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True)
class Puzzle:
    number: int
    grade: Grade
    wins: bool  # otherwise the best to be had is a draw
    bout: str  # the position in which the bout began
    lead_in: tuple[Move, ...]  # the moves of that bout before the puzzle's own
    solution: Move
    theme: Lesson | None = None

    @cached_property
    def position(self) -> Position:
        return reduce(Position.play, self.lead_in, parse_position(self.bout))

    @property
    def variant(self) -> str:
        return variant_of(self.position.rules)


def puzzle_to_line(puzzle: Puzzle) -> str:
    return json.dumps(
        {
            "grade": puzzle.grade,
            "goal": "win" if puzzle.wins else "draw",
            "bout": puzzle.bout,
            "moves": [str(move) for move in puzzle.lead_in],
            "solution": str(puzzle.solution),
            "theme": puzzle.theme,
        }
    )


def puzzle_from_line(number: int, line: str) -> Puzzle:
    data = json.loads(line)
    lead_in, solution = tuple(map(parse_move, data["moves"])), parse_move(data["solution"])
    theme = Lesson(data["theme"]) if data.get("theme") else None
    return Puzzle(number, Grade(data["grade"]), data["goal"] == "win", data["bout"], lead_in, solution, theme)


@cache
def puzzles() -> dict[int, Puzzle]:
    lines = FILE.read_text(encoding="utf-8").splitlines()
    return {number: puzzle_from_line(number, line) for number, line in enumerate(lines, start=1)}


@cache
def puzzles_of(variant: str, grade: Grade | None = None) -> tuple[Puzzle, ...]:
    return tuple(one for one in puzzles().values() if one.variant == variant and grade in (None, one.grade))


@cache
def themes() -> list[Lesson]:
    """List the themes with enough puzzles to go through, the commonest first."""
    counts = Counter(puzzle.theme for puzzle in puzzles().values())
    return [theme for theme, count in counts.most_common() if theme and count >= FEWEST_OF_A_THEME]


def daily_puzzle(day: date, grade: Grade | None = None) -> Puzzle:
    """Return the day's puzzle, which does not come twice in a year, or its stand-in of one grade."""
    choices = puzzles_of("podkidnoy", grade)
    return choices[day.toordinal() % len(choices)]
