"""An attempt at a puzzle. It travels in the board's form and in the address, so the server stores none."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from game.ai import Level
from game.board.laying import Action, Choice, Press, advance, parse_press
from game.board.scene import Scene, State
from game.engine.cards import parse_card, parse_cards
from game.engine.moves import TAKE, parse_move
from game.engine.position import Position
from game.engine.record import Record
from game.solo.sitting import Sitting
from game.study.puzzles.collection import SOLVER, Puzzle
from game.study.puzzles.lines import perfect_move, proven_value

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
    sitting: Sitting
    slip: int | None = None  # the index of the move that threw the goal away

    @classmethod
    def begin(cls, puzzle: Puzzle) -> "Attempt":
        return cls(puzzle, Sitting(_Ending((), start=puzzle.position), Level.MASTER, seat=SOLVER))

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
                return replace(self, sitting=before.advised(perfect_move(before.position)))
        after, slip = before.after(advance(before.scene().open_moves, before.choice, press, twice)), self.slip
        if slip is None and after.record is not before.record:
            value = proven_value(before.position, after.record.moves[-1])
            if value is not None and value < self.puzzle.wins:
                slip = len(before.record.moves)
        return Attempt(self.puzzle, after, slip)

    def until_visitor(self) -> "Attempt":
        sitting = self.sitting
        while sitting.state is State.OTHERS:
            sitting = sitting.continued(Random(0))
        return replace(self, sitting=sitting)

    def scene(self) -> Scene:
        scene = self.sitting.scene()
        return replace(scene, revealed={1 - SOLVER: scene.view.known})


def attempt_to_form(attempt: Attempt) -> dict[str, str]:
    sitting, choice = attempt.sitting, attempt.sitting.choice
    fields = {
        "moves": ",".join(map(str, sitting.record.moves)) or None,
        "laid": " ".join(map(str, choice.laid)) or None,
        "raised": choice.raised,
        "armed": choice.armed,
        "lingering": sitting.lingering or None,
        "advice": sitting.advice,
        "hints": sitting.hints or None,
        "slip": attempt.slip,
    }
    return {name: str(value) for name, value in fields.items() if value is not None}


def attempt_from_form(puzzle: Puzzle, form: Mapping[str, str]) -> Attempt:
    """Raises ValueError unless the fields describe a moment that play could reach."""
    moves = tuple(map(parse_move, form["moves"].split(",", MOST_MOVES))) if "moves" in form else ()
    sitting = replace(
        Attempt.begin(puzzle).sitting,
        record=_Ending((), moves=moves, start=puzzle.position),
        choice=Choice(
            parse_cards(form.get("laid", "")),
            parse_card(form["raised"]) if "raised" in form else None,
            parse_press(form["armed"]) if "armed" in form else None,
        ),
        lingering="lingering" in form,
        advice=parse_move(form["advice"]) if "advice" in form else None,
        hints=int("hints" in form),
    )
    position, laid = sitting.position, tuple(sorted(sitting.choice.laid))
    slip = int(form["slip"]) if "slip" in form else None
    if laid and all(laid != move.laid for move in position.legal()):
        raise ValueError("the laid cards make no move")
    if (sitting.lingering and not moves) or (slip is not None and not 0 <= slip < len(moves)):
        raise ValueError("no such move was made")
    if sitting.lingering and (position.table or not (moves[-1].laid or moves[-1] == TAKE)):
        raise ValueError("no table is left to show")
    if sitting.advice not in (None, *position.legal()):
        raise ValueError("the advice is no legal move")
    if sitting.choice.raised not in (None, *position.hands[SOLVER]):
        raise ValueError("the raised card is not in the hand")
    return Attempt(puzzle, sitting, slip)
