"""The tables at which the computer can weigh moves. It refuses to judge the others, rather than guess."""

from game.engine.faults import Malformed, gettext_noop
from game.engine.variants import Rules, extras

UNKNOWN_RULES = gettext_noop("the computer cannot play or judge a game with %(rules)s")


def can_weigh(rules: Rules) -> bool:
    """Whether hints, verdicts and chances are available at this table."""
    return rules.seats == 2 and rules.deck <= 36


def check_rules(rules: Rules) -> None:
    """Raises Malformed, a ValueError, which names the rules of a table that cannot be judged."""
    if not can_weigh(rules):
        named = (f"'{key}'" if value is True else f"'{key}': {value}" for key, value in extras(rules).items())
        raise Malformed(UNKNOWN_RULES, rules=", ".join(named))
