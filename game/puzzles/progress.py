"""Which puzzles a visitor has solved, the ladder of grades that they climb, and which puzzle comes next."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from game.coach.kinds import Lesson
from game.puzzles.collection import Grade, Puzzle, daily_puzzle, puzzles, puzzles_of
from game.puzzles.models import Ladder
from game.visitors.models import Visitor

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
        """Move the rung by one. An easier puzzle solved, or a harder one missed, tells nothing."""
        foot = RUNGS * _GRADES.index(puzzle.grade)
        if cleanly:
            return min(max(self.rung + 1, foot), _TOP) if self.rung < foot + RUNGS else self.rung
        return max(self.rung - 1, 0) if self.rung >= foot else self.rung

    def mark(self, number: int) -> str:
        if number in self.solved:
            return "solved" if number in self.flawed else "clean"
        return "tried" if number in self.flawed else ""


def load_progress(visitor: Visitor) -> Progress:
    if not visitor.is_stored:
        return Progress()
    rows = list(visitor.puzzle_results.values_list("number", "solved", "flawed"))
    return Progress(
        solved=frozenset(number for number, solved, _ in rows if solved),
        flawed=frozenset(number for number, _, flawed in rows if flawed),
        rung=Ladder.objects.filter(visitor=visitor).values_list("rung", flat=True).first() or 0,
    )


def record_attempt(visitor: Visitor, puzzle: Puzzle, solved: bool, flawed: bool) -> None:
    with visitor.locked():
        before = load_progress(visitor)
        after = before.after(puzzle, solved, flawed)
        if after != before:
            marks = {"solved": puzzle.number in after.solved, "flawed": puzzle.number in after.flawed}
            visitor.puzzle_results.update_or_create(number=puzzle.number, defaults=marks)
            Ladder(visitor_id=visitor.pk, rung=after.rung).save()


def puzzle_of_the_day(progress: Progress, day: date) -> Puzzle:
    """Return everybody's puzzle, unless it is above the solver's grade and they have not begun it."""
    common = daily_puzzle(day)
    too_hard = _GRADES.index(common.grade) > _GRADES.index(progress.grade)
    return daily_puzzle(day, progress.grade) if too_hard and not progress.mark(common.number) else common


def next_puzzle(
    progress: Progress, after: Puzzle | None = None, theme: Lesson | None = None
) -> Puzzle | None:
    """Choose an unsolved puzzle: its grade by the ladder, and its theme, unless given, by the stumbles."""
    grades, needs = list(Grade), _needs(progress)
    variant = after.variant if after else "podkidnoy"
    ours = {puzzle.number for puzzle in puzzles_of(variant)}
    unsolved = [one for one in puzzles().values() if one.number not in progress.solved and one is not after]

    def unfitness(puzzle: Puzzle) -> tuple[int, ...]:
        distance = abs(grades.index(puzzle.grade) - grades.index(progress.grade))
        seen = puzzle.number in progress.flawed
        # So that skipping moves on, and does not swing between two puzzles.
        passed = after is not None and puzzle.number < after.number
        return puzzle.number not in ours, distance, seen, -needs[puzzle.theme], passed, puzzle.number

    return min((one for one in unsolved if theme in (None, one.theme)), key=unfitness, default=None)


def _needs(progress: Progress) -> Counter[Lesson | None]:
    """Count each theme's stumbles, less its clean solvings."""
    needs: Counter[Lesson | None] = Counter()
    for number in (progress.solved | progress.flawed).intersection(puzzles()):
        needs[puzzles()[number].theme] += 1 if number in progress.flawed else -1
    return needs
