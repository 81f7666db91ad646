"""A figure over time, as coordinates for an SVG that is as wide as its page."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

SIZE = 1000


class Point(NamedTuple):
    game: int
    value: float
    margin: float = 0


class Trend(NamedTuple):
    points: Sequence[Point]
    dates: tuple[datetime, datetime]  # of the first and the last
    line: str
    band: str  # around the line, as wide as the margins
    dots: str
    marks: list[tuple[str, str]]  # each label with its height, in percent from the top


def trend_of(
    points: Sequence[Point], dates: Sequence[datetime], low: float, high: float, marks: Mapping[float, str]
) -> Trend:
    """Lay the games out evenly. A single one stands in the middle."""
    first, span = points[0].game, points[-1].game - points[0].game

    def depth(value: float) -> float:
        return min(max((high - value) / (high - low), 0), 1)

    def places(side: int) -> list[str]:
        return [
            f"{SIZE * (one.game - first) // span if span else SIZE // 2},"
            f"{round(SIZE * depth(one.value + side * one.margin))}"
            for one in points
        ]

    return Trend(
        points,
        dates=(dates[0], dates[-1]),
        line=" ".join(places(0)),
        band=" ".join(places(1) + places(-1)[::-1]),
        dots="".join(f"M{place}h0" for place in places(0)),
        marks=[(label, f"{depth(value):.1%}") for value, label in marks.items()],
    )
