"""All that a board may show. Whatever is not in a scene cannot reach the browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from game.board.move_input import Action, PartialMove, Press
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.seat_view import SeatView

Names = Sequence[str | None]  # by seat; None is the reader
NOBODY = -1  # the seat of a reader who only watches


class State(StrEnum):
    """The values of `#board[data-state]`, which outside scripts rely on."""

    DEALING = "dealing"
    REDEAL = "redeal"
    READER = "visitor"
    OTHERS = "computer"  # the game goes on by itself, a step for each `continue`
    WAITING = "waiting"  # for other people, or for a pause to end
    OVER = "over"
    LOBBY = "lobby"


@dataclass(frozen=True)
class Display:
    """How a reader likes the board to look and to respond."""

    sort: str = "suit"
    pace: str = "normal"
    sound: bool = False
    confirm: bool = False  # each move takes a second press
    show_discard: bool = False
    show_known: bool = False  # the cards that others picked up in plain sight


class Player(NamedTuple):
    """Who sits in a seat. The name is plain text, and sentences need neither its gender nor a case."""

    name: str
    face: str = ""  # a portrait's name
    note: str = ""  # such as a computer's level
    initial: str = ""  # drawn in place of a portrait, on a disc of the colour that `face` names
    tag: str = ""  # a word on the portrait, in sight on the smallest screen
    away: bool = False
    phrase: str = ""


class Proof(NamedTuple):
    """A hand that was thrown in for a redeal."""

    seat: int
    hand: frozenset[Card]


@dataclass(frozen=True, slots=True)
class Scene:
    view: SeatView
    players: Sequence[Player]  # by seat
    state: State
    choice: PartialMove = field(default_factory=PartialMove)
    lingering: bool = False  # the bout is over, and its table is being shown before it clears
    revealed: Mapping[int, frozenset[Card]] = field(default_factory=dict)  # hands that are no longer secret
    proofs: tuple[Proof, ...] = ()
    advice: Move | None = None
    resigned: int | None = None
    counted: bool = True  # its result goes into a score
    hints: bool = True
    offered: tuple[Card, ...] = ()  # raised in the hand until their turn comes
    against_durak: bool = False  # the first lead went to the seat before the last game's durak
    next_against_durak: bool = False  # the table's choice, which a first game's lead does not show

    @property
    def one_on_one(self) -> bool:
        """Whether the reader plays against a single opponent."""
        return self.view.rules.seats == 2 and not self.watching

    @property
    def watching(self) -> bool:
        return self.view.seat == NOBODY

    @property
    def waiting(self) -> bool:
        return self.state in (State.OTHERS, State.WAITING)

    @property
    def names(self) -> Names:
        return names_for(self.view.seat, self.players)

    @property
    def resigning(self) -> bool:
        """Tell whether the reader is being asked to confirm resigning."""
        return self.choice.armed == Press(Action.RESIGN)

    @property
    def open_moves(self) -> tuple[Move, ...]:
        """Return the legal moves, or none if the board is not waiting for one."""
        return self.view.legal if self.state is State.READER and not self.resigning else ()


def names_for(reader: int, players: Sequence[Player]) -> Names:
    return [None if seat == reader else player.name for seat, player in enumerate(players)]
