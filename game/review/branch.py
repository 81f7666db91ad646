"""A line that leaves the game at a fault: where the better move leads, or the one played."""

from collections.abc import Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from django.utils.translation import gettext
from markupsafe import Markup

from game.board.markup import chip
from game.board.wording import move_label
from game.coach.decisions import Decision
from game.engine.moves import PASS
from game.engine.position import Position
from game.review.place import Place


class Step(NamedTuple):
    href: str
    own: bool
    label: Markup
    current: bool


class Branch(NamedTuple):
    place: Place
    stops: list[tuple[Position, Position]]  # before and after each move that is worth a look
    proven: bool

    @classmethod
    def asked(cls, place: Place, position: Position, decision: Decision | None) -> "Branch | None":
        if not (place.line and decision and decision.faulty):
            return None
        move = decision.best if place.line == "best" else decision.played
        if main := decision.lines.get(move):
            line = list(accumulate(main.moves, Position.play, initial=position))
        else:
            from game.coach.lines import likely_line  # a few opinions of the policy, and no search

            line = likely_line(position, move)
        stops = [(old, new) for old, new in pairwise(line) if old.legal() != [PASS] or not new.table]
        step = min(max(1, place.step), len(stops))
        return cls(
            Place(place.at, place.seat, place.hidden, place.line, step), stops, bool(main and main.proven)
        )

    @property
    def position(self) -> Position:
        return self.stops[self.place.step - 1][1]

    @property
    def steps(self) -> dict[str, str]:
        """A step back from its first move returns to the game."""
        place, last = self.place, len(self.stops)
        return {
            "first": place.query(at=place.at),
            "back": place.query(step=place.step - 1) if place.step > 1 else place.query(at=place.at),
            "on": place.query(step=min(last, place.step + 1)),
            "last": place.query(step=last),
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
        result = gettext("You win.") if self.place.seat not in losers else gettext("You lose.")
        ground = gettext("Proven to the last card.") if self.proven else gettext("It is one likely line.")
        return f"{result if losers else gettext('A draw!')} {ground}"

    def _step(self, number: int, before: Position, after: Position) -> Step:
        seat, move = after.history[-1]
        label = move_label(move, before.table, chip)
        return Step(self.place.query(step=number), seat == self.place.seat, label, number == self.place.step)
