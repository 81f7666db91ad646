"""An attempt at a puzzle. It travels in the board's form and in the address, so the server stores none."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from game.ai import Level
from game.board.move_input import Action, PartialMove, Press, advance
from game.board.pauses import should_linger
from game.board.scene import Scene, State
from game.coach.kinds import Lesson
from game.engine.moves import parse_move
from game.engine.position import Position
from game.engine.record import Record
from game.puzzles.collection import SOLVER, Puzzle
from game.puzzles.lines import perfect_move, proven_value
from game.puzzles.themes import as_a_hint, theme_of
from game.solo.solo_game import SoloGame

MOST_MOVES = 400


@dataclass(frozen=True, kw_only=True)
class _Ending(Record):
    """A record that begins at a puzzle instead of a deal."""

    start: Position

    def opening(self) -> Position:
        return self.start


@dataclass(frozen=True)
class Attempt:
    puzzle: Puzzle
    sitting: SoloGame
    slip: int | None = None  # the index of the move that threw the goal away
    idea: Lesson | None = None  # the first step of a hint for this move
    series: Lesson | None = None  # the theme that the solver is going through

    @classmethod
    def begin(cls, puzzle: Puzzle) -> "Attempt":
        return cls(puzzle, SoloGame(_Ending((), start=puzzle.position), Level.MASTER, seat=SOLVER))

    @property
    def solved(self) -> bool:
        return self.slip is None and self.sitting.position.result == (SOLVER if self.puzzle.wins else "draw")

    @property
    def flawed(self) -> bool:
        return self.slip is not None or self.sitting.hints > 0

    def press(self, press: Press, twice: bool) -> "Attempt":
        """Raises NotAllowed if the press does not fit."""
        before = self.sitting
        match before.state, press:
            case State.OTHERS, (Action.CONTINUE, ()):
                return replace(self, sitting=before.continued(Random(0)))
            case State.READER, (Action.HINT, ()):
                return self._hinted()
        after, slip = before.after(advance(before.scene().open_moves, before.choice, press, twice)), self.slip
        if slip is None and after.record is not before.record:
            value = proven_value(before.position, after.record.moves[-1])
            if value is not None and value < self.puzzle.wins:
                slip = len(before.record.moves)
        return replace(
            self, sitting=after, slip=slip, idea=self.idea if after.record is before.record else None
        )

    def _hinted(self) -> "Attempt":
        """First the idea, if the move has one, and then the card."""
        sitting, move = self.sitting, perfect_move(self.sitting.position)
        if not (self.idea or sitting.advice):
            idea = theme_of(sitting.position, move) if sitting.record.moves else self.puzzle.theme
            if as_a_hint(idea, sitting.position, move):
                return replace(self, sitting=replace(sitting.renumbered(), hints=1), idea=idea)
        return replace(self, sitting=sitting.advised(move))

    def until_visitor(self) -> "Attempt":
        sitting = self.sitting
        while sitting.state is State.OTHERS:
            sitting = sitting.continued(Random(0))
        return replace(self, sitting=sitting)

    def scene(self) -> Scene:
        scene = self.sitting.scene()
        return replace(scene, revealed={1 - SOLVER: scene.view.known})


def attempt_to_form(attempt: Attempt) -> dict[str, str]:
    sitting = attempt.sitting
    fields = {
        "moves": ",".join(map(str, sitting.record.moves)) or None,
        **sitting.choice.to_form(),
        "lingering": sitting.lingering or None,
        "advice": sitting.advice,
        "hints": sitting.hints or None,
        "slip": attempt.slip,
        "idea": attempt.idea,
        "theme": attempt.series,
    }
    return {name: str(value) for name, value in fields.items() if value is not None}


def attempt_from_form(puzzle: Puzzle, form: Mapping[str, str]) -> Attempt:
    """Raises ValueError unless the fields describe a moment that play could reach."""
    moves = tuple(map(parse_move, form["moves"].split(",", MOST_MOVES))) if "moves" in form else ()
    sitting = replace(
        Attempt.begin(puzzle).sitting,
        record=_Ending((), moves=moves, start=puzzle.position),
        lingering="lingering" in form,
        advice=parse_move(form["advice"]) if "advice" in form else None,
        hints=int("hints" in form),
    )
    position = sitting.position
    slip = int(form["slip"]) if "slip" in form else None
    if (sitting.lingering and not moves) or (slip is not None and not 0 <= slip < len(moves)):
        raise ValueError("no such move was made")
    if sitting.lingering and not should_linger(moves[-1:], position):
        raise ValueError("no table is left to show")
    if sitting.advice not in (None, *position.legal()):
        raise ValueError("the advice is no legal move")
    idea, series = (Lesson(form[name]) if name in form else None for name in ("idea", "theme"))
    choice = PartialMove.parse(form).checked(position.legal(), position.hands[SOLVER])
    return Attempt(puzzle, replace(sitting, choice=choice), slip, idea, series)
