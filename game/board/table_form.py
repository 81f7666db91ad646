"""The form for a new table: its game, seats, deck, house rules and level, and the link that holds them."""

from dataclasses import asdict, replace
from typing import Any, Self
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.ai import Level
from game.board.match import MATCH_LENGTHS
from game.board.wording import (
    AGAINST_DURAK,
    GAME_LABELS,
    LEVEL_NAMES,
    RULE_NAMES,
    game_gist,
    house_rule_names,
    named_game,
    table_name,
)
from game.engine.cards import DECK, DECKS
from game.engine.faults import Fault, Malformed, quote
from game.engine.variants import (
    AS_USUAL,
    HAND_SIZE,
    NAMED_GAMES,
    SEAT_COUNTS,
    Rules,
    extras,
    with_house_rules,
)

USUAL_RULES = replace(Rules(seats=4), **dict.fromkeys(AS_USUAL, True))
# The usual tables, each dealt with one tap.
PRESETS: dict[str, tuple[Any, dict[str, Any]]] = {
    "three": (_("Three players"), {"seats": 3, "teams": False}),
    "four": (_("Four players"), {"seats": 4, "teams": False}),
    "pairs": (_("Two against two"), {"seats": 4, "teams": True, "neighbours": False}),
}
SWITCH_NAMES = RULE_NAMES | {"against_durak": AGAINST_DURAK}
_GAMES_RULES = {rule for game in NAMED_GAMES.values() for rule in extras(game)}
_ON_OR_OFF = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}


class TableForm(forms.Form):
    """A checkbox adds its rule to the named game, and never takes one of that game's own away."""

    usual = AS_USUAL
    from_link = False
    own_rules = " ".join(f"{name}:{rule}" for name, game in NAMED_GAMES.items() for rule in extras(game))

    variant = forms.ChoiceField(
        label=_("Game"),
        choices=list(GAME_LABELS.items()),
        error_messages={"invalid_choice": _("There is no game “%(value)s”. Choose one of these.")},
    )
    seats = forms.TypedChoiceField(label=_("Players"), choices=[(n, n) for n in SEAT_COUNTS], coerce=int)
    deck = forms.TypedChoiceField(label=_("Cards in the deck"), choices=[(n, n) for n in DECKS], coerce=int)
    level = forms.TypedChoiceField(label=_("Computers"), choices=list(LEVEL_NAMES.items()), coerce=Level)
    match = forms.TypedChoiceField(
        label=_("A match, in losses"), choices=list(MATCH_LENGTHS.items()), coerce=int, required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {
            rule: forms.BooleanField(label=name, required=False) for rule, name in SWITCH_NAMES.items()
        }

    @classmethod
    def showing(cls, rules: Rules, level: Level, **others: object) -> Self:
        return cls(initial=_fields_of(rules) | {"level": level} | others)

    @classmethod
    def posted(cls, data: QueryDict, level: Level, **changes: object) -> Self:
        """Bind the form. A missing checkbox is off, and any other missing field takes its default.

        The button under a link's summary brings its own fields, so it deals what the summary says.
        """
        action, _space, own_fields = data.get("do", "").partition(" ")
        if action == "create" and own_fields:
            data = QueryDict(own_fields)
        defaults = {
            "variant": "podkidnoy",
            "seats": USUAL_RULES.seats,
            "deck": USUAL_RULES.deck,
            "level": level,
            "match": 0,
            "clock": 0,
        }
        return cls(defaults | data.dict() | changes)

    @classmethod
    def linked(cls, query: QueryDict, level: Level) -> Self | None:
        """Bind the form to a link's query, as if that were posted. Return None if it names no field."""
        if query.keys().isdisjoint([*cls.base_fields, *SWITCH_NAMES]):
            return None
        given = {name: _ON_OR_OFF.get(str(query[name]).lower()) for name in SWITCH_NAMES if name in query}
        form = cls.posted(query, level, **given)
        form.from_link = True
        for name in (name for name, value in given.items() if value is None):
            words = gettext("The link has %(value)s for this rule, which can only be “on” or “off”.")
            form.add_error(name, words % {"value": quote(query[name])})
        return form

    @property
    def query(self) -> str:
        """The chosen rules as a link's query, which `linked` reads. The form must be valid."""
        chosen = _fields_of(self.rules) | {"against_durak": self.cleaned_data["against_durak"]}
        names = ("variant", "seats", *["deck"] * (self.rules.deck != len(DECK)))
        return urlencode(
            {name: chosen[name] for name in names} | {name: "on" for name in SWITCH_NAMES if chosen[name]}
        )

    @property
    def press(self) -> str:
        """The value of a button that lays this table, whatever is ticked later. The form must be valid."""
        others = [(name, self.data[name]) for name in ("level", "match", "clock") if name in self.fields]
        return f"create {self.query}&{urlencode(others)}"

    @property
    def in_words(self) -> dict[str, object]:
        """The chosen table's name, what sets its game apart, and its house rules. The form must be valid."""
        others = house_rule_names(self.rules, self.cleaned_data["against_durak"])
        return {"name": table_name(self.rules), "gist": game_gist(self.rules), "house_rules": others}

    def house_rules(self) -> list[forms.BoundField]:
        return [self[rule] for rule in SWITCH_NAMES if rule not in ("teams", *_GAMES_RULES)]

    def games_rules(self) -> list[forms.BoundField]:
        """Return the rules that make the named games, by which one game is mixed with another."""
        return [self[rule] for rule in SWITCH_NAMES if rule in _GAMES_RULES]

    def unfolded(self) -> bool:
        """Tell whether the folded fields have an error to show, or have just been set by their button."""
        pressed = self.data.get("do") == "preset usual"
        folded = (*self.house_rules(), *self.games_rules(), self["match"])
        return pressed or any(field.errors for field in folded)

    def clean(self) -> None:
        if self.errors:
            return
        chosen = {key: self.cleaned_data[key] for key in ("seats", "deck", *RULE_NAMES)}
        game = NAMED_GAMES[self.cleaned_data["variant"]]
        try:
            self.rules = with_house_rules(game, **chosen | extras(game))
        except Malformed as fault:
            self.add_error(*_explanation(fault, chosen["seats"], chosen["deck"]))


def _fields_of(rules: Rules) -> dict[str, Any]:
    """Return the fields' values. The named game's own rules stay unticked, so that they go with it."""
    game = named_game(rules)
    return asdict(rules) | {"variant": game} | dict.fromkeys(extras(NAMED_GAMES[game]), False)


def _explanation(fault: Malformed, seats: int, deck: int) -> tuple[str, str]:
    """Return the field to change, and why the chosen table is impossible."""
    if fault.sentence == Fault.DECK_TOO_SMALL:
        sentence = gettext(
            "A deck of %(deck)s is too small: everyone gets six cards, so this table needs %(needed)s. "
            "Take a larger deck, or seat at most %(most)s players."
        )
        return "deck", sentence % {"deck": deck, "needed": seats * HAND_SIZE, "most": deck // HAND_SIZE}
    if fault.sentence == Fault.TEAMS_NEED_SEATS:
        return "teams", gettext(
            "Two equal teams sit alternately, so choose four or six players, or play without teams."
        )
    return "neighbours", gettext(
        "In teams, everyone on the other side throws in, wherever they sit. "
        "Choose teams or neighbours, not both."
    )
