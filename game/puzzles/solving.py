"""Solving a puzzle: playing it out against perfect defence."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from markupsafe import Markup

from game.ai import Level
from game.board.layout import lay_out
from game.board.lessons import lesson_text
from game.board.markup import chip
from game.board.move_input import Action, PartialMove, Press, advance
from game.board.pauses import should_linger
from game.board.scene import State
from game.board.wording import VARIANT_NAMES, move_label
from game.coach.kinds import Lesson
from game.engine.moves import parse_move
from game.engine.position import Position
from game.engine.record import Record
from game.puzzles.collection import SOLVER, Grade, Puzzle
from game.puzzles.exercises import Attempt, card_hint, count_hint, idea_hint
from game.puzzles.progress import load_progress, next_puzzle, record_attempt
from game.puzzles.solutions import as_a_hint, perfect_line, perfect_move, proven_value, theme_of
from game.review.variation import line_sentences
from game.solo.solo_game import SoloGame
from game.throttling import queues
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor

MOST_MOVES = 400
GRADE_NAMES = {
    Grade.EASY: pgettext_lazy("a puzzle", "Easy"),
    Grade.MEDIUM: pgettext_lazy("a puzzle", "Medium"),
    Grade.HARD: pgettext_lazy("a puzzle", "Hard"),
}


@dataclass(frozen=True, kw_only=True)
class _Ending(Record):
    """A record that begins at a puzzle instead of a deal."""

    start: Position

    def opening(self) -> Position:
        return self.start


@dataclass(frozen=True)
class PuzzleAttempt(Attempt):
    template = "puzzle"

    puzzle: Puzzle
    game: SoloGame
    slip: int | None = None  # the index of the move that threw the goal away
    idea: Lesson | None = None  # the first step of a hint for this move
    series: Lesson | None = None  # the theme that the solver is going through

    @classmethod
    def begin(cls, puzzle: Puzzle) -> Self:
        return cls(puzzle, SoloGame(_Ending((), start=puzzle.position), Level.MASTER, seat=SOLVER))

    @property
    def solved(self) -> bool:
        return self.slip is None and self.game.position.result == (SOLVER if self.puzzle.wins else "draw")

    @property
    def flawed(self) -> bool:
        return self.slip is not None or self.game.hints > 0

    @property
    def fields(self) -> dict[str, str]:
        fields = {
            "moves": ",".join(map(str, self.game.record.moves)) or None,
            **self.game.choice.to_form(),
            "lingering": self.game.lingering or None,
            "advice": self.game.advice,
            "hints": self.game.hints or None,
            "slip": self.slip,
            "idea": self.idea,
            "theme": self.series,
        }
        return {name: str(value) for name, value in fields.items() if value is not None}

    def resumed(self, form: Mapping[str, str]) -> Self:
        moves = tuple(map(parse_move, form["moves"].split(",", MOST_MOVES))) if "moves" in form else ()
        game = replace(
            self.game,
            record=_Ending((), moves=moves, start=self.puzzle.position),
            lingering="lingering" in form,
            advice=parse_move(form["advice"]) if "advice" in form else None,
            hints=int("hints" in form),
        )
        position = game.position
        slip = int(form["slip"]) if "slip" in form else None
        if (game.lingering and not moves) or (slip is not None and not 0 <= slip < len(moves)):
            raise ValueError("no such move was made")
        if game.lingering and not should_linger(moves[-1:], position):
            raise ValueError("no table is left to show")
        if game.advice not in (None, *position.legal()):
            raise ValueError("the advice is no legal move")
        idea, series = (Lesson(form[name]) if name in form else None for name in ("idea", "theme"))
        choice = PartialMove.parse(form).checked(position.legal(), position.hands[SOLVER])
        return replace(self, game=replace(game, choice=choice), slip=slip, idea=idea, series=series)

    def advanced(self, request: Request, press: Press | None) -> Self:
        if press is None:
            return self
        if press.action is Action.HINT:
            count_hint(request)
        twice = request.visitor.confirm
        with queues.MASTER_MOVES.turn(request):
            after = self._pressed(press, twice)
            while after.game.state is State.OTHERS and not request.htmx:  # no script will press `continue`
                after = after._pressed(Press(Action.CONTINUE), twice)
        if after.solved or after.flawed:
            record_attempt(ensure_visitor(request), self.puzzle, after.solved, after.flawed)
        return after

    def context(self, request: Request) -> dict[str, Any]:
        puzzle, progress, scene = self.puzzle, load_progress(request.visitor), self.game.scene()
        reveals_theme = self.series or self.solved or self.flawed  # any sooner, it would be the first hint
        return {
            "puzzle": puzzle,
            "board": lay_out(
                replace(scene, revealed={1 - SOLVER: scene.view.known}), request.visitor.display
            ),
            "standing": "solved" if self.solved else "open" if self.slip is None else "failed",
            "remark": self._remark(solved_before=puzzle.number in progress.solved),
            "refutation": self.slip is not None and self._refutation(request, self.slip),
            "goal": goal(puzzle),
            "grade": GRADE_NAMES[puzzle.grade],
            "variant_name": VARIANT_NAMES[puzzle.variant],
            "following": puzzle_url(next_puzzle(progress, puzzle, self.series), self.series),
            "afresh": puzzle_url(puzzle, self.series),
            "theme": reveals_theme and puzzle.theme and lesson_text(puzzle.theme),
        }

    def _pressed(self, press: Press, twice: bool) -> Self:
        before = self.game
        match before.state, press:
            case State.OTHERS, (Action.CONTINUE, ()):
                return replace(self, game=before.continued(Random(0)))
            case State.READER, (Action.HINT, ()):
                return self._hinted()
        after, slip = before.after(advance(before.scene().open_moves, before.choice, press, twice)), self.slip
        if slip is None and after.record is not before.record:
            value = proven_value(before.position, after.record.moves[-1])
            if value is not None and value < self.puzzle.wins:
                slip = len(before.record.moves)
        return replace(self, game=after, slip=slip, idea=self.idea if after.record is before.record else None)

    def _hinted(self) -> Self:
        """Give the idea first, if the move has one, and then the card."""
        game, move = self.game, perfect_move(self.game.position)
        if not (self.idea or game.advice) and self.slip is None:  # a spoilt position has no idea left
            idea = theme_of(game.position, move) if game.record.moves else self.puzzle.theme
            if as_a_hint(idea, game.position, move):
                return replace(self, game=replace(game.renumbered(), hints=1), idea=idea)
        return replace(self, game=game.advised(move))

    def _remark(self, solved_before: bool) -> str:
        game, puzzle = self.game, self.puzzle
        if self.solved:
            return _("Solved, with a hint.") if self.flawed else _("Solved: every move was right.")
        if self.slip is not None:
            if game.state is State.OVER:
                return _("Not solved. Try again!")
            if game.advice:
                sentence = _("The best try now: %(move)s. To solve the puzzle, start again.")
                return Markup(sentence) % {"move": move_label(game.advice, game.position.table, chip)}
            if puzzle.wins:
                return _("That lets the win go. Play on to see why, or start again.")
            return _("That loses. Play on to see why, or start again.")
        if game.advice:
            return card_hint(game.advice, game.position.table)
        if self.idea:
            return idea_hint(self.idea)
        if game.record.moves:
            return _("Right! Now see it through.")
        return " ".join((_("Already solved."), goal(puzzle))) if solved_before else goal(puzzle)

    def _refutation(self, request: Request, slip: int) -> dict[str, Any]:
        """Describe the wrong move and the best play after it, as a list of sentences for each bout."""
        record, names = self.game.record, self.game.scene().names
        with queues.MASTER_MOVES.turn(request):
            line = [record.positions[slip], *perfect_line(record.positions[slip + 1])]
        result = _("Only a draw.") if line[-1].result == "draw" else _("You lost: you are the durak.")
        return {"bouts": line_sentences(line, names), "result": result}


def goal(puzzle: Puzzle) -> str:
    return _("Find the only way to win.") if puzzle.wins else _("Find the only way to a draw.")


def puzzle_url(puzzle: Puzzle | None, theme: Lesson | None = None) -> str:
    query = {"theme": theme} if theme else None
    return reverse("puzzles:puzzle", args=[puzzle.number], query=query) if puzzle else ""
