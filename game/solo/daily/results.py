"""Each day's results, and how one compares with the others."""

from datetime import date
from typing import NamedTuple

from django.db.models import Avg, Count, F, Q

from game.progress.models import Player, PlayerQuerySet, Result
from game.solo.solo_game import VISITOR
from game.visitors.models import Visitor


class Others(NamedTuple):
    results: dict[Result, int]
    measured: int  # how many have an accuracy
    accuracy: float | None  # their mean
    less_accurate: int

    @property
    def players(self) -> int:
        return sum(self.results.values())


def results_of(visitor: Visitor, since: date = date.min) -> PlayerQuerySet:
    """Return the visitor's seats in daily deals, the newest first."""
    return Player.objects.history_of(visitor).filter(game__day__gte=since)


def others_than(own: Player) -> Others:
    """Sum up those who finished while the deck was a secret. A game given up may be too short to judge."""
    in_time = Q(game__day=own.game.day, game__finished_at__lt=F("game__sealed_until"))
    measured = Q(accuracy__isnull=False, game__resigned=False)
    figures = (
        Player.objects.filter(in_time, seat=VISITOR)
        .exclude(pk=own.pk)
        .aggregate(
            **{result.value: Count("pk", filter=Q(result=result)) for result in Result},
            measured=Count("pk", filter=measured),
            mean=Avg("accuracy", filter=measured),
            below=Count("pk", filter=measured & Q(accuracy__lt=own.accuracy or 0)),
        )
    )
    results = {result: figures[result] for result in Result}
    return Others(results, figures["measured"], figures["mean"], figures["below"])
