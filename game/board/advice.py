"""A hint in words: the best move, a true reason for it, and the chances of the best few."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext
from markupsafe import Markup

from game.board.markup import chip
from game.board.wording import move_label
from game.coach.decisions import Decision, suggest
from game.coach.reasons import Why, why
from game.engine.bout import Table
from game.engine.moves import Move
from game.engine.seat_view import SeatView

OPTIONS_SHOWN = 3
SENTENCES = {
    Why.ONLY_WIN: _("Only this move wins, whatever the opponent does."),
    Why.WINS: _("This wins, whatever the opponent does."),
    Why.DRAWS: _("There is no forced win, but this is a sure draw."),
    Why.ALL_LOSE: _("Every move loses to perfect play."),
    Why.UNBEATABLE: _("The opponent cannot cover this."),
    Why.VOID_SUIT: _("The opponent has no cards %(suit)s left: only a trump can cover."),
    Why.NO_TRANSFER_BACK: _("The opponent has no card of this rank to transfer with."),
    Why.HANDS_OVER: _("A transfer makes the opponent defend instead of you."),
    Why.SHEDS_SEVERAL: _("You shed several cards at once, and no trump."),
    Why.KEEPS_A_TWIN: _("You keep another card of this rank to throw in."),
    Why.LOWEST_PLAIN: _("You have no lower plain card; the higher ones stay for defence."),
    Why.ONLY_TRUMPS: _("You hold only trumps, and this is the lowest."),
    Why.SHEDS_PLAIN: _("A plain card goes, and your trumps stay."),
    Why.DEAD_RANK: _("The opponent has no card of this rank to throw in."),
    Why.RANK_ON_TABLE: _("This rank is already on the table, so it invites nothing new."),
    Why.ONLY_COVER: _("It is the only card that covers, and worth spending."),
    Why.CHEAPEST_COVER: _("It is the cheapest card that covers."),
    Why.COVERS_IN_SUIT: _("You cover in suit and save your trumps."),
    Why.CANNOT_COVER: _("You cannot cover everything anyway."),
    Why.COSTS_A_TRUMP: _("Covering would cost a trump, which is worth keeping."),
    Why.GAINS_A_TRUMP: _("There is a trump on the table, and it will be yours."),
    Why.KEEPS_TRUMPS: _("You could throw in only a trump, which is worth keeping."),
    Why.KEEPS_HIGH_CARDS: _("You could throw in only strong cards, which are worth keeping."),
    Why.BEST_ESTIMATE: _("No other move was found to give better chances."),
}
_OF_SUIT = (_("of spades"), _("of hearts"), _("of diamonds"), _("of clubs"))


class Grounds(NamedTuple):
    """What a hint rests on. It is kept with the game, so that its words outlast a reload."""

    why: Why
    scores: dict[Move, float]  # the best few, the advised one first
    exact: bool

    @property
    def move(self) -> Move:
        return next(iter(self.scores))


class Option(NamedTuple):
    move: Move
    label: Markup
    percent: int
    worth: str  # "win", "draw" or "loss" if proven, otherwise "≈55%"


class Advice(NamedTuple):
    move: Move
    sentence: str
    options: list[Option]


def advise(view: SeatView) -> Advice:
    return advice_for(view, grounds_for(view, suggest(view)))


def grounds_for(view: SeatView, decision: Decision) -> Grounds:
    """Why the decision's best move is good; the best few moves, and among them the one that was played."""
    moves = list(decision.scores)[:OPTIONS_SHOWN]
    if decision.played not in moves:
        moves[-1] = decision.played
    reason = why(view, decision.best, decision.scores, decision.exact)
    return Grounds(reason, {move: decision.scores[move] for move in moves}, decision.exact)


def advice_for(view: SeatView, grounds: Grounds) -> Advice:
    best = grounds.move
    sentence = SENTENCES[grounds.why] % {"suit": _OF_SUIT[best.cards[0].suit] if best.cards else ""}
    return Advice(
        best,
        sentence,
        [option(view.table, move, score, grounds.exact) for move, score in grounds.scores.items()],
    )


def option(table: Table, move: Move, score: float, exact: bool) -> Option:
    return Option(move, move_label(move, table, chip), percent(score, exact), worth(score, exact))


def percent(score: float, proven: bool) -> int:
    """An estimate never claims certainty."""
    return round(100 * score) if proven else min(99, max(1, round(100 * score)))


def worth(score: float, proven: bool) -> str:
    if not proven:
        return f"≈{percent(score, proven)}%"
    words = pgettext("proven", "loss"), pgettext("proven", "draw"), pgettext("proven", "win")
    return words[round(2 * score)]
