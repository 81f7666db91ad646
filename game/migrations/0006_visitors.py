"""Turn each session, and the rows that were filed under it, into a visitor with rows of their own.

It runs in one transaction, so a process that is killed half-way changes nothing.
"""

from datetime import timedelta
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Max
from django.utils import timezone

from game.migrations._release_1 import SESSION_AGE, Converter

BATCH = 500  # sessions
FILED = ("FinishedGame", "RatingPoint", "DailyResult", "SetAside", "Handover")
MOVED = {"Room": "rooms", "Presence": "rooms", "Heartbeat": "rooms", "DailyKey": "solo"}


def convert(apps: Apps, editor: Any) -> None:
    alias = editor.connection.alias

    def rows(app: str, model: str) -> Any:
        return apps.get_model(app, model).objects.using(alias)

    for name, app in MOVED.items():
        old = rows("game", name).values().iterator()
        while batch := [apps.get_model(app, name)(**row) for row in islice(old, BATCH)]:
            rows(app, name).bulk_create(batch)

    # By the data, and not by today's clock, which may be wrong.
    last_expiry = rows("sessions", "Session").aggregate(last=Max("expire_date"))["last"]
    last_use = last_expiry - SESSION_AGE if last_expiry else timezone.now()
    ahead = last_use - timezone.now() > timedelta(days=2)
    rows("visitors", "Installation").create(pk=1, clock_checked_at=timezone.now() if ahead else last_use)

    converter = Converter(apps, alias)
    for code, state in rows("game", "Room").values_list("code", "state").iterator():
        converter.add_room(code, state)
    # The latest first: a restore could leave two sessions with one room token, and the live one keeps it.
    keys = list(rows("sessions", "Session").order_by("-expire_date").values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        some = keys[start : start + BATCH]
        filed: dict[str, dict[str, list[Any]]] = {key: {name: [] for name in FILED} for key in some}
        for name in FILED:
            for row in rows("game", name).filter(session__in=some).order_by("pk").values():
                del row["id"]
                filed[row.pop("session_id")][name].append(row)
        for session in rows("sessions", "Session").filter(pk__in=some).order_by("-expire_date"):
            converter.add_session(session, filed[session.pk])
        converter.save()
    converter.finish()


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0005_daily_rating_handover"),
        *((app, "0001_initial") for app in ("visitors", "progress", "solo", "puzzles", "rooms")),
    ]

    operations = [migrations.RunPython(convert)]
