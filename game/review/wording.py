"""Verdicts and results in words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.board.advice import worth
from game.board.scene import Names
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


def whose(name: str) -> str:
    """Say whose moves are judged, for a reader who did not make them."""
    sentence = gettext("%(who)s: this player’s moves are judged here, and the advice is addressed to them.")
    return sentence % {"who": name}


def cost_sentence(best: float, played: float, proven: bool) -> str:
    """Say what a mistake threw away, given the scores of the best move and of the one played."""
    if not proven:
        sentence = gettext("The chances fell from %(before)s to %(after)s.")
        return sentence % {"before": worth(best, proven), "after": worth(played, proven)}
    if best < 1:
        return gettext("There was a draw to be had, and this move loses.")
    if played > 0:
        return gettext("There was a win to be had, and this move only draws.")
    return gettext("There was a win to be had, and this move loses.")


def deal_name(chances: float, rules: Rules) -> str:
    """Describe a deal by comparing its chances with even ones, which are higher at a larger table."""
    even = even_chances(rules)
    better, worse = chances / even, (1 - chances) / (1 - even)
    return next(str(name) for least, name in _DEALS if better / (better + worse) >= least)


def outcome(record: Record, names: Names) -> str:
    """Tell a game's result. Only the reader's seat, whose name is None, is told as their own."""
    losers, resigned = record.replay().losers, record.resigned
    if losers is None:
        return gettext("The game is not finished.")
    if not losers:
        return gettext("A draw!")
    sentences, lost = [], any(names[seat] is None for seat in losers)
    who = {"who": join_words([names[seat] or "" for seat in losers]).unescape()}
    if len(names) == 2 and None in names and not lost:
        return gettext("You won!") if resigned is None else gettext("You won! The opponent resigned.")
    if resigned is not None:
        name = names[resigned]
        sentences.append(gettext("%(who)s resigns.") % {"who": name} if name else gettext("You resigned."))
    if record.rules.teams and None in names:
        sentences.append(gettext("Your team lost.") if lost else gettext("Your team won!"))
    elif record.rules.teams:
        sentences.append(gettext("The losing team: %(who)s.") % who)
    elif resigned is None:
        other = gettext("%(who)s is the durak.") % who
        sentences.append(gettext("You lost: you are the durak.") if lost else other)
    return " ".join(sentences)
