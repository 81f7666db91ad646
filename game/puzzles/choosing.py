"""Which puzzle suits a solver next: the grade by their recent results, the theme by where they stumble."""

from collections import Counter

from game.coach.kinds import Lesson
from game.puzzles.collection import Grade, Puzzle, puzzles, puzzles_of
from game.puzzles.progress import Progress


def suited(progress: Progress, after: Puzzle | None = None, theme: Lesson | None = None) -> Puzzle | None:
    """An unsolved one, of the last one's variant if there is any, and of the theme if one is asked for."""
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
    """A stumble calls for more of its theme, and a clean solving for less."""
    needs: Counter[Lesson | None] = Counter()
    for number in (progress.solved | progress.flawed).intersection(puzzles()):
        needs[puzzles()[number].theme] += 1 if number in progress.flawed else -1
    return needs
