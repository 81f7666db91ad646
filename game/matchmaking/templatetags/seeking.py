"""The bar over other pages, which keeps a visitor's places in the queues or leads back to their game."""

from contextlib import suppress
from typing import Any

from django import template
from django.db import Error
from django.template.context import Context
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game.matchmaking import matchmaker, rendering
from game.visitors.models import Visitor

register = template.Library()


@register.simple_tag(takes_context=True)
def seeking_bar(context: Context, visitor: Visitor) -> str:
    with suppress(Error):  # the rules stay open while the database is down
        if visitor.is_stored and (bar := _bar(visitor, context["request"].path)):
            return render_to_string("matchmaking/over_page.html", bar, context["request"])
    return ""


def _bar(visitor: Visitor, path: str) -> dict[str, Any] | None:
    if (seeker := matchmaker.look(visitor.pk)) and seeker.places:
        return rendering.standing(seeker)
    if (code := matchmaker.table_of(visitor.pk)) and code not in path:
        return {"state": "idle", "status": _("Your game is on, and so is the clock. Go back")}
    return None
