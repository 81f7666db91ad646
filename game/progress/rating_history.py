"""A visitor's rating, game by game. It is rows beside the session, so that a move need not load it."""

from datetime import timedelta
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet
from django.utils import timezone

from game.ai import Level
from game.engine.record import Record
from game.models import RatingPoint
from game.progress.rating import Rating
from game.progress.tallies import DRAW, LOSS, outcome

MOST_POINTS = 120
_WHOLE = 40  # of the latest points, which are never thinned


class Change(NamedTuple):
    rating: Rating
    points: int


def rate_game(session: SessionBase, record: Record, level: Level, last_step: int) -> None:
    """Call it after saving the session, in one transaction: its row keeps two endings apart."""
    assert session.session_key
    if record.rules.teams:  # the result is as much the partners'
        return
    last, result = rating_points(session).last(), outcome(record)
    rating = rating_now(last).after(level, record.rules.seats, None if result == DRAW else result == LOSS)
    RatingPoint.objects.create(
        session_id=session.session_key,
        games=last.games + 1 if last else 1,
        last_step=last_step,
        **rating._asdict(),
    )
    _thin(session)


def rating_points(session: SessionBase) -> QuerySet[RatingPoint]:
    """The oldest first."""
    return RatingPoint.objects.filter(session_id=session.session_key or "").order_by("games")


def rating_now(last: RatingPoint | None) -> Rating:
    if last is None:
        return Rating()
    return Rating(last.value, last.deviation).aged((timezone.now() - last.rated_at) // timedelta(days=1))


def change_in(session: SessionBase, last_step: int) -> Change | None:
    """What the game that ended on this board did to the rating, if it is the last one that was rated."""
    points = list(rating_points(session).reverse()[:2])
    if not points or points[0].last_step != last_step:
        return None
    before = points[1].value if len(points) > 1 else Rating().value
    return Change(rating_now(points[0]), round(points[0].value) - round(before))


def _thin(session: SessionBase) -> None:
    """Drop the old point that leaves the smallest gap, so that the chart still begins at the first game."""
    games = list(rating_points(session).values_list("games", flat=True))
    if len(games) > MOST_POINTS:
        spare = min(range(1, len(games) - _WHOLE), key=lambda at: games[at + 1] - games[at - 1])
        rating_points(session).filter(games=games[spare]).delete()
