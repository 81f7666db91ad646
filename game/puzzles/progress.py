"""Which puzzles a visitor has solved. Stored as bit masks, because every move of a game loads the session."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from game.engine.json_fields import read
from game.puzzles.collection import Grade, Puzzle, puzzles

VERSION = 2
RUNGS = 3  # of a ladder, in each grade
_GRADES = list(Grade)
_TOP = RUNGS * len(_GRADES) - 1


class Progress(NamedTuple):
    solved: frozenset[int] = frozenset()
    flawed: frozenset[int] = frozenset()  # met with a wrong move or a hint before they were solved
    rung: int = 0

    @property
    def grade(self) -> Grade:
        return _GRADES[self.rung // RUNGS]

    def after(self, puzzle: Puzzle, solved: bool, flawed: bool) -> "Progress":
        number = puzzle.number
        if number in self.solved:
            return self
        return Progress(
            self.solved | {number} if solved else self.solved,
            self.flawed | {number} if flawed else self.flawed,
            self.rung if number in self.flawed else self._rung_after(puzzle, cleanly=not flawed),
        )

    def _rung_after(self, puzzle: Puzzle, cleanly: bool) -> int:
        """A first try moves it by one. An easier puzzle solved, or a harder one missed, tells nothing."""
        foot = RUNGS * _GRADES.index(puzzle.grade)
        if cleanly:
            return min(max(self.rung + 1, foot), _TOP) if self.rung < foot + RUNGS else self.rung
        return max(self.rung - 1, 0) if self.rung >= foot else self.rung

    def mark(self, number: int) -> str:
        if number in self.solved:
            return "solved" if number in self.flawed else "clean"
        return "tried" if number in self.flawed else ""


def progress_to_json(progress: Progress) -> dict[str, Any]:
    masks = {"solved": _mask(progress.solved), "stumbled": _mask(progress.flawed)}
    return {"version": VERSION, **masks, "rung": progress.rung}


def progress_from_json(data: dict[str, Any]) -> Progress:
    if data["version"] not in (1, VERSION):
        raise ValueError("unknown version")
    solved, flawed = _numbers(data["solved"]), _numbers(data["stumbled"])
    if data["version"] == VERSION:
        return Progress(solved, flawed, min(max(read(data, "rung", int), 0), _TOP))
    # Version 1 had no ladder, and no order of results: they are taken by number.
    climbed = Progress()
    for number in sorted((solved | flawed).intersection(puzzles())):
        climbed = climbed.after(puzzles()[number], number in solved, number in flawed)
    return Progress(solved, flawed, climbed.rung)


def _mask(numbers: Iterable[int]) -> str:
    return f"{sum(1 << number for number in numbers):x}"


def _numbers(text: str) -> frozenset[int]:
    mask = int(text, 16)
    return frozenset(number for number in range(mask.bit_length()) if mask >> number & 1)
