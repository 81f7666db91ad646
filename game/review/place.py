"""Where in a review the reader is. It all goes in the query, so any position can be shared."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from game.coach.timeline import Moment, costliest
from game.engine.record import Record
from game.review.analyses import is_complete

LINES = ("best", "played")


@dataclass(frozen=True)
class Place:
    at: int = 0  # moves made
    seat: int = 0
    hidden: bool = False  # the other seats' cards
    line: str = ""  # one of LINES, if the board has left the game at that move
    step: int = 0  # along it

    @classmethod
    def asked(cls, query: QueryDict, record: Record) -> "Place":
        at = min(_number(query, "at"), len(record.moves))
        seat = next((seat for seat in range(record.rules.seats) if str(seat) == query.get("seat")), 0)
        line = next((line for line in LINES if line == query.get("line")), "")
        return cls(at, seat, query.get("cards") == "hidden", line, _number(query, "step"))

    def at_the_costliest(self, record: Record, moments: Sequence[Moment]) -> "Place":
        """Where a review opens, once it is known."""
        faults = costliest(moments) if is_complete(moments, record) else []
        return replace(self, at=faults[0][0]) if faults else self

    @property
    def options(self) -> str:
        """The part of the query that stays the same from move to move."""
        return (f"&seat={self.seat}" if self.seat else "") + ("&cards=hidden" if self.hidden else "")

    def query(self, **changes: Any) -> str:
        """Another move leaves the line."""
        place = replace(replace(self, line="") if "at" in changes else self, **changes)
        return f"?at={place.at}{place.options}" + (
            f"&line={place.line}&step={place.step}" if place.line else ""
        )


def _number(query: QueryDict, name: str) -> int:
    try:
        return max(0, int(query.get(name, "")))
    except ValueError:
        return 0
