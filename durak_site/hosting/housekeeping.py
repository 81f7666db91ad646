"""Deleting what has expired."""

import time
from typing import Any

from django.apps import apps
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.progress.models import Game, Player
from game.visitors import clock, sessions
from game.visitors.models import Visitor

_BATCH = 200  # rows deleted at once; a move never waits for more than one batch
_PAUSE = 0.02  # seconds, in which waiting moves get SQLite's one lock


def sweep() -> bool:
    """Delete all that has expired. If the clock has jumped, delete nothing and return False."""
    if not clock.check():
        return False
    now = timezone.now()
    for model in apps.get_models():
        if any(field.name == "expires_at" for field in model._meta.fields):
            _delete(model._default_manager.filter(expires_at__lt=now))
    _delete(Session.objects.filter(expire_date__lt=now))
    absent = Visitor.objects.filter(last_seen__lt=now - sessions.LIFETIME).order_by("last_seen")
    while visitor := absent.first():
        sessions.erase(visitor)
        time.sleep(_PAUSE)
    _delete(Game.objects.filter(~Exists(Player.objects.filter(game=OuterRef("pk"), visitor__isnull=False))))
    return True


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:_BATCH]):
        rows.filter(pk__in=batch).only("pk").delete()
        time.sleep(_PAUSE)
