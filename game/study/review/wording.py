"""Verdicts and results in words."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.board.scene import Player
from game.coach.decisions import Verdict
from game.engine.record import Record

OTHER_SEAT = _("These are the opponent’s moves and chances: “you” here is the opponent.")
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
# The least chances at the deal that earn each description.
_DEALS = (
    (0.68, _("An excellent deal")),
    (0.56, _("A good deal")),
    (0.44, _("An even deal")),
    (0.32, _("A poor deal")),
    (0.0, _("A very poor deal")),
)


def players() -> list[Player]:
    """A record does not say who played it, so the other seat is just the opponent."""
    return [Player(gettext("The opponent"))] * 2


def deal_name(chances: float) -> str:
    return next(str(name) for least, name in _DEALS if chances >= least)


def outcome(record: Record, seat: int) -> str:
    """A record's owner sits in seat 0, so only that seat's result is told as the reader's own."""
    result = record.replay().result
    if result is None:
        return gettext("The game is not finished.")
    if result == "draw":
        return gettext("A draw!")
    won, resigned = result == seat, record.resigned is not None
    if seat and resigned:
        return gettext("The other side resigned.") if won else gettext("This side resigned.")
    if seat:
        return gettext("This side won.") if won else gettext("This side is the durak.")
    if resigned:
        return gettext("The opponent resigned.") if won else gettext("You resigned.")
    return gettext("You won!") if won else gettext("You lost: you are the durak.")
