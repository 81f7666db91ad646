"""The task, a hint or the verdict on an answer, in words."""

from django.utils.translation import gettext as _
from markupsafe import Markup

from game.board.advice import advice_for, evaluation_for
from game.board.markup import chip
from game.board.wording import move_label
from game.coach.decisions import Decision
from game.puzzles.mistakes.attempt import CARD, Try
from game.puzzles.themes import as_a_hint, idea_in
from game.puzzles.wording import card_hint, idea_hint


def remark(attempt: Try, fault: Decision | None, verdict: Decision | None) -> str:
    """`fault` judges the game's move, and `verdict` the answer."""
    table = attempt.position.table
    if fault and verdict and not verdict.faulty:
        best = {"move": move_label(fault.best, table, chip)}
        as_good = "" if verdict.played == fault.best else Markup(_("That is as good as %(move)s.")) % best
        said = advice_for(attempt.view, evaluation_for(fault)).reason if fault.why else ""
        return Markup(" ").join(filter(None, (Markup("<b>%s</b>") % _("Right!"), as_good, said)))
    if fault and verdict:
        if verdict.played == attempt.played:
            return _("That is what was played. Try another move.")
        return (
            _("Closer, but there is a stronger move.")
            if verdict.loss < fault.loss / 2
            else _("No. Try another move.")
        )
    if fault and attempt.hints:
        idea = as_a_hint(idea_in(fault), attempt.position, fault.best)
        return card_hint(fault.best, table) if attempt.hints == CARD else idea_hint(idea)
    return Markup(_("Find a better move than %(move)s")) % {"move": move_label(attempt.played, table, chip)}
