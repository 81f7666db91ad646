"""On how many days running a visitor has finished the deal of the day, and the stored form of that."""

from datetime import date
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from game.engine.json_fields import read
from game.visitors.sessions import load, save

KEY, VERSION = "streak", 1


class Streak(NamedTuple):
    last: date = date.min
    days: int = 0  # up to the last
    best: int = 0

    def on(self, day: date) -> int:
        """It lasts until a whole day has been missed."""
        return self.days if (day - self.last).days <= 1 else 0

    def plus(self, day: date) -> "Streak":
        days = self.on(day) + 1
        return Streak(day, days, max(self.best, days)) if day > self.last else self


def load_streak(session: SessionBase) -> Streak:
    return load(session, KEY, streak_from_json) or Streak()


def extend_streak(session: SessionBase, day: date) -> None:
    streak = load_streak(session).plus(day)
    save(session, KEY, {"version": VERSION, **streak._asdict(), "last": str(streak.last)}, streak_from_json)


def streak_from_json(data: dict[str, Any]) -> Streak:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    return Streak(date.fromisoformat(data["last"]), read(data, "days", int), read(data, "best", int))
