"""What a review says of the game as a whole: turning points, luck and skill, and the list of moves."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from game.board import advice
from game.board.markup import chip
from game.board.wording import move_label
from game.coach.decisions import Decision, Verdict
from game.coach.timeline import Moment, decisions_in, trumps_received, turning_points
from game.engine.moves import Move
from game.engine.record import Record
from game.study.review.chart import chart_of
from game.study.review.viewer import Place
from game.study.review.wording import VERDICT_NAMES, VERDICT_SIGNS, deal_name


def report(record: Record, place: Place, moments: Sequence[Moment]) -> dict[str, Any]:
    """`moments` may be only the first few."""
    decisions, seat = dict(decisions_in(moments)), place.seat
    counts = Counter(decision.verdict for decision in decisions.values())
    dealt, drawn = trumps_received(record)
    entries = [_entry(record, place, index, decisions.get(index)) for index in range(len(record.moves))]
    return {
        "done": len(moments) == len(record.positions),
        "progress": len(moments),
        "total": len(record.positions),
        "chart": chart_of(moments, len(record.moves)),
        "turning_points": [
            entries[index]
            | {
                "played": _option(record, index, decision, decision.played),
                "best": _option(record, index, decision, decision.best),
                "exact": decision.exact,
            }
            for index, decision in turning_points(moments)
        ],
        "deal": moments and (deal_name(moments[0].chances), advice.percent(moments[0].chances, proven=False)),
        "dealt": (dealt[seat], dealt[1 - seat]),
        "drawn": (drawn[seat], drawn[1 - seat]),
        "decisions": len(decisions),
        "sound": counts[Verdict.BEST] + counts[Verdict.GOOD],
        "verdicts": [(kind, VERDICT_SIGNS[kind], VERDICT_NAMES[kind], counts[kind]) for kind in Verdict],
        "bouts": [list(bout) for _, bout in groupby(entries, key=lambda entry: entry["bout"])],
    }


def _option(record: Record, index: int, decision: Decision, move: Move) -> advice.Option:
    return advice.option(record.positions[index].table, move, decision.scores[move], decision.exact)


def _entry(record: Record, place: Place, index: int, decision: Decision | None) -> dict[str, Any]:
    position = record.positions[index]
    entry = {
        "at": index,
        "href": place.query(at=index),
        "bout": len(position.bouts) + 1,
        "own": position.turn == place.seat,
        "label": move_label(record.moves[index], position.table, chip),
    }
    if decision:
        verdict = decision.verdict
        entry |= {"verdict": verdict, "sign": VERDICT_SIGNS[verdict], "name": VERDICT_NAMES[verdict]}
    return entry
