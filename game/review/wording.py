"""Verdicts and results in words."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.board.wording import join_words
from game.coach.decisions import Verdict
from game.engine.record import Record
from game.engine.seating import even_chances
from game.engine.variants import Rules

VERDICT_NAMES = {
    Verdict.BEST: _("Best move"),
    Verdict.GOOD: _("Good move"),
    Verdict.INACCURACY: _("Inaccuracy"),
    Verdict.MISTAKE: _("Mistake"),
    Verdict.BLUNDER: _("Blunder"),
}
VERDICT_SIGNS = {
    Verdict.BEST: "!",
    Verdict.GOOD: "✓",
    Verdict.INACCURACY: "?!",
    Verdict.MISTAKE: "?",
    Verdict.BLUNDER: "??",
}
# The least chances at the deal that earn each description, where a half is even.
_DEALS = (
    (0.68, _("An excellent deal")),
    (0.56, _("A good deal")),
    (0.44, _("An even deal")),
    (0.32, _("A poor deal")),
    (0.0, _("A very poor deal")),
)


def whose(seat: int, names: Sequence[str]) -> str:
    """A record's owner sits in seat 0. The review of any other seat says who its "you" is."""
    if not seat:
        return ""
    if len(names) == 2:
        return gettext("These are the opponent’s moves and chances: “you” here is the opponent.")
    return gettext("These are another player’s moves and chances: “you” here is %(who)s.") % {
        "who": names[seat]
    }


def deal_name(chances: float, rules: Rules) -> str:
    """Not to be the durak is likelier in a larger company, so the odds are set against the even ones."""
    even = even_chances(rules)
    better, worse = chances / even, (1 - chances) / (1 - even)
    return next(str(name) for least, name in _DEALS if better / (better + worse) >= least)


def outcome(record: Record, seat: int, names: Sequence[str]) -> str:
    """Only seat 0's result is told as the reader's own."""
    losers = record.replay().losers
    if losers is None:
        return gettext("The game is not finished.")
    if not losers:
        return gettext("A draw!")
    if record.rules.seats > 2:
        return _at_a_table(record, losers, None if seat else 0, names)
    won, resigned = seat not in losers, record.resigned is not None
    if seat and resigned:
        return gettext("The other side resigned.") if won else gettext("This side resigned.")
    if seat:
        return gettext("This side won.") if won else gettext("This side is the durak.")
    if resigned:
        return gettext("The opponent resigned.") if won else gettext("You resigned.")
    return gettext("You won!") if won else gettext("You lost: you are the durak.")


def _at_a_table(record: Record, losers: Sequence[int], reader: int | None, names: Sequence[str]) -> str:
    sentences, who = [], {"who": join_words([names[seat] for seat in losers]).unescape()}
    if record.resigned is not None:
        other = gettext("%(who)s resigns.") % {"who": names[record.resigned]}
        sentences.append(gettext("You resigned.") if record.resigned == reader else other)
    if record.rules.teams and reader is None:
        sentences.append(gettext("The losing team: %(who)s.") % who)
    elif record.rules.teams:
        sentences.append(gettext("Your team lost.") if reader in losers else gettext("Your team won!"))
    elif record.resigned is None:
        other = gettext("%(who)s is the durak.") % who
        sentences.append(gettext("You lost: you are the durak.") if reader in losers else other)
    return " ".join(sentences)
