"""What the rest of the site takes from the tutorial."""

from django import template

from game.visitors.models import Visitor

register = template.Library()


@register.filter
def is_newcomer(visitor: Visitor) -> bool:
    """Tell whether the visitor has finished neither a game nor a lesson."""
    return not visitor.is_stored or not (
        visitor.tallies.exists() or visitor.bookmarks.filter(finished=True).exists()
    )
