"""Links to the visitor's rooms, for the pages of apps below this one."""

from contextlib import suppress
from functools import partial

from django import template
from django.db import Error
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

from game.rooms.membership import open_rooms, room_of_game
from game.visitors.request import Request

register = template.Library()


@register.simple_tag
def awaiting_rooms(request: Request) -> str:
    """Link to each room that awaits the visitor's move."""
    rooms = [room for room in open_rooms(request.visitor) if room.awaits_move]
    return render_to_string("rooms/awaiting.html", {"rooms": rooms}) if rooms else ""


@register.simple_tag
def back_to_room(request: Request, link: str) -> str:
    """Link to the room in which this game was played, if the visitor is still in it."""
    with suppress(Error):  # a review needs no database
        if request.visitor.is_stored and (code := room_of_game(request.visitor, link)):
            address = reverse("rooms:room", args=[code])
            return format_html(
                '<p><a id="back-to-room" href="{}">{}</a></p>', address, gettext("Back to the room")
            )
    return ""


def jinja_context(request: Request) -> dict[str, object]:
    """Let a board's template call `awaiting_rooms()`, as Jinja cannot load Django's tags."""
    return {"awaiting_rooms": partial(awaiting_rooms, request)}
