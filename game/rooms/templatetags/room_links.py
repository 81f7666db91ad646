"""Links to rooms, for the pages of apps below this one."""

from contextlib import suppress

from django import template
from django.db import Error
from django.urls import reverse

from game.progress.models import Game
from game.rooms.membership import ListedRoom, open_rooms, rooms_of
from game.rooms.models import Room
from game.visitors import clock
from game.visitors.models import Visitor

register = template.Library()


@register.simple_tag
def room_url(visitor: Visitor, code: str, link: str) -> str:
    """Return the address of a game's room, if it is open to the visitor. Only a player knows its code."""
    if visitor.is_stored:
        with suppress(Error):  # a review needs no database
            if not code or not Room.objects.filter(code=code, queue="", expires_at__gt=clock.trusted_now()):
                games = Game.objects.filter(room__in=rooms_of(visitor.pk).values("code"), link=link)
                code = games.values_list("room", flat=True).first() or ""
            return code and reverse("rooms:room", args=[code])
    return ""


@register.simple_tag
def awaiting_rooms(visitor: Visitor) -> list[ListedRoom]:
    """Return the rooms that await the visitor's move."""
    return [room for room in open_rooms(visitor) if room.awaits_move]
