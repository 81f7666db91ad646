"""A hint in words: what to do, why, and the chances of the best few."""

from typing import Any, NamedTuple

from django.utils.translation import gettext, pgettext
from markupsafe import Markup

from game.board.markup import chip
from game.board.reasons import consequence, reason_sentence
from game.board.wording import CardNamer, Case, join_words, move_label
from game.coach.decisions import Decision
from game.coach.kinds import MERITS, Why, why_from_json, why_to_json
from game.engine.bout import Table, uncovered
from game.engine.json_fields import read
from game.engine.moves import Move, Verb, parse_move
from game.engine.seat_view import SeatView

OPTIONS_SHOWN = 3
TOGETHER = "+"  # between the cards of one move, where it stands beside other moves


class Evaluation(NamedTuple):
    """The scores and the reason behind a hint. It is stored with the game, so a hint survives a reload."""

    scores: dict[Move, float]  # the best few, the advised one first
    exact: bool
    equals: tuple[Move, ...] = ()  # those of them that are as good, within the error
    rival: Move | None = None
    why: Why | None = None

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
    action: str  # what to do
    reason: str  # why, or that no reason was found; empty if no move is clearly worse
    equality: str  # of the moves that are about equal, if any
    sequel: str  # both, worded to follow the action
    options: list[Option]
    caption: str  # what the options' figures are

    @property
    def sentence(self) -> str:
        return Markup(" ").join(filter(None, (self.reason, self.equality)))


def evaluation_for(decision: Decision) -> Evaluation:
    """Keep the best few moves, always including the one played and the one that the reason mentions."""
    needed = {decision.best, decision.played, decision.rival}
    shown = sorted(decision.scores, key=lambda move: move not in needed)[:OPTIONS_SHOWN]
    scores = {move: score for move, score in decision.scores.items() if move in shown}
    equals = tuple(move for move in decision.equals if move in shown)
    return Evaluation(scores, decision.exact, equals, decision.rival, decision.why)


def advice_for(view: SeatView, evaluation: Evaluation, name: CardNamer = chip) -> Advice:
    equality = _equality(view.table, evaluation, name) if evaluation.equals and not evaluation.exact else ""
    reason = _result(evaluation) if evaluation.exact else ""
    if evaluation.why and evaluation.rival:
        reason = reason_sentence(evaluation.why, evaluation.move, evaluation.rival, view, name)
    elif evaluation.rival and not evaluation.exact:
        reason = gettext("There is no short reason: this move simply did best in the deals tried.")
    follows = reason
    if (why := evaluation.why) and why.kind in MERITS:  # the action has just named the move
        then = (
            gettext("Then in the main line %(clause)s.") if why.in_main_line else gettext("Then %(clause)s.")
        )
        follows = Markup(then) % {"clause": consequence(why, evaluation.move, view, name)}
    sequel = Markup(" ").join(filter(None, (follows, equality)))
    options = [option(view.table, move, score, evaluation.exact) for move, score in evaluation.scores.items()]
    caption = gettext("With best play:") if evaluation.exact else gettext("Your chances:")
    return Advice(
        evaluation.move,
        _action(evaluation.move, view.table, name),
        reason,
        equality,
        sequel,
        options,
        caption,
    )


def _action(move: Move, table: Table, name: CardNamer) -> str:
    case: Case = "instrumental"
    match move.verb:
        case Verb.TAKE:
            words = gettext("Take the cards.")
        case Verb.PASS:
            words = gettext("Throw nothing in.") if uncovered(table) else gettext("Say “done”.")
        case Verb.BEAT:
            words = gettext("Cover %(target)s with %(cards)s.")
        case Verb.TRANSFER:
            words = gettext("Transfer with %(cards)s.")
        case Verb.SHOW:
            words, case = gettext("Transfer by showing %(cards)s."), "accusative"
        case _ if table:
            words, case = gettext("Throw in %(cards)s."), "accusative"
        case _:
            words, case = gettext("Lead %(cards)s."), "genitive"
    target = name(move.cards[0], "covered") if move.cards else ""
    return Markup(words) % {
        "target": target,
        "cards": join_words([name(card, case) for card in move.revealed]),
    }


def _equality(table: Table, evaluation: Evaluation, name: CardNamer) -> str:
    moves = join_words(
        [move_label(move, table, name, TOGETHER) for move in (evaluation.move, *evaluation.equals)]
    )
    return Markup(gettext("About equal: %(moves)s.")) % {"moves": moves}


def _result(evaluation: Evaluation) -> str:
    best, *others = evaluation.scores.values()
    if best == 1 and 1 not in others:
        return gettext("Only this move wins, whatever the opponent does.")
    if best == 1:
        return gettext("This wins, whatever the opponent does.")
    if best:
        return gettext("There is no forced win, but this is a sure draw.")
    return gettext("Every move loses to perfect play.")


def evaluation_to_json(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "scores": {str(move): score for move, score in evaluation.scores.items()},
        "exact": evaluation.exact,
        "equals": list(map(str, evaluation.equals)),
        "rival": evaluation.rival and str(evaluation.rival),
        "why": evaluation.why and why_to_json(evaluation.why),
    }


def evaluation_from_json(data: dict[str, Any]) -> Evaluation:
    """Read a stored hint. A reason of a kind that no longer exists is dropped."""
    return Evaluation(
        {parse_move(move): float(score) for move, score in data["scores"].items()},
        read(data, "exact", bool),
        tuple(map(parse_move, data.get("equals", ()))),
        parse_move(data["rival"]) if data.get("rival") else None,
        why_from_json(data["why"]),
    )


def option(table: Table, move: Move, score: float, exact: bool) -> Option:
    return Option(move, move_label(move, table, chip, TOGETHER), percent(score, exact), worth(score, exact))


def percent(score: float, proven: bool) -> int:
    """Return the score as a percentage. An estimate is never shown as 0 or 100."""
    return round(100 * score) if proven else min(99, max(1, round(100 * score)))


def worth(score: float, proven: bool) -> str:
    if not proven:
        return f"≈{percent(score, proven)}%"
    words = pgettext("proven", "loss"), pgettext("proven", "draw"), pgettext("proven", "win")
    return words[round(2 * score)]
