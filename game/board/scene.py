"""All that a board may show. Whatever is not in a scene cannot reach the browser."""

from dataclasses import dataclass, field
from enum import StrEnum

from game.board.laying import Action, Choice, Press
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.seat_view import SeatView


class State(StrEnum):
    DEALING = "dealing"
    REDEAL = "redeal"
    VISITOR = "visitor"
    COMPUTER = "computer"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Scene:
    view: SeatView
    state: State
    choice: Choice = field(default_factory=Choice)
    lingering: bool = False  # the bout is over, and its table is being shown before it clears
    revealed: frozenset[Card] = frozenset()  # the opponent's hand, when it is no longer a secret
    proofs: tuple[frozenset[Card], ...] = ()  # hands that the opponent threw in for a redeal
    advice: Move | None = None
    resigned: bool = False

    @property
    def resigning(self) -> bool:
        """The visitor is being asked whether to give up."""
        return self.choice.armed == Press(Action.RESIGN)

    @property
    def open_moves(self) -> tuple[Move, ...]:
        """The legal moves, while the board waits for one."""
        return self.view.legal if self.state is State.VISITOR and not self.resigning else ()
