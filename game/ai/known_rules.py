"""The rules that the computer can play. It refuses the others, rather than ignore them."""

from game.engine.faults import Malformed, gettext_noop
from game.engine.variants import Rules, extras

UNKNOWN_RULES = gettext_noop("the computer cannot play or judge a game with %(rules)s")


def can_weigh(rules: Rules) -> bool:
    """Whether moves under these rules can be given chances, as hints and verdicts need."""
    return not extras(rules)


def check_rules(rules: Rules) -> None:
    """Raises Malformed, a ValueError, which names each rule that the computer does not know."""
    if unknown := extras(rules):
        named = (f"'{key}'" if value is True else f"'{key}': {value}" for key, value in unknown.items())
        raise Malformed(UNKNOWN_RULES, rules=", ".join(named))
