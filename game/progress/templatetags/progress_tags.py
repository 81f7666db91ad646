"""A visitor's progress, for the pages of apps below this one."""

from typing import Any

from django import template

from game.progress.models import Tally
from game.visitors.models import Visitor

register = template.Library()


@register.simple_tag
def progress_of(visitor: Visitor) -> dict[str, Any]:
    """Return enough to tell which of two visitors is the one worth keeping."""
    last = visitor.rating_points.last()
    games = sum(tally.games for tally in visitor.tallies.filter(group=Tally.ALL))
    return {"games": games, "rating": last and round(last.value)}
