"""The bar that keeps a visitor's places in the queues while they are on any other page."""

from contextlib import suppress

from django import template
from django.db import Error
from django.template.context import Context
from django.template.loader import render_to_string

from game.matchmaking import matchmaker, rendering
from game.visitors.models import Visitor

register = template.Library()


@register.simple_tag(takes_context=True)
def seeking_bar(context: Context, visitor: Visitor) -> str:
    with suppress(Error):  # the rules stay open while the database is down
        if visitor.is_stored and (seeker := matchmaker.look(visitor.pk)) and seeker.places:
            return render_to_string(
                "matchmaking/over_page.html", rendering.standing(seeker), context["request"]
            )
    return ""
