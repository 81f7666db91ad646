"""The chart of chances, as coordinates for an SVG that is stretched to any size."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.decisions import Verdict
from game.coach.timeline import Moment, decisions_in

SIZE = 1000


class Chart(NamedTuple):
    line: str
    area: str
    even: int  # the height of chances that are neither good nor bad
    proven: str  # a path of bands
    faults: dict[Verdict, str]  # a path of dots for each


def chart_of(moments: Sequence[Moment], moves: int, even: float) -> Chart:
    """The moments known so far, on an axis with room for the whole game."""
    xs = [round(SIZE * index / max(moves, 1)) for index in range(len(moments))]
    ys = [round(SIZE * (1 - moment.chances)) for moment in moments]
    line = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
    proven = "".join(
        f"M{xs[index]} 0H{xs[index + 1]}V{SIZE}H{xs[index]}z"
        for index in range(len(moments) - 1)
        if moments[index].proven and moments[index + 1].proven
    )
    faults: dict[Verdict, str] = {}
    for index, decision in decisions_in(moments):
        if decision.faulty:
            faults[decision.verdict] = faults.get(decision.verdict, "") + f"M{xs[index]} {ys[index]}h0"
    area = f"0,{SIZE} {line} {xs[-1]},{SIZE}" if xs else ""
    return Chart(line, area, round(SIZE * (1 - even)), proven, faults)
