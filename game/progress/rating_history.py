"""A visitor's rating against computers, game by game."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.ai import Level
from game.progress.models import Result
from game.progress.rating import Rating
from game.visitors.models import Visitor

MOST_POINTS = 120
_NEVER_THINNED = 40  # the latest points


class Change(NamedTuple):
    rating: Rating
    points: int


def rate_game(visitor: Visitor, level: Level, seats: int, result: str, last_step: int) -> None:
    """Add a point to the history. The caller holds the visitor's lock, which keeps two endings apart."""
    last = visitor.rating_points.last()
    before = rating_now(last.value, last.deviation, last.rated_at) if last else Rating()
    rating = before.after(level, seats, None if result == Result.DRAW else result == Result.LOSS)
    visitor.rating_points.create(games=last.games + 1 if last else 1, last_step=last_step, **rating._asdict())
    _thin(visitor)


def rating_now(value: float, deviation: float, rated_at: datetime) -> Rating:
    """Return a stored rating, with its deviation widened by the days since."""
    return Rating(value, deviation).aged((timezone.now() - rated_at) // timedelta(days=1))


def change_in(visitor: Visitor, last_step: int) -> Change | None:
    """Return what the game that ended on this board did to the rating, if it is the last one rated."""
    points = list(visitor.rating_points.reverse()[:2])
    if not points or points[0].last_step != last_step:
        return None
    last, before = points[0], points[1].value if len(points) > 1 else Rating().value
    return Change(rating_now(last.value, last.deviation, last.rated_at), round(last.value) - round(before))


def _thin(visitor: Visitor) -> None:
    """Drop the old point that leaves the smallest gap, so that the chart still begins at the first game."""
    games = list(visitor.rating_points.values_list("games", flat=True))
    if len(games) > MOST_POINTS:
        spare = min(range(1, len(games) - _NEVER_THINNED), key=lambda at: games[at + 1] - games[at - 1])
        visitor.rating_points.filter(games=games[spare]).delete()
