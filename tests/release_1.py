"""Sessions as release 1 stored them, put through the conversion that its databases go through."""

import json
from datetime import timedelta

from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from game.migrations._release_1 import SESSION_AGE, Converter
from tests.games import SAVED

KEY = "0123456789abcdef" * 2


def sample(name):
    return json.loads((SAVED / f"{name}.json").read_text(encoding="utf-8"))


def old_browser(values, finished=(), client=None):
    """A browser whose `sessionid` cookie names a session with these values, or this text."""
    text = values if isinstance(values, str) else json.dumps(values)
    session = Session(KEY, text, timezone.now() + SESSION_AGE - timedelta(hours=1))
    games = [{"sealed_until": None} | game | {"finished_at": timezone.now()} for game in finished]
    converter = Converter(apps, "default")
    nothing = {name: [] for name in ("RatingPoint", "DailyResult", "SetAside", "Handover")}
    converter.add_session(session, nothing | {"FinishedGame": games})
    converter.finish()
    return with_old_cookie(client)


def with_old_cookie(client=None):
    client = client or Client()
    client.cookies["sessionid"] = KEY
    return client
