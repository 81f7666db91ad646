"""What a review says of the game as a whole: turning points, the chart, the moves, and luck and skill."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language, pgettext
from markupsafe import Markup

from game.board import advice
from game.board.lessons import lesson_text
from game.board.markup import chip
from game.board.wording import move_label, out_sentence
from game.coach.decisions import Decision, Verdict
from game.coach.kinds import LESSON_OF
from game.coach.timeline import Moment, costliest, decisions_in, is_decision, trumps_received, turning_points
from game.engine.bout import Table
from game.engine.moves import PASS, Move
from game.engine.record import Record
from game.engine.seating import clockwise, even_chances
from game.review.accuracy import accuracy_sentence
from game.review.analysis import is_complete
from game.review.players import Seating
from game.review.query import Query
from game.review.wording import VERDICT_NAMES, VERDICT_SIGNS, deal_name

CHART_SIZE = 1000  # of the SVG's view box, which is stretched to any size


class MoveEntry(NamedTuple):
    at: int
    bout: int
    judged: bool
    who: str  # nobody for the passes of several seats
    label: Markup
    verdict: Verdict | None


def opening_move(record: Record, moments: Sequence[Moment]) -> int:
    """Return where a review opens: at the costliest fault, once that is known."""
    faults = costliest(moments) if is_complete(moments, record) else []
    return faults[0][0] if faults else 0


def report_context(
    record: Record, query: Query, moments: Sequence[Moment], seating: Seating
) -> dict[str, Any]:
    """Build the context for the parts that depend on the analysis, which may be incomplete."""
    decisions, rules, names = dict(decisions_in(moments)), record.rules, [one.name for one in seating.players]
    deal = moments[0].chances if moments else None
    counts = Counter(decision.shown_verdict for decision in decisions.values())
    done = is_complete(moments, record)
    dealt, drawn = trumps_received(record)
    return {
        "done": done,
        "progress": len(moments),
        "total": len(record.positions),
        "chart": _chart(moments, len(record.moves), even_chances(rules)),
        "turning_points": [_turning_point(record, query, *fault) for fault in turning_points(moments)],
        "accuracy": done and accuracy_sentence(moments, query.seat == seating.own),
        "costliest": opening_move(record, moments),
        "deal": deal is not None and (deal_name(deal, rules), advice.percent(deal, proven=False)),
        "trumps": [(names[seat], dealt[seat], drawn[seat]) for seat in clockwise(query.seat, rules.seats)],
        "one_durak_of_many": rules.seats > 2 and not rules.teams,
        "decisions": len(decisions),
        "sound": counts[Verdict.BEST] + counts[Verdict.GOOD],
        "verdicts": [(kind, VERDICT_SIGNS[kind], VERDICT_NAMES[kind], counts[kind]) for kind in Verdict],
        "move_list": _move_list(record, query, decisions, seating),
    }


def _turning_point(record: Record, query: Query, index: int, decision: Decision) -> dict[str, Any]:
    position = record.positions[index]
    played, best = (
        advice.option(position.table, move, decision.scores[move], decision.exact)
        for move in (decision.played, decision.best)
    )
    return {
        "at": index,
        "href": query.href(at=index),
        "bout": len(position.bouts) + 1,
        "verdict": decision.verdict,
        "sign": VERDICT_SIGNS[decision.verdict],
        "name": VERDICT_NAMES[decision.verdict],
        "played": played,
        "best": best,
        "exact": decision.exact,
        "lesson": decision.why and lesson_text(LESSON_OF[decision.why.kind]).title,
    }


def _chart(moments: Sequence[Moment], moves: int, even: float) -> dict[str, Any]:
    """Plot the chances known so far, on an axis with room for the whole game."""
    xs = [round(CHART_SIZE * index / max(moves, 1)) for index in range(len(moments))]
    ys = [round(CHART_SIZE * (1 - moment.chances)) for moment in moments]
    line = " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
    proven = "".join(
        f"M{xs[index]} 0H{xs[index + 1]}V{CHART_SIZE}H{xs[index]}z"
        for index in range(len(moments) - 1)
        if moments[index].proven and moments[index + 1].proven
    )
    faults: dict[Verdict, str] = {}
    for index, decision in decisions_in(moments):
        if decision.faulty:
            faults[decision.verdict] = faults.get(decision.verdict, "") + f"M{xs[index]} {ys[index]}h0"
    area = f"0,{CHART_SIZE} {line} {xs[-1]},{CHART_SIZE}" if xs else ""
    return {
        "line": line,
        "area": area,
        "even": round(CHART_SIZE * (1 - even)),
        "proven": proven,
        "faults": faults,
    }


def _move_list(record: Record, query: Query, decisions: Mapping[int, Decision], seating: Seating) -> Markup:
    """Render the list of moves. There may be hundreds, so it uses Jinja and cached labels."""
    names = seating.names
    entries = _entries(record, query.seat, decisions, [player.name for player in seating.players])
    out = [bout.out if len(names) > 2 else () for bout in record.positions[-1].bouts]
    context = {
        "bouts": [list(bout) for _, bout in groupby(entries, key=lambda entry: entry.bout)],
        "gone": [[out_sentence(names[seat]) for seat in seats] for seats in out],
        "named": len(names) > 2,
        "options": query.options,
        "names": {verdict: str(name) for verdict, name in VERDICT_NAMES.items()},
        "signs": VERDICT_SIGNS,
    }
    return Markup(render_to_string("review/moves.jinja", context, using="jinja2"))


def _entries(
    record: Record, seat: int, decisions: Mapping[int, Decision], names: Sequence[str]
) -> Iterator[MoveEntry]:
    """Yield the moves. Passes in a row become one entry, except those that the judged seat chose."""
    language, positions, moves = get_language(), record.positions, record.moves
    passing = Markup(pgettext("a move that leaves the bout open", "pass"))
    idle = [move == PASS and not is_decision(positions[at], seat) for at, move in enumerate(moves)]
    for at, (position, move) in enumerate(zip(positions, moves, strict=False)):
        if idle[at] and at + 1 < len(moves) and idle[at + 1]:
            continue
        several = idle[at] and idle[at - 1]
        # At a larger table only the last to pass says "done".
        midway = move == PASS and len(names) > 2 and positions[at + 1].table
        yield MoveEntry(
            at,
            len(position.bouts),
            position.turn == seat and not several,
            "" if several else names[position.turn],
            passing if midway else _label(move, () if move.cards else position.table, language),
            decisions[at].shown_verdict if at in decisions else None,
        )


@lru_cache(maxsize=4096)
def _label(move: Move, table: Table, language: str) -> Markup:
    """Label a move. `language` is only there as a part of the cache's key."""
    return move_label(move, table, chip)
