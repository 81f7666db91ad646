"""`review`: verdicts on the decisions in game records."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from game.board import advice
from game.board.wording import card_name, move_label, move_sentence
from game.coach.decisions import Decision, judge
from game.coach.timeline import decisions_in, is_decision, moments_after, turning_points
from game.engine.position import SEATS
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.management.records import RecordsCommand
from game.study.review.wording import OTHER_SEAT, VERDICT_NAMES, deal_name, outcome


class Command(RecordsCommand):
    help = "Judge one seat's decisions in game records, from what that seat could know."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seat", type=int, choices=SEATS, default=0, help="whose moves (default: 0)")

    def as_json(self, record: Record, options: dict[str, Any]) -> dict[str, Any]:
        seat = options["seat"]
        decisions = [
            _to_json(index, judge(view_of(position, seat), move))
            for index, (position, move) in enumerate(zip(record.positions, record.moves, strict=False))
            if is_decision(position, seat)
        ]
        return {"decisions": decisions}

    def in_words(self, record: Record, options: dict[str, Any]) -> Iterator[str]:
        seat = options["seat"]
        moments = list(moments_after((), record, seat))
        deal = moments[0].chances
        if seat:
            yield str(OTHER_SEAT)
        yield outcome(record, seat)
        yield f"{deal_name(deal)}: {advice.worth(deal, proven=False)}."
        for title, decisions in (
            (_("Turning points"), turning_points(moments)),
            (_("Your decisions"), decisions_in(moments)),
        ):
            if decisions:
                yield title
            for index, decision in decisions:
                yield from _told(record, seat, index, decision)


def _to_json(index: int, decision: Decision) -> dict[str, Any]:
    return {
        "move": index,
        "played": str(decision.played),
        "best": str(decision.best),
        "exact": decision.exact,
        "scores": {str(move): round(score, 4) for move, score in decision.scores.items()},
        "verdict": decision.verdict,
    }


def _told(record: Record, seat: int, index: int, decision: Decision) -> Iterator[str]:
    view = view_of(record.positions[index], seat)
    played, best = (
        advice.worth(decision.scores[move], decision.exact) for move in (decision.played, decision.best)
    )
    sentence = move_sentence(decision.played, not view.table, None)
    yield f"{index + 1:4}. {sentence} {VERDICT_NAMES[decision.verdict]} ({played})."
    if decision.faulty:
        better = move_label(decision.best, view.table, card_name, ", ")
        reason = advice.advice_for(view, advice.grounds_for(view, decision)).sentence
        yield " ".join(("     ", _("Better") + f": {better} ({best}).", reason))
