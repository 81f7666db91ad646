"""The choices that make up the rules of a table, and the combinations that have names."""

from dataclasses import dataclass, fields, replace
from typing import Any

from game.engine.cards import ANY_SUIT, CLUBS, DECKS, DIAMONDS, HEARTS, SPADES, Card
from game.engine.faults import Fault, Malformed, quote
from game.engine.json_fields import read

HAND_SIZE = 6
SEAT_COUNTS = (2, 3, 4, 5, 6)


@dataclass(frozen=True, slots=True)
class Rules:
    """The rules of a table. An impossible combination raises Malformed.

    A new house rule is a field here, with a default that keeps the present game. Play it in `position.py`,
    encode it in a new version in `link.py`, and teach the computer: a flag in `ai/bitboards.py`, and the rule
    again in `ai/duel.py` and `ai/kernel.py`. The tests of links and of the kernel draw on every field.
    """

    throw_in: bool = True
    transfer: bool = False
    after_take: bool = False
    first_five: bool = False
    draw_in_turn: bool = False
    seats: int = 2
    deck: int = 36
    teams: bool = False
    neighbours: bool = False
    show_trump: bool = False
    no_first_transfer: bool = False
    spades_only: bool = False
    diamonds: bool = False

    def __post_init__(self) -> None:
        if self.seats not in SEAT_COUNTS:
            raise Malformed(Fault.SEAT_COUNT, seats=quote(self.seats))
        if self.deck not in DECKS:
            raise Malformed(Fault.NO_SUCH_DECK, size=quote(self.deck))
        if self.deck < self.seats * HAND_SIZE:
            raise Malformed(Fault.DECK_TOO_SMALL, size=self.deck, seats=self.seats)
        if self.teams and self.seats not in (4, 6):
            raise Malformed(Fault.TEAMS_NEED_SEATS)
        if self.teams and self.neighbours:
            raise Malformed(Fault.TEAMS_AND_NEIGHBOURS)

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value}' for key, value in rules_to_json(self).items())})"

    @property
    def shares_stock(self) -> bool:
        return self.seats == 2 and not self.draw_in_turn

    @property
    def trump_suits(self) -> tuple[int, ...]:
        """The suits that the turned-up card may have."""
        if self.diamonds:
            return (DIAMONDS,)
        return (HEARTS, DIAMONDS, CLUBS) if self.spades_only else ANY_SUIT

    def check_trump(self, card: Card) -> None:
        """Raise Malformed if this card may not be turned up."""
        if card.suit not in self.trump_suits:
            raise Malformed(Fault.TRUMP_NOT_DIAMOND if self.diamonds else Fault.TRUMP_IS_SPADE, card=card)

    def beats(self, cover: Card, target: Card, trump: Card) -> bool:
        """Return whether one card covers another, in a game where `trump` was turned up."""
        if cover.suit == target.suit:
            return cover.rank > target.rank
        return cover.suit == trump.suit and not (self.spades_only and target.suit == SPADES)


DEFAULTS: dict[str, Any] = {field.name: field.default for field in fields(Rules)}
# The four that every record spells out. The other keys are written only where they are not the default.
SWITCHES = ("throw_in", "transfer", "after_take", "first_five")
AS_USUAL = ("after_take", "first_five", "draw_in_turn")  # the house rules that most tables play
VARIANTS = {
    "podkidnoy": Rules(),
    "perevodnoy": Rules(transfer=True),
    "prostoy": Rules(throw_in=False),
}
# The games that players ask for by name: the three variants, and the customs that have names of their own.
NAMED_GAMES = {
    "podkidnoy": VARIANTS["podkidnoy"],
    "perevodnoy": VARIANTS["perevodnoy"],
    "proezdnoy": Rules(transfer=True, show_trump=True),
    "piki": Rules(spades_only=True),
    "yaponsky": Rules(spades_only=True, diamonds=True),
    "prostoy": VARIANTS["prostoy"],
}


def variant_of(rules: Rules) -> str:
    """Return the name of the variant that these rules are closest to."""
    if rules.transfer:
        return "perevodnoy"
    return "podkidnoy" if rules.throw_in else "prostoy"


def with_house_rules(variant: Rules, **chosen: Any) -> Rules:
    """Apply the chosen rules to a variant. Without throwing in or transfers, the rules on them stay off."""
    unused = [] if variant.throw_in else ["after_take", "first_five", "neighbours"]
    unused += [] if variant.transfer else ["show_trump", "no_first_transfer"]
    return replace(variant, **{key: value for key, value in chosen.items() if key not in unused})


def extras(rules: Rules) -> dict[str, bool | int]:
    """Return the rules beyond the four SWITCHES that differ from their defaults."""
    chosen = ((key, getattr(rules, key)) for key in DEFAULTS if key not in SWITCHES)
    return {key: value for key, value in chosen if value != DEFAULTS[key]}


def rules_to_json(rules: Rules) -> dict[str, bool | int]:
    return {switch: getattr(rules, switch) for switch in SWITCHES} | extras(rules)


def rules_from_json(data: object) -> Rules:
    if not isinstance(data, dict):
        raise Malformed(Fault.WANTS_OBJECT, key="rules", value=quote(data))
    for key in data:
        if key not in DEFAULTS:
            raise Malformed(Fault.UNKNOWN_RULE, value=quote(key))
    return Rules(**{key: read(data, key, type(DEFAULTS[key])) for key in data})
