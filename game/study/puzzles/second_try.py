"""“Find a better move”: one move of a game, tried again from its review or as one's own mistake come back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from markupsafe import Markup

from game.board.advice import advice_for, grounds_for
from game.board.laying import Action, Choice, NotAllowed, Press, advance, parse_press
from game.board.layout import Board, lay_out
from game.board.lessons import taught
from game.board.markup import chip
from game.board.notices import Notice
from game.board.reasons import odds_sentence
from game.board.scene import Scene, State
from game.board.wording import move_label, table_name
from game.coach.decisions import Decision, judge
from game.coach.timeline import decisions_in
from game.engine.faults import Malformed
from game.engine.link import record_of
from game.engine.moves import Move, parse_move
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.study.linked import linked
from game.study.players import players_in
from game.study.puzzles.half_moves import choice_from_form, choice_to_form
from game.study.puzzles.themes import idea_in
from game.study.puzzles.wording import card_hint, idea_hint
from game.study.review.place import Place
from game.visitor import analysis_store, limits, mistakes, queues, session
from game.visitor.pages import board_or_page, is_htmx
from game.visitor.preferences import load_preferences

IDEA, CARD = 1, 2  # the steps of a hint
_judged = lru_cache(maxsize=64)(judge)  # the same few are asked for at each press


@dataclass(frozen=True)
class Try:
    """It travels in the board's form and in the address, as a puzzle's attempt does."""

    position: Position
    played: Move  # in the game
    at: int
    mine: bool  # it has come back, and the next one that is due follows it
    choice: Choice = field(default_factory=Choice)
    hints: int = 0
    answer: Move | None = None

    @property
    def view(self) -> SeatView:
        return view_of(self.position, self.position.turn)

    @property
    def fields(self) -> dict[str, str]:
        given = {"mine": int(self.mine), "hints": self.hints, "answer": self.answer}
        extras = {name: str(value) for name, value in given.items() if value}
        return {"at": str(self.at)} | extras | choice_to_form(self.choice)

    def resumed(self, form: Mapping[str, str]) -> "Try":
        """Raises ValueError if the fields do not fit the position."""
        answer, hints = parse_move(form["answer"]) if "answer" in form else None, int(form.get("hints", 0))
        if answer not in (None, *self.position.legal()) or not 0 <= hints <= CARD:
            raise ValueError("no such move or hint")
        choice = choice_from_form(form, self.position, self.position.turn)
        return replace(self, choice=choice, hints=hints, answer=answer)

    def press(self, press: Press, twice: bool) -> "Try":
        """Raises NotAllowed if the press does not fit."""
        if press == Press(Action.HINT):
            return replace(self, hints=min(self.hints + 1, CARD), choice=Choice(), answer=None)
        outcome = advance(self.position.legal(), self.choice, press, twice)
        if isinstance(outcome, Move):
            return replace(self, choice=Choice(), answer=outcome)
        return replace(self, choice=outcome, answer=None)


@never_cache
@require_safe
def next_due(request: HttpRequest) -> HttpResponse:
    for mistake in mistakes.due_now(request.session):
        try:
            at = len(record_of(mistake.link).moves) - 1
        except Malformed:
            continue
        return redirect(reverse("study:better", args=[mistake.link], query={"at": at, "mine": 1}))
    return redirect(reverse("study:puzzles", fragment="mine"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@session.retrying
@linked
def find(request: HttpRequest, link: str, record: Record) -> HttpResponse:
    form = request.POST or request.GET
    at = Place.asked(form, record).at
    if at == len(record.moves) or len(record.positions[at].legal()) < 2:
        return redirect(reverse("study:review", args=[link], query={"at": at}))
    attempt = Try(record.positions[at], record.moves[at], at, "mine" in form)
    try:
        attempt = attempt.resumed(form.dict())
        if request.method == "POST":
            twice = load_preferences(request.session).confirm
            attempt = attempt.press(parse_press(form.get("do", "")), twice)
    except NotAllowed:
        return _show(request, link, record, replace(attempt, hints=0, answer=None), Notice.ILLEGAL)
    except ValueError:
        return _show(request, link, record, replace(attempt, hints=0, answer=None), Notice.MALFORMED)
    if not (attempt.hints or attempt.answer):
        return _show(request, link, record, attempt)
    if not limits.allow(request, "hints"):
        return _show(request, link, record, replace(attempt, hints=0, answer=None), Notice.TOO_MANY_HINTS)
    with queues.ANALYSIS.turn(request):
        fault = _judged(attempt.view, attempt.played)
        verdict = _judged(attempt.view, attempt.answer) if attempt.answer else None
    if request.method == "POST":
        cleanly = bool(verdict and not verdict.faulty and not attempt.hints)
        mistakes.answered(request.session, mistakes.link_up_to(record, at), cleanly)
    return _show(request, link, record, attempt, None, fault, verdict)


def _show(
    request: HttpRequest,
    link: str,
    record: Record,
    attempt: Try,
    notice: Notice | None = None,
    fault: Decision | None = None,
    verdict: Decision | None = None,
) -> HttpResponse:
    """`fault` judges the game's move, and `verdict` the answer."""
    address = reverse("study:better", args=[link], query=attempt.fields)
    if request.method == "POST" and not is_htmx(request) and not notice:
        return redirect(address)
    found = verdict.played if verdict and not verdict.faulty else None
    review = reverse("study:review", args=[link]) + Place(attempt.at, attempt.position.turn).query()
    context = {
        "attempt": attempt,
        "fields": attempt.fields,
        "address": address,
        "board": _board(request, record, attempt, fault, found),
        "notice": notice,
        "standing": "solved" if found else "failed" if verdict else "open",
        "remark": _remark(attempt, fault, verdict),
        "table_name": table_name(record.rules),
        "review": review,
    }
    if found and fault:
        context |= _afterwards(request, link, attempt, fault) | {"line": f"{review}&line=best&step=1#viewer"}
    status = 429 if notice is Notice.TOO_MANY_HINTS else 200
    return board_or_page(
        request, "study/puzzles/second_try.jinja", "study/puzzles/second_try.html", context, status
    )


