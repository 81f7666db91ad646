"""Each day's results, and how one compares with the others."""

from datetime import date, timedelta
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Avg, Count, Q, QuerySet

from game.engine.link import link_of
from game.engine.record import Record
from game.models import DailyResult
from game.progress.tallies import DRAW, LOSS, WIN, outcome
from game.visitors.days import has_turned, today

KEPT_FOR = timedelta(days=14)


class Others(NamedTuple):
    outcomes: dict[str, int]
    measured: int  # how many have an accuracy
    accuracy: float | None  # their mean
    less_accurate: int

    @property
    def players(self) -> int:
        return sum(self.outcomes.values())


def file_result(session: SessionBase, day: date, record: Record) -> None:
    """Only a day's first result stands."""
    fields = {
        "link": link_of(record),
        "outcome": outcome(record),
        "resigned": record.resigned is not None,
        "late": has_turned(day),
    }
    DailyResult.objects.get_or_create(session_id=session.session_key, day=day, defaults=fields)


def results_of(session: SessionBase) -> QuerySet[DailyResult]:
    """The newest first."""
    return DailyResult.objects.filter(session_id=session.session_key or "").order_by("-day")


def others_than(own: DailyResult) -> Others:
    """Those who finished while the deck was a secret. A game given up may be too short to judge."""
    measured = Q(accuracy__isnull=False, resigned=False)
    figures = (
        DailyResult.objects.filter(day=own.day, late=False)
        .exclude(pk=own.pk)
        .aggregate(
            **{letter: Count("pk", filter=Q(outcome=letter)) for letter in (WIN, DRAW, LOSS)},
            measured=Count("pk", filter=measured),
            mean=Avg("accuracy", filter=measured),
            below=Count("pk", filter=measured & Q(accuracy__lt=own.accuracy or 0)),
        )
    )
    outcomes = {letter: figures[letter] for letter in (WIN, DRAW, LOSS)}
    return Others(outcomes, figures["measured"], figures["mean"], figures["below"])


def sweep() -> None:
    DailyResult.objects.filter(day__lt=today() - KEPT_FOR).delete()
