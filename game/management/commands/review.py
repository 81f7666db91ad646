"""`review`: verdicts on the decisions in game records."""

from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from game.board import advice
from game.board.reasons import odds_sentence, reason_sentence
from game.board.wording import card_name, move_label, move_sentence
from game.coach.decisions import Decision, judge
from game.coach.kinds import why_to_json
from game.coach.timeline import decisions_in, is_decision, moments_after, turning_points
from game.engine.faults import Malformed, gettext_noop
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import SEAT_COUNTS
from game.management.records import RecordsCommand
from game.review.wording import VERDICT_NAMES, deal_name, outcome, whose

NO_SUCH_SEAT = gettext_noop("it has no seat %(seat)s: its seats are 0 to %(last)s")


class Command(RecordsCommand):
    help = "Judge one seat's decisions in game records, from what that seat could know."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--seat", type=int, choices=range(max(SEAT_COUNTS)), default=0, help="whose moves (default: 0)"
        )

    def as_json(self, record: Record, options: dict[str, Any]) -> dict[str, Any]:
        seat = _seat_in(record, options)
        decisions = [
            _to_json(index, judge(view_of(position, seat), move))
            for index, (position, move) in enumerate(zip(record.positions, record.moves, strict=False))
            if is_decision(position, seat)
        ]
        return {"decisions": decisions}

    def in_words(self, record: Record, options: dict[str, Any]) -> Iterator[str]:
        seat = _seat_in(record, options)
        names = [_("Player %(seat)s") % {"seat": number} for number in range(record.rules.seats)]
        if seat:
            yield whose(names[seat])
        yield outcome(record, names if seat else [None, *names[1:]])  # a record's owner sits in seat 0
        moments = list(moments_after((), record, seat))
        deal = moments[0].chances
        yield f"{deal_name(deal, record.rules)}: {advice.worth(deal, proven=False)}."
        for title, decisions in (
            (_("Turning points"), turning_points(moments)),
            (_("Your decisions"), decisions_in(moments)),
        ):
            if decisions:
                yield title
            for index, decision in decisions:
                yield from _describe(record, seat, index, decision)


def _seat_in(record: Record, options: dict[str, Any]) -> int:
    seat: int = options["seat"]
    if seat >= record.rules.seats:
        raise Malformed(NO_SUCH_SEAT, seat=seat, last=record.rules.seats - 1)
    return seat


def _to_json(index: int, decision: Decision) -> dict[str, Any]:
    return {
        "move": index,
        "played": str(decision.played),
        "best": str(decision.best),
        "exact": decision.exact,
        "scores": {str(move): round(score, 4) for move, score in decision.scores.items()},
        "verdict": decision.verdict,
        "why": why_to_json(decision.why) if decision.faulty and decision.why else None,
    }


def _describe(record: Record, seat: int, index: int, decision: Decision) -> Iterator[str]:
    view = view_of(record.positions[index], seat)
    played, best = (
        advice.worth(decision.scores[move], decision.exact) for move in (decision.played, decision.best)
    )
    sentence = move_sentence(decision.played, not view.table, None)
    yield f"{index + 1:4}. {sentence} {VERDICT_NAMES[decision.verdict]} ({played})."
    if decision.faulty:
        better = move_label(decision.best, view.table, card_name, ", ")
        yield "      " + _("Better") + f": {better} ({best})."
        if why := decision.why:
            reason = reason_sentence(why, decision.best, decision.played, view, card_name)
            yield f"      {reason} {odds_sentence(why)}".rstrip()
