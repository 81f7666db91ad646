"""How far a second try has got: a half-made move, the hints taken, the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.board.move_input import Action, PartialMove, Press, advance
from game.engine.moves import Move, parse_move
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of

IDEA, CARD = 1, 2  # the steps of a hint


@dataclass(frozen=True)
class Try:
    """It travels in the board's form and in the address, as a puzzle's attempt does."""

    position: Position
    played: Move  # in the game
    at: int
    mine: bool  # it has come back, and the next one that is due follows it
    choice: PartialMove = field(default_factory=PartialMove)
    hints: int = 0
    answer: Move | None = None

    @property
    def view(self) -> SeatView:
        return view_of(self.position, self.position.turn)

    @property
    def fields(self) -> dict[str, str]:
        given = {"mine": int(self.mine), "hints": self.hints, "answer": self.answer}
        extras = {name: str(value) for name, value in given.items() if value}
        return {"at": str(self.at)} | extras | self.choice.to_form()

    def resumed(self, form: Mapping[str, str]) -> "Try":
        """Raises ValueError if the fields do not fit the position."""
        answer, hints = parse_move(form["answer"]) if "answer" in form else None, int(form.get("hints", 0))
        if answer not in (None, *self.position.legal()) or not 0 <= hints <= CARD:
            raise ValueError("no such move or hint")
        choice = PartialMove.parse(form).checked(self.position.legal(), self.view.hand)
        return replace(self, choice=choice, hints=hints, answer=answer)

    def press(self, press: Press, twice: bool) -> "Try":
        """Raises NotAllowed if the press does not fit."""
        if press == Press(Action.HINT):
            return replace(self, hints=min(self.hints + 1, CARD), choice=PartialMove(), answer=None)
        outcome = advance(self.position.legal(), self.choice, press, twice)
        if isinstance(outcome, Move):
            return replace(self, choice=PartialMove(), answer=outcome)
        return replace(self, choice=outcome, answer=None)
