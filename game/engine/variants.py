"""The four switches of the rules, and the combinations that have names."""

import reprlib
from dataclasses import dataclass, fields
from itertools import product

from game.engine.faults import Fault, Malformed
from game.engine.json_fields import read


@dataclass(frozen=True, slots=True)
class Rules:
    throw_in: bool = True
    transfer: bool = False
    after_take: bool = False
    first_five: bool = False


SWITCHES = tuple(field.name for field in fields(Rules))
HOUSE_RULES = ("after_take", "first_five")
VARIANTS = {
    "podkidnoy": Rules(),
    "perevodnoy": Rules(transfer=True),
    "prostoy": Rules(throw_in=False),
}
ALL_RULES = tuple(Rules(*switches) for switches in product((False, True), repeat=len(SWITCHES)))


def variant_of(rules: Rules) -> str:
    """The named variant that these rules are closest to."""
    if rules.transfer:
        return "perevodnoy"
    return "podkidnoy" if rules.throw_in else "prostoy"


def rules_to_json(rules: Rules) -> dict[str, bool]:
    return {switch: getattr(rules, switch) for switch in SWITCHES}


def rules_from_json(data: object) -> Rules:
    if not isinstance(data, dict):
        raise Malformed(Fault.WANTS_OBJECT, key="rules", value=reprlib.repr(data))
    for key in data:
        if key not in SWITCHES:
            raise Malformed(Fault.UNKNOWN_RULE, value=reprlib.repr(key))
    return Rules(**{key: read(data, key, bool) for key in data})
