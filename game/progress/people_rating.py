"""A visitor's rating against strangers, which is kept apart from the one against computers."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from game.progress.models import PeopleRating, Player, Result
from game.progress.rating import Rating
from game.progress.rating_history import Change, rating_now

REPEATS_WITHIN = timedelta(days=30)
_SCORES: dict[str, float] = {Result.WIN: 1, Result.DRAW: 0.5, Result.LOSS: 0}


class Standing(NamedTuple):
    rating: Rating
    games: int


def standing_of(visitor_id: str | None) -> Standing | None:
    row = PeopleRating.objects.filter(pk=visitor_id).first()
    return Standing(rating_now(row.value, row.deviation, row.rated_at), row.games) if row else None


def rate_game(first: Player, second: Player) -> None:
    """Rate both players of a game, whose rows are still unsaved. The caller holds their visitors' locks."""
    now = timezone.now()
    repeats = Player.objects.filter(
        visitor=first.visitor_id,
        rating_change__isnull=False,
        game__finished_at__gt=now - REPEATS_WITHIN,
        game__players__visitor=second.visitor_id,
    ).count()
    before = [standing_of(player.visitor_id) or Standing(Rating(), 0) for player in (first, second)]
    for player, own, other in zip((first, second), before, reversed(before), strict=True):
        rating = own.rating.after_meeting(other.rating, _SCORES[player.result], repeats)
        player.rating_change = round(rating.value) - round(own.rating.value)
        PeopleRating(pk=player.visitor_id, rated_at=now, games=own.games + 1, **rating._asdict()).save()


def change_in(room: str, visitor_id: str) -> Change | None:
    """Return the visitor's rating, and what the last game in this room did to it."""
    seats = Player.objects.filter(visitor=visitor_id, game__room=room).order_by("-pk")
    points, standing = seats.values_list("rating_change", flat=True).first(), standing_of(visitor_id)
    return None if points is None or standing is None else Change(standing.rating, points)
