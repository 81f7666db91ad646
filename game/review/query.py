"""The query of a review's address. It holds all that the page shows, so any position can be shared."""

from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from game.engine.record import Record

LINES = ("best", "played")


@dataclass(frozen=True)
class Query:
    at: int = 0  # moves made
    seat: int = 0  # whose moves are judged
    hidden: bool = False  # the other seats' cards
    line: str = ""  # one of LINES, if the board has left the game at that move
    step: int = 0  # along that line

    @classmethod
    def parse(cls, data: QueryDict, record: Record, own_seat: int | None = None) -> "Query":
        """Read a query, replacing any value that does not fit the game. The seat defaults to the reader's."""
        at = min(_number(data, "at"), len(record.moves))
        seat = next((one for one in range(record.rules.seats) if str(one) == data.get("seat")), own_seat or 0)
        line = next((line for line in LINES if line == data.get("line")), "")
        return cls(at, seat, data.get("cards") == "hidden", line, _number(data, "step"))

    @property
    def options(self) -> str:
        """The part that stays from move to move. It names the seat, whose default differs by reader."""
        return f"&seat={self.seat}" + ("&cards=hidden" if self.hidden else "")

    def href(self, **changes: Any) -> str:
        """Return the query string with these changes. A change of `at` leaves the line."""
        query = replace(replace(self, line="") if "at" in changes else self, **changes)
        line = f"&line={query.line}&step={query.step}" if query.line else ""
        return f"?at={query.at}{query.options}{line}"


def _number(data: QueryDict, name: str) -> int:
    try:
        return max(0, int(data.get(name, "")))
    except ValueError:
        return 0
