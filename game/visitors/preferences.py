"""What a visitor has chosen in the settings, and its stored form."""

from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.db import Error

from game.ai import Level
from game.board.display import Display
from game.engine.variants import AS_USUAL, VARIANTS, Rules, with_house_rules
from game.visitors.sessions import load, save

KEY = "preferences"
VERSION = 1
# What each may hold. Any other is on or off.
OPTIONS = {
    "level": tuple(Level),
    "practice_level": (None, *Level),
    "sort": ("suit", "rank"),
    "pace": ("calm", "normal", "fast"),
    "theme": ("system", "light", "dark"),
}


@dataclass(frozen=True)
class Preferences(Display):
    level: Level = Level.AMATEUR
    practice_level: Level | None = None  # once one has been chosen for practice
    after_take: bool = False
    first_five: bool = False
    draw_in_turn: bool = False
    usual_offered: bool = False  # those three have been offered at the board, which is done once
    theme: str = "system"
    four_colours: bool = False

    def rules(self, variant: str) -> Rules:
        return with_house_rules(VARIANTS[variant], **{rule: getattr(self, rule) for rule in AS_USUAL})

    def as_usual(self) -> "Preferences":
        return replace(self, **dict.fromkeys(AS_USUAL, True))  # type: ignore[arg-type]


def load_preferences(session: SessionBase) -> Preferences:
    return load(session, KEY, preferences_from_json) or Preferences()


def preferences_or_defaults(session: SessionBase) -> Preferences:
    """For a page that only looks different by them, and so can open while the database is down."""
    with suppress(Error):
        return load_preferences(session)
    return Preferences()


def save_preferences(session: SessionBase, preferences: Preferences) -> None:
    save(session, KEY, preferences_to_json(preferences), preferences_from_json)


def preferences_to_json(preferences: Preferences) -> dict[str, Any]:
    return {"version": VERSION, **asdict(preferences)}


def preferences_from_json(data: dict[str, Any]) -> Preferences:
    """A setting that is newer than the stored value takes its default."""
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    chosen = {}
    for name in (field.name for field in fields(Preferences) if field.name in data):
        options = OPTIONS.get(name, (False, True))
        chosen[name] = options[options.index(data[name])]
    return Preferences(**chosen)  # type: ignore[arg-type]
