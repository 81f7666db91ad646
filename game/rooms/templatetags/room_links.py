"""A link to a room, for the pages of apps below this one."""

from django import template
from django.urls import reverse
from django.utils import timezone

from game.rooms.models import Room

register = template.Library()


@register.simple_tag
def room_url(code: str) -> str:
    """Return the room's address while it exists, and otherwise nothing."""
    exists = code and Room.objects.filter(code=code, expires_at__gt=timezone.now()).exists()
    return reverse("rooms:room", args=[code]) if exists else ""
