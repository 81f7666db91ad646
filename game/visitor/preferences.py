"""What a visitor has chosen in the settings."""

from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from game.ai import Level
from game.engine.variants import VARIANTS, Rules

VERSION = 1
OPTIONS = {
    "level": tuple(Level),
    "sort": ("suit", "rank"),
    "pace": ("calm", "normal", "fast"),
    "theme": ("system", "light", "dark"),
}


@dataclass(frozen=True, slots=True)
class Preferences:
    level: Level = Level.AMATEUR
    after_take: bool = False
    first_five: bool = False
    sort: str = "suit"
    pace: str = "normal"
    theme: str = "system"
    confirm: bool = False
    four_colours: bool = False
    sound: bool = False
    show_discard: bool = False
    show_known: bool = False

    def rules(self, variant: str) -> Rules:
        rules = VARIANTS[variant]
        if not rules.throw_in:
            return rules
        return replace(rules, after_take=self.after_take, first_five=self.first_five)


def preferences_to_json(preferences: Preferences) -> dict[str, Any]:
    return {"version": VERSION, **asdict(preferences)}


def preferences_from_json(data: dict[str, Any]) -> Preferences:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    chosen = {field.name: data[field.name] for field in fields(Preferences) if field.name in data}
    for name, value in chosen.items():
        if value not in OPTIONS.get(name, (False, True)):
            raise ValueError(f"no such choice of {name}")
    return replace(Preferences(**chosen), level=Level(chosen["level"]))