def _board(
    request: HttpRequest, record: Record, attempt: Try, fault: Decision | None, found: Move | None
) -> Board:
    """It shows what the mover knew, and no more."""
    position, seat = attempt.position.lay(found) if found else attempt.position, attempt.position.turn
    view = view_of(position, seat)
    scene = Scene(
        view,
        players_in(record, request.session),
        State.OTHERS if found else State.READER,
        attempt.choice,
        revealed={1 - seat: view.known} if not view.seating and len(view.known) == view.opponent else {},
        advice=fault.best if fault and attempt.hints == CARD and not found else None,
    )
    # The puzzle is set apart from its game, so the cards that were picked up are always in sight.
    board = lay_out(scene, replace(load_preferences(request.session), show_known=True), live=not found)
    return replace(board, state=State.OVER, status=_("Right!")) if found else board


def _remark(attempt: Try, fault: Decision | None, verdict: Decision | None) -> str:
    table = attempt.position.table
    if fault and verdict and not verdict.faulty:
        best = {"move": move_label(fault.best, table, chip)}
        as_good = "" if verdict.played == fault.best else Markup(_("That is as good as %(move)s.")) % best
        said = advice_for(attempt.view, grounds_for(fault)).reason if fault.why else ""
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
        return card_hint(fault.best, table) if attempt.hints == CARD else idea_hint(idea_in(fault))
    return Markup(_("Find a better move than %(move)s")) % {"move": move_label(attempt.played, table, chip)}


def _afterwards(request: HttpRequest, link: str, attempt: Try, fault: Decision) -> dict[str, Any]:
    """The lesson, and where the next mistake is."""
    if attempt.mine:
        following = reverse("study:mine") if mistakes.due_now(request.session) else None
    else:
        decisions = decisions_in(analysis_store.load(link, attempt.position.turn))
        later = [at for at, one in decisions if one.grave and at > attempt.at]
        following = reverse("study:better", args=[link], query={"at": later[0]}) if later else None
    idea = idea_in(fault)
    return {
        "following": following,
        "lesson": idea and taught(idea),
        "odds": fault.why and odds_sentence(fault.why),
    }
