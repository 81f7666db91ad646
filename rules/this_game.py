"""«Правила этой партии»: the lines of this-game.md that hold under the rules in a query."""

import re
from dataclasses import asdict

from django.http import HttpRequest, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import SafeString, mark_safe

from game.engine.variants import DEFAULTS, Rules, rules_from_json
from rules.documents import document

_CONDITIONAL = re.compile(r"<li>\[if ([^\]]+)\] (.*?)</li>\n", re.S)
_VALUES = {"true": True, "false": False} | {str(number): number for number in range(100)}


def rules_from_query(query: QueryDict) -> Rules:
    """Read what `rules_url` wrote, or raise Malformed. Other keys are ignored: messengers add their own."""
    chosen = {key: str(query[key]) for key in DEFAULTS if key in query}
    return rules_from_json({key: _VALUES.get(text, text) for key, text in chosen.items()})


def board_url(request: HttpRequest) -> str:
    """Return the page of this site that the reader came from, unless it is this one in another language."""
    url = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(url, {request.get_host()})
    return url if is_ours and "/rules/this-game/" not in url else ""


def rules_in_force(rules: Rules, against_durak: bool = False) -> SafeString:
    facts = asdict(rules) | {"shares_stock": rules.shares_stock, "against_durak": against_durak}

    def keep_or_drop(item: re.Match[str]) -> str:
        return f"<li>{item[2]}</li>\n" if all(_holds(part, facts) for part in item[1].split(", ")) else ""

    return mark_safe(_CONDITIONAL.sub(keep_or_drop, document("this-game").html))


def _holds(condition: str, facts: dict[str, int]) -> bool:
    """Test a fact about the game: "transfer", "deck 24", or either after "not"."""
    name, _, number = condition.removeprefix("not ").partition(" ")
    value = facts[name]
    return bool(value == int(number) if number else value) != condition.startswith("not ")
