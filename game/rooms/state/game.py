"""One deal in a room: the record, the pause that it stands in, and what each seat means to do."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import Any

from game.board.move_input import PartialMove
from game.engine.bout import uncovered
from game.engine.cards import Card
from game.engine.moves import PASS, Move
from game.engine.position import Position
from game.engine.record import Record
from game.rooms.state import timing


class Why(StrEnum):
    """An offered card has come back to the hand."""

    NO_ROOM = "no_room"
    BOUT_OVER = "bout_over"


@dataclass(frozen=True)
class Intent:
    """All of it is as secret as the seat's hand."""

    choice: PartialMove = field(default_factory=PartialMove)
    answer: Move | None = None  # to a round of throwing in; cards stay on offer for the next one
    interrupted: bool = False  # was still choosing when another's card ended the round
    since: float = 0.0  # when this seat's own count last started again
    may_redeal: bool = False
    resigning: bool = False
    returned: tuple[Why, int] | None = None  # with the number of the bout

    @property
    def offered(self) -> tuple[Card, ...]:
        return self.answer.cards if self.answer else self.choice.laid


@dataclass(frozen=True)
class Game:
    record: Record
    owners: tuple[str | None, ...]  # by seat: the token of the person who was dealt to
    intents: tuple[Intent, ...]
    since: float  # when the position came about
    clock_from: float  # the same, or the end of an outage or of everybody's absence
    opened: bool = False  # the first seconds of the deal have passed
    lingering: bool = False  # the bout is over, and its table is being shown before it clears
    proofs_from: int = 0  # the redeals from this one on are still to be shown
    cut_by: tuple[int, ...] = ()  # the seats whose cuts went into the shuffle

    @cached_property
    def position(self) -> Position:
        return self.record.replay()

    @property
    def over(self) -> bool:
        return self.position.outcome is not None

    @cached_property
    def asked(self) -> list[int]:
        """The seats in this round of throwing in, in the order of their right. Empty if there is no round."""
        position = self.position
        if self.over or not position.table or position.turn == position.defender:
            return []
        if uncovered(position.table) and not position.taking:
            return [position.turn]
        throwers = position.throwers
        return throwers[throwers.index(position.turn) :]

    @property
    def round_ends(self) -> float:
        """At the earliest. It comes from the secret, so that no player can foresee it."""
        dice = Random(f"{self.record.secret} {len(self.record.moves)}")
        return self.since + dice.uniform(*timing.ROUND)

    @property
    def bout_began(self) -> int:
        """After how many moves."""
        return self.position.bouts[-1].end if self.position.bouts else 0

    def options(self, seat: int) -> list[Move]:
        """What the seat could play if it were asked now."""
        return self.record.legal if seat == self.position.turn else self.position._replace(turn=seat).legal()

    def awaits(self, seat: int) -> bool:
        """The game is waiting for this seat to choose."""
        if self.asked:
            return seat in self.asked and self.intents[seat].answer is None and self.options(seat) != [PASS]
        return self.opened and not self.lingering and not self.over and seat == self.position.turn

    def intending(self, seat: int, **changes: Any) -> "Game":
        intent = replace(self.intents[seat], **changes)
        return replace(self, intents=(*self.intents[:seat], intent, *self.intents[seat + 1 :]))

    def public(self) -> object:
        return len(self.record.moves), self.record.resigned, self.clock_from, self.opened, self.lingering
