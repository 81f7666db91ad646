"""A line that leaves the game at a fault: where the better move leads, or the one played."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from django.utils.translation import gettext
from markupsafe import Markup

from game.board.game_log import chip_sentence
from game.board.markup import chip
from game.board.scene import Names
from game.board.wording import move_label
from game.coach.decisions import Decision
from game.coach.kinds import FAR_KINDS
from game.engine.moves import PASS, Move
from game.engine.position import Position
from game.review.players import Seating
from game.review.query import Query

BOUTS_TOLD = 3  # of a line that is put into words and proves nothing


def line_after(position: Position, decision: Decision, move: Move, far: bool = False) -> list[Position]:
    """Play a move out: along its main line if it has one, and otherwise as the policy would."""
    from game.coach.lines import likely_line  # imported late, as it loads the compiled code

    if main := decision.lines.get(move):
        return list(accumulate(main.moves, Position.play, initial=position))
    return likely_line(position, move, far or not decision.why or decision.why.kind in FAR_KINDS)


def line_sentences(line: Sequence[Position], names: Names) -> list[list[Markup]]:
    """Describe a line's moves, a list for each bout. Forced passes are left out."""
    steps = [(before, after.history[-1][1]) for before, after in pairwise(line) if before.legal() != [PASS]]
    return [
        [chip_sentence(move, position.table, names[position.turn]) for position, move in bout]
        for _count, bout in groupby(steps, key=lambda step: len(step[0].bouts))
    ]


class Step(NamedTuple):
    href: str
    seat: int
    who: str
    label: Markup
    current: bool


class Variation(NamedTuple):
    query: Query
    seating: Seating
    stops: list[tuple[Position, Position]]  # before and after each move that is worth a look
    proven: bool

    @classmethod
    def of(
        cls, query: Query, seating: Seating, position: Position, decision: Decision | None
    ) -> "Variation | None":
        """Return the line that the query asks for, if the move there was a fault."""
        if not (query.line and decision and decision.faulty):
            return None
        move = decision.best if query.line == "best" else decision.played
        line, main = line_after(position, decision, move), decision.lines.get(move)
        stops = [(old, new) for old, new in pairwise(line) if old.legal() != [PASS] or not new.table]
        step = min(max(1, query.step), len(stops))
        return cls(replace(query, step=step), seating, stops, bool(main and main.proven))

    @property
    def position(self) -> Position:
        return self.stops[self.query.step - 1][1]

    @property
    def steps(self) -> dict[str, str]:
        """The addresses of the four step buttons. A step back from the first move returns to the game."""
        query, last = self.query, len(self.stops)
        return {
            "first": query.href(at=query.at),
            "back": query.href(step=query.step - 1) if query.step > 1 else query.href(at=query.at),
            "on": query.href(step=min(last, query.step + 1)),
            "last": query.href(step=last),
        }

    @property
    def bouts(self) -> Iterator[list[Step]]:
        numbered = enumerate(self.stops, start=1)
        for _bout, stops in groupby(numbered, key=lambda stop: len(stop[1][0].bouts)):
            yield [self._step(number, *stop) for number, stop in stops]

    @property
    def ending(self) -> str:
        losers = self.stops[-1][1].losers
        if losers is None:
            return gettext("This is how play might have gone with these very cards.")
        if not losers:
            result = gettext("A draw!")
        elif self.seating.own is None:
            result = gettext("%(who)s is the durak.") % {"who": self.seating.players[losers[0]].name}
        else:
            result = gettext("You lose.") if self.seating.own in losers else gettext("You win.")
        ground = gettext("Proven to the last card.") if self.proven else gettext("It is one likely line.")
        return f"{result} {ground}"

    def _step(self, number: int, before: Position, after: Position) -> Step:
        seat, move = after.history[-1]
        label = move_label(move, before.table, chip)
        return Step(
            self.query.href(step=number),
            seat,
            self.seating.players[seat].name,
            label,
            number == self.query.step,
        )
