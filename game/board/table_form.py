"""The form for a new table: its variant, seats, deck, teams, house rules and level."""

from dataclasses import asdict, replace
from typing import Any, Self

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.ai import Level
from game.board.wording import LEVEL_NAMES, RULE_NAMES
from game.engine.cards import DECKS
from game.engine.faults import Fault, Malformed
from game.engine.variants import (
    AS_USUAL,
    HAND_SIZE,
    SEAT_COUNTS,
    VARIANTS,
    Rules,
    variant_of,
    with_house_rules,
)

USUAL_RULES = replace(Rules(seats=4), **dict.fromkeys(AS_USUAL, True))
# The usual tables, each dealt with one tap.
PRESETS: dict[str, tuple[Any, dict[str, Any]]] = {
    "three": (_("Three players"), {"seats": 3, "teams": False}),
    "four": (_("Four players"), {"seats": 4, "teams": False}),
    "pairs": (_("Two against two"), {"seats": 4, "teams": True, "neighbours": False}),
}


class TableForm(forms.Form):
    usual = AS_USUAL

    variant = forms.ChoiceField(
        label=_("Game"),
        choices=[("podkidnoy", _("Throw-in")), ("perevodnoy", _("With transfers")), ("prostoy", _("Simple"))],
    )
    seats = forms.TypedChoiceField(label=_("Players"), choices=[(n, n) for n in SEAT_COUNTS], coerce=int)
    deck = forms.TypedChoiceField(label=_("Cards in the deck"), choices=[(n, n) for n in DECKS], coerce=int)
    level = forms.TypedChoiceField(label=_("Computers"), choices=list(LEVEL_NAMES.items()), coerce=Level)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {
            rule: forms.BooleanField(label=name, required=False) for rule, name in RULE_NAMES.items()
        }

    @classmethod
    def showing(cls, rules: Rules, level: Level, **others: object) -> Self:
        return cls(initial=asdict(rules) | {"variant": variant_of(rules), "level": level} | others)

    @classmethod
    def posted(cls, data: QueryDict, level: Level, **changes: object) -> Self:
        """Bind the form. A missing checkbox is off, and any other missing field takes its default."""
        defaults = {
            "variant": "podkidnoy",
            "seats": USUAL_RULES.seats,
            "deck": USUAL_RULES.deck,
            "level": level,
        }
        return cls(defaults | data.dict() | changes)

    def house_rules(self) -> list[forms.BoundField]:
        return [self[rule] for rule in RULE_NAMES if rule != "teams"]

    def clean(self) -> None:
        if self.errors:
            return
        chosen = {key: self.cleaned_data[key] for key in ("seats", "deck", *RULE_NAMES)}
        try:
            self.rules = with_house_rules(VARIANTS[self.cleaned_data["variant"]], **chosen)
        except Malformed as fault:
            self.add_error(*_explanation(fault, chosen["seats"], chosen["deck"]))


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
