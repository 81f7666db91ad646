"""The board on which a move is tried again, and the way to the next mistake that is due."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.layout import Board, lay_out
from game.board.lessons import lesson_text
from game.board.move_input import NotAllowed, parse_press
from game.board.notices import Notice
from game.board.reasons import odds_sentence
from game.board.scene import Scene, State
from game.board.wording import table_name
from game.coach.decisions import Decision, judge
from game.coach.timeline import decisions_in
from game.engine.faults import Malformed
from game.engine.link import record_of
from game.engine.moves import Move
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.progress import mistakes
from game.puzzles.mistakes.attempt import CARD, Try
from game.puzzles.mistakes.wording import remark
from game.puzzles.themes import idea_in
from game.review import analysis_store
from game.review.linked import linked
from game.review.place import Place
from game.review.players import players_in
from game.throttling import limits, queues
from game.visitors.pages import render_board
from game.visitors.request import Request

_judged = lru_cache(maxsize=64)(judge)  # the same few are asked for at each press


@never_cache
@require_safe
def next_due(request: Request) -> HttpResponse:
    for mistake in mistakes.due_now(request.visitor):
        try:
            at = len(record_of(mistake.link).moves) - 1
        except Malformed:
            continue
        return redirect(reverse("puzzles:better", args=[mistake.link], query={"at": at, "mine": 1}))
    return redirect(reverse("puzzles:index", fragment="mine"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@linked
def find(request: Request, link: str, record: Record) -> HttpResponse:
    form = request.POST or request.GET
    at = Place.asked(form, record).at
    if at == len(record.moves) or len(record.positions[at].legal()) < 2:
        return redirect(reverse("review:review", args=[link], query={"at": at}))
    attempt = Try(record.positions[at], record.moves[at], at, "mine" in form)
    try:
        attempt = attempt.resumed(form.dict())
        if request.method == "POST":
            twice = request.visitor.confirm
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
        mistakes.answered(request.visitor, mistakes.link_up_to(record, at), cleanly)
    return _show(request, link, record, attempt, None, fault, verdict)


def _show(
    request: Request,
    link: str,
    record: Record,
    attempt: Try,
    notice: Notice | None = None,
    fault: Decision | None = None,
    verdict: Decision | None = None,
) -> HttpResponse:
    address = reverse("puzzles:better", args=[link], query=attempt.fields)
    if request.method == "POST" and not request.htmx and not notice:
        return redirect(address)
    found = verdict.played if verdict and not verdict.faulty else None
    review = reverse("review:review", args=[link]) + Place(attempt.at, attempt.position.turn).query()
    context = {
        "attempt": attempt,
        "fields": attempt.fields,
        "address": address,
        "board": _board(request, link, record, attempt, fault, found),
        "notice": notice,
        "standing": "solved" if found else "failed" if verdict else "open",
        "remark": remark(attempt, fault, verdict),
        "table_name": table_name(record.rules),
        "review": review,
    }
    if found and fault:
        context |= _afterwards(request, link, attempt, fault) | {"line": f"{review}&line=best&step=1#viewer"}
    status = 429 if notice is Notice.TOO_MANY_HINTS else 200
    return render_board(
        request, "puzzles/mistakes/board.jinja", "puzzles/mistakes/page.html", context, status
    )


def _board(
    request: Request, link: str, record: Record, attempt: Try, fault: Decision | None, found: Move | None
) -> Board:
    """It shows what the mover knew, and no more."""
    position, seat = attempt.position.lay(found) if found else attempt.position, attempt.position.turn
    view = view_of(position, seat)
    scene = Scene(
        view,
        players_in(record, link, request.visitor),
        State.OTHERS if found else State.READER,
        attempt.choice,
        revealed={1 - seat: view.known} if view.rules.seats == 2 and len(view.known) == view.opponent else {},
        advice=fault.best if fault and attempt.hints == CARD and not found else None,
    )
    # The puzzle is set apart from its game, so the cards that were picked up are always in sight.
    board = lay_out(scene, replace(request.visitor.display, show_known=True), live=not found)
    return replace(board, state=State.OVER, status=_("Right!")) if found else board


def _afterwards(request: Request, link: str, attempt: Try, fault: Decision) -> dict[str, Any]:
    """The lesson, and where the next mistake is."""
    if attempt.mine:
        following = reverse("puzzles:mine") if mistakes.due_now(request.visitor) else None
    else:
        decisions = decisions_in(analysis_store.load(link, attempt.position.turn))
        later = [at for at, one in decisions if one.grave and at > attempt.at]
        following = reverse("puzzles:better", args=[link], query={"at": later[0]}) if later else None
    idea = idea_in(fault)
    return {
        "following": following,
        "lesson": idea and lesson_text(idea),
        "odds": fault.why and odds_sentence(fault.why),
    }
