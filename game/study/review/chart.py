"""The chart of chances, as coordinates for an SVG that is stretched to any size."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.timeline import Moment

SIZE = 1000


class Dot(NamedTuple):
    x: int
    y: int
    verdict: str


class Chart(NamedTuple):
    line: str
    area: str
    proven: list[tuple[int, int]]  # the left edge and the width of each stretch
    dots: list[Dot]


def chart_of(moments: Sequence[Moment], moves: int) -> Chart:
    """The moments known so far, on an axis with room for the whole game."""
    xs = [round(SIZE * index / max(moves, 1)) for index in range(len(moments))]
    ys = [round(SIZE * (1 - moment.chances)) for moment in moments]
    line = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
    proven = [
        (xs[index], xs[index + 1] - xs[index])
        for index in range(len(moments) - 1)
        if moments[index].proven and moments[index + 1].proven
    ]
    dots = [
        Dot(x, y, moment.decision.verdict)
        for x, y, moment in zip(xs, ys, moments, strict=True)
        if moment.decision and moment.decision.faulty
    ]
    return Chart(line, f"0,{SIZE} {line} {xs[-1]},{SIZE}" if xs else "", proven, dots)
