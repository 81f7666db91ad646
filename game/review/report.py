"""What a review says of the game as a whole: turning points, chances, and luck and skill."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from game.board import advice
from game.board.lessons import lesson_text
from game.board.scene import Player
from game.coach.decisions import Decision, Verdict
from game.coach.kinds import LESSON_OF
from game.coach.timeline import Moment, decisions_in, trumps_received, turning_points
from game.engine.record import Record
from game.engine.seating import clockwise, even_chances
from game.review.accuracy import accuracy_sentence
from game.review.analyses import is_complete
from game.review.chart import chart_of
from game.review.move_list import move_list
from game.review.place import Place
from game.review.wording import VERDICT_NAMES, VERDICT_SIGNS, deal_name


def report(
    record: Record, place: Place, moments: Sequence[Moment], players: Sequence[Player]
) -> dict[str, Any]:
    """`moments` may be only the first few."""
    decisions, rules = dict(decisions_in(moments)), record.rules
    names = [player.name if rules.seats > 2 else gettext("Opponent") for player in players]
    names[place.seat] = gettext("You")
    deal = moments[0].chances if moments else None
    counts = Counter(decision.shown_verdict for decision in decisions.values())
    done = is_complete(moments, record)
    dealt, drawn = trumps_received(record)
    return {
        "done": done,
        "progress": len(moments),
        "total": len(record.positions),
        "chart": chart_of(moments, len(record.moves), even_chances(rules)),
        "turning_points": [_turning_point(record, place, *fault) for fault in turning_points(moments)],
        "accuracy": done and accuracy_sentence(moments),
        "costliest": place.at_the_costliest(record, moments).at,
        "deal": deal is not None and (deal_name(deal, rules), advice.percent(deal, proven=False)),
        "trumps": [(names[seat], dealt[seat], drawn[seat]) for seat in clockwise(place.seat, rules.seats)],
        "one_durak_of_many": rules.seats > 2 and not rules.teams,
        "decisions": len(decisions),
        "sound": counts[Verdict.BEST] + counts[Verdict.GOOD],
        "verdicts": [(kind, VERDICT_SIGNS[kind], VERDICT_NAMES[kind], counts[kind]) for kind in Verdict],
        "move_list": move_list(record, place, decisions, names),
    }


def _turning_point(record: Record, place: Place, index: int, decision: Decision) -> dict[str, Any]:
    position = record.positions[index]
    played, best = (
        advice.option(position.table, move, decision.scores[move], decision.exact)
        for move in (decision.played, decision.best)
    )
    return {
        "at": index,
        "href": place.query(at=index),
        "bout": len(position.bouts) + 1,
        "verdict": decision.verdict,
        "sign": VERDICT_SIGNS[decision.verdict],
        "name": VERDICT_NAMES[decision.verdict],
        "played": played,
        "best": best,
        "exact": decision.exact,
        "lesson": decision.why and lesson_text(LESSON_OF[decision.why.kind]).title,
    }
