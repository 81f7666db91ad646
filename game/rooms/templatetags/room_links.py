"""Links to rooms, for the pages of apps below this one."""

from django import template
from django.urls import reverse

from game.rooms.membership import ListedRoom, open_rooms
from game.rooms.models import Room
from game.visitors import clock
from game.visitors.models import Visitor

register = template.Library()


@register.simple_tag
def room_url(code: str) -> str:
    """Return the room's address while it exists, and otherwise nothing."""
    exists = code and Room.objects.filter(code=code, expires_at__gt=clock.trusted_now()).exists()
    return reverse("rooms:room", args=[code]) if exists else ""


@register.simple_tag
def awaiting_rooms(visitor: Visitor) -> list[ListedRoom]:
    """Return the rooms that await the visitor's move."""
    return [room for room in open_rooms(visitor) if room.awaits_move]
