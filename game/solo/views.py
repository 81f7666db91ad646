"""The board's address: GET shows the stored game, POST presses one control."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from game.ai import Level
from game.board.advice import advise
from game.board.laying import Action, NotAllowed, Press, parse_press
from game.board.notices import Notice
from game.board.scene import State
from game.solo import store
from game.solo.responses import answer, is_htmx, show_board
from game.solo.sitting import CUT_LIMIT, Sitting
from game.visitor import limits


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@store.retrying
def board(request: HttpRequest, slot: str) -> HttpResponse:
    sitting = store.load_sitting(request.session, slot)
    if sitting is None and slot == store.PRACTICE:
        return _leave_practice(request)
    if request.method != "POST":
        return show_board(
            request, slot, sitting, Notice.__members__.get(request.GET.get("notice", "").upper())
        )

    try:
        press = parse_press(request.POST.get("do", ""))
    except ValueError:
        return answer(request, slot, sitting, Notice.MALFORMED)
    if sitting is None:
        return _deal(request, slot, press)
    if press.action is Action.DEAL or request.POST.get("position") != str(sitting.step):
        # The page sends these two by itself, so the visitor has done nothing that needs explaining.
        automatic = press.action in (Action.DEAL, Action.CONTINUE)
        return answer(request, slot, sitting, None if automatic else Notice.STALE)
    if len(request.POST.get("cut", "")) > CUT_LIMIT:
        return answer(request, slot, sitting, Notice.LONG_CUT, status=413)
    return _press(request, slot, sitting, press)


def _deal(request: HttpRequest, variant: str, press: Press) -> HttpResponse:
    if press.action is Action.CONTINUE and not request.session.keys():
        # Dealing here could go round for ever in a browser that drops the session's cookie.
        return answer(request, variant, None, Notice.GONE)
    notice = None if press.action is Action.DEAL else Notice.EXPIRED
    if store.has_game(request.session, variant):
        notice = Notice.UNREADABLE
    store.begin(request)
    # A tab opened at the same moment may have dealt already.
    sitting = None if notice is Notice.UNREADABLE else store.load_sitting(request.session, variant)
    if sitting is None:
        preferences = store.load_preferences(request.session)
        sitting = _caught_up(request, Sitting.deal(preferences.rules(variant), preferences.level))
        store.start_sitting(request.session, variant, sitting)
    return answer(request, variant, sitting, notice)


def _press(request: HttpRequest, slot: str, sitting: Sitting, press: Press) -> HttpResponse:
    counted = slot != store.PRACTICE
    if press.action in (Action.AGAIN, Action.STRONGER) and counted and sitting.state is State.OVER:
        return _next_game(request, slot, sitting, stronger=press.action is Action.STRONGER)
    if press == Press(Action.HINT) and sitting.state is State.VISITOR:
        return _hint(request, slot, sitting)
    twice = store.load_preferences(request.session).confirm
    try:
        with _turn_to_think(sitting):
            after = sitting.press(press, Random(), twice)
    except NotAllowed:
        return answer(request, slot, sitting, Notice.ILLEGAL)
    after = _caught_up(request, after)
    if counted and after.state is State.OVER:
        store.finish_sitting(request.session, slot, after)
    else:
        store.save_sitting(request.session, slot, after)
    return answer(request, slot, after)


def _hint(request: HttpRequest, slot: str, sitting: Sitting) -> HttpResponse:
    """The advised move is stored, and marks the cards until it is made; the words are shown just once."""
    if not limits.allow(request, "hints"):
        return answer(request, slot, sitting, Notice.TOO_MANY_HINTS, status=429)
    with limits.ANALYSIS.turn():
        advice = advise(sitting.scene().view)
    sitting = sitting.advised(advice.move)
    store.save_sitting(request.session, slot, sitting)
    return show_board(request, slot, sitting, advice=advice)


def _next_game(request: HttpRequest, variant: str, finished: Sitting, stronger: bool) -> HttpResponse:
    preferences = store.load_preferences(request.session)
    if stronger and (level := store.load_score(request.session, variant).promotion(finished.level)):
        preferences = replace(preferences, level=level)
        store.save_preferences(request.session, preferences)
    cut = request.POST.get("cut", "")
    sitting = _caught_up(request, finished.again(preferences.rules(variant), preferences.level, cut))
    store.save_sitting(request.session, variant, sitting)
    return answer(request, variant, sitting)


def _caught_up(request: HttpRequest, sitting: Sitting) -> Sitting:
    if is_htmx(request):
        return sitting
    with _turn_to_think(sitting):
        return sitting.until_visitor(Random())


def _turn_to_think(sitting: Sitting) -> AbstractContextManager[None]:
    thinks_hard = sitting.level is Level.MASTER and sitting.state is State.COMPUTER
    return limits.MASTER_MOVES.turn() if thinks_hard else nullcontext()


def _leave_practice(request: HttpRequest) -> HttpResponse:
    """A replayed game starts from a review. Without one, there is only the real game."""
    return (
        HttpResponseClientRedirect(reverse("game:podkidnoy"))
        if is_htmx(request)
        else redirect("game:podkidnoy")
    )
