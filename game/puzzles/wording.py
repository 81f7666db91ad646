"""A puzzle's grade, goal and course in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from markupsafe import Markup

from game.board.lessons import lesson_text
from game.board.markup import chip
from game.board.scene import State
from game.board.wording import move_label
from game.coach.kinds import Lesson
from game.engine.bout import Table
from game.engine.moves import Move
from game.puzzles.attempt import Attempt
from game.puzzles.collection import Grade, Puzzle

GRADE_NAMES = {
    Grade.EASY: pgettext_lazy("a puzzle", "Easy"),
    Grade.MEDIUM: pgettext_lazy("a puzzle", "Medium"),
    Grade.HARD: pgettext_lazy("a puzzle", "Hard"),
}
GROUP_NAMES = {
    Grade.EASY: pgettext_lazy("puzzles", "Easy"),
    Grade.MEDIUM: pgettext_lazy("puzzles", "Medium"),
    Grade.HARD: pgettext_lazy("puzzles", "Hard"),
}
MARK_NAMES = {
    "clean": gettext_lazy("solved"),
    "solved": gettext_lazy("solved"),
    "tried": gettext_lazy("tried"),
}


def goal(puzzle: Puzzle) -> str:
    return _("Find the only way to win.") if puzzle.wins else _("Find the only way to a draw.")


def idea_hint(idea: Lesson | None) -> str:
    return (
        lesson_text(idea).idea
        if idea
        else _("The move of habit will not do here: look at each of the others.")
    )


def card_hint(move: Move, table: Table) -> str:
    return Markup(_("The right move: %(move)s")) % {"move": move_label(move, table, chip)}


def remark(attempt: Attempt, solved_before: bool) -> str:
    """How the attempt stands."""
    sitting, puzzle = attempt.sitting, attempt.puzzle
    if attempt.solved:
        return _("Solved, with a hint.") if attempt.flawed else _("Solved: every move was right.")
    if attempt.slip is not None:
        if sitting.state is State.OVER:
            return _("Not solved. Try again!")
        if puzzle.wins:
            return _("That lets the win go. Play on to see why, or start again.")
        return _("That loses. Play on to see why, or start again.")
    if sitting.advice:
        return card_hint(sitting.advice, sitting.position.table)
    if attempt.idea:
        return idea_hint(attempt.idea)
    if sitting.record.moves:
        return _("Right! Now see it through.")
    return " ".join((_("Already solved."), goal(puzzle))) if solved_before else goal(puzzle)
