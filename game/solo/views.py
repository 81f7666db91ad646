"""A board's address: GET shows the saved game, and POST presses one control."""

import time
from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.ai import Level
from game.board.advice import evaluation_for
from game.board.move_input import MOVING, Action, NotAllowed, PartialMove, Press, advance, parse_press
from game.board.notices import Notice, Refused
from game.board.scene import State
from game.coach.decisions import suggest
from game.engine.variants import AS_USUAL
from game.solo.computer import MASTER_SECONDS, continued, played_on, replies, shows_steps
from game.solo.modes import MODES, PRACTICE, TABLE, Mode, Variant
from game.solo.responses import answer, show_board, show_in_turn
from game.solo.solo_game import CUT_LIMIT, SoloGame
from game.solo.store import Conflict, Slot
from game.throttling import limits, queues
from game.visitors.pages import redirect_page
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def board(request: Request, mode: Mode) -> HttpResponse:
    return play(request, Slot(request.visitor, mode))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def practice(request: Request) -> HttpResponse:
    """Practice starts from a review. Without one, there is only the real game."""
    slot = Slot(request.visitor, PRACTICE)
    return play(request, slot) if slot.game else redirect_page(request, reverse("solo:podkidnoy"))


@never_cache
def csrf_failure(request: Request, reason: str = "") -> HttpResponse:
    """Answer a press on a board with the game as it stands, and a fresh token."""
    match = request.resolver_match
    mode = MODES.get(match.url_name or "") if match and match.app_name == "solo" else None
    if mode is None or (mode is TABLE and "position" not in request.POST):
        return render(request, "403_csrf.html", status=403)
    game = Slot(request.visitor, mode).game
    notice = Notice.OLD_PAGE if game else Notice.GONE if request.POST.get("position") else Notice.NO_COOKIES
    return show_board(request, mode, game, notice, status=403)


def play(request: Request, slot: Slot) -> HttpResponse:
    mode, game = slot.mode, slot.game
    if request.method != "POST":
        return show_board(request, mode, game, Notice.named(request.GET.get("notice", "")))
    try:
        press = parse_press(request.POST.get("do", ""))
        begun = PartialMove.posted(request.POST)
    except ValueError:
        return answer(request, mode, game, Notice.MALFORMED)
    if game is None:
        return _deal(request, mode, press)
    if press.action is Action.PRESET and isinstance(mode, Variant):
        request.visitor.update(**dict.fromkeys(AS_USUAL, True))
        notice = Notice.AS_USUAL_NOW if game.untouched else Notice.AS_USUAL
        return answer(request, mode, mode.resume(request.visitor, game), notice)
    try:
        if not _is_fresh(request, game, press):
            return answer(request, mode, game, _stale_notice(press))
        deadline = time.monotonic() + MASTER_SECONDS
        after = mode.after_press(request.visitor, game, _pressed(request, mode, game, press, begun))
        return _reply(request, slot, after, deadline if _may_wait(press, game, after) else 0)
    except NotAllowed:
        return answer(request, mode, game, Notice.ILLEGAL)
    except Refused as refused:
        return answer(request, mode, game, refused.notice, refused.status)
    except Conflict:
        game = Slot(request.visitor, mode).game
        return answer(request, mode, game, _stale_notice(press) if game else Notice.GONE)


def _may_wait(press: Press, before: SoloGame, after: SoloGame) -> bool:
    """Tell whether the page needs no answer to show this press, so that the master may think meanwhile."""
    moves = after.record.moves[len(before.record.moves) :]
    return press.action is Action.CONTINUE or any(move.revealed for move in moves)


def _reply(
    request: Request, slot: Slot, game: SoloGame, deadline: float, notice: Notice | None = None
) -> HttpResponse:
    """Save the game with the computers' replies, and answer. Raises Conflict if the press is not saved."""
    mode, games = slot.mode, [game]
    # While the master thinks, a reload or another tab must find the visitor's move made.
    if saved := game.level is Level.MASTER:
        slot.save(game)
    games += replies(request, mode, game, deadline)
    try:
        if slot.game is not games[-1]:
            slot.save(games[-1])
    except Conflict:
        if not saved:
            raise
        return answer(request, mode, Slot(request.visitor, mode).game, notice)
    if shows_steps(request):
        return show_in_turn(request, mode, games, notice)
    return answer(request, mode, games[-1], notice)


def _is_fresh(request: Request, game: SoloGame, press: Press) -> bool:
    """Return whether the press answers the position as it now is."""
    # Skipping means the same in any position, and the game runs on under the visitor's finger.
    if press.action is Action.SKIP and game.is_out and game.state is State.OTHERS:
        return True
    return press.action is not Action.DEAL and request.POST.get("position") == str(game.step)


def _stale_notice(press: Press) -> Notice | None:
    """Return none for the presses that the page sends by itself, and for a skip that the game outran."""
    return None if press.action in (Action.DEAL, Action.CONTINUE, Action.SKIP) else Notice.STALE


def _pressed(
    request: Request, mode: Mode, game: SoloGame, press: Press, begun: PartialMove | None
) -> SoloGame:
    """Return the game after a press. Raises NotAllowed or Refused."""
    match game.state, press:
        case State.READER, _ if press.action in MOVING:
            choice = game.choice if begun is None else begun.allowed(game.record.legal)
            return game.after(advance(game.record.legal, choice, press, request.visitor.confirm))
        case State.READER, (Action.HINT, ()) if mode.hints:
            return _hinted(request, game)
        case State.OTHERS, (Action.CONTINUE, ()):
            return continued(request, game)
        case State.OTHERS, (Action.SKIP, ()) if game.is_out:
            return played_on(request, game)
        case State.OVER, (Action.AGAIN | Action.STRONGER, ()):
            cut = request.POST.get("cut", "")
            if len(cut) > CUT_LIMIT:
                raise Refused(Notice.LONG_CUT, status=413)
            return mode.next_game(request.visitor, game, cut, stronger=press.action is Action.STRONGER)
    return game.answered(press)


def _deal(request: Request, mode: Mode, press: Press) -> HttpResponse:
    """Answer any press on a board that has no game by dealing one."""
    if press.action is Action.CONTINUE and not request.visitor.is_stored:
        # Dealing here could go round for ever in a browser that drops the cookie.
        return answer(request, mode, None, Notice.GONE)
    notice = (
        None if press.action is Action.DEAL else mode.expired if request.visitor.is_stored else Notice.EXPIRED
    )
    slot = Slot(ensure_visitor(request), mode)
    notice = Notice.UNREADABLE if slot.unreadable else notice
    # A tab opened at the same moment may deal first.
    if slot.game is None and (game := mode.deal(request.visitor)):
        with suppress(Conflict):
            return _reply(request, slot, game, deadline=0, notice=notice)
    return answer(request, mode, slot.game or Slot(request.visitor, mode).game, notice)


def _hinted(request: Request, game: SoloGame) -> SoloGame:
    if not limits.allow(request, "hints"):
        raise Refused(Notice.TOO_MANY_HINTS, status=429)
    with queues.ANALYSIS.turn(request):
        decision = suggest(game.scene().view)
    return game.advised(decision.best, evaluation_for(decision))
