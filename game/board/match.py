"""A match: games at one table until somebody has been the durak three or five times."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

MATCH_LENGTHS = {0: _("No match"), 3: _("To 3"), 5: _("To 5")}  # in losses


class MatchResult(NamedTuple):
    headline: str
    line: str  # to share


def match_losers(losses: Sequence[int], length: int) -> list[int]:
    """Return the seats that have lost the match. There are none while it goes on, or if there is no match."""
    return [seat for seat, count in enumerate(losses) if 0 < length <= count]


def match_name(length: int) -> str:
    return gettext("A match to %(count)s losses") % {"count": length} if length else ""


def match_result(names: Sequence[str], losses: Sequence[int], length: int, site: str) -> MatchResult | None:
    """Name the durak of the evening, if the match is over. `site` is the address that ends the line."""
    losers = [names[seat] for seat in match_losers(losses, length)]
    if not losers:
        return None
    words = ngettext(
        "The durak of the evening: %(who)s!", "The duraks of the evening: %(who)s!", min(len(losers), 2)
    )
    headline = words % {"who": ", ".join(losers)}
    score = ", ".join(f"{name} — {count}" for name, count in zip(names, losses, strict=True))
    return MatchResult(headline, f"{headline} {match_name(length)}: {score}. {site}")
