"""The board's address: GET shows the stored game, POST presses one control."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from game.board.advice import grounds_for
from game.board.move_input import MOVING, Action, NotAllowed, Press, advance, parse_press
from game.board.notices import Notice, Refused
from game.board.scene import State
from game.coach.decisions import suggest
from game.engine.variants import VARIANTS
from game.progress.tallies import load_score
from game.solo import store, usual_rules
from game.solo.computer import caught_up, continued, played_on
from game.solo.responses import answer, show_board
from game.solo.solo_game import CUT_LIMIT, SoloGame
from game.throttling import limits, queues
from game.visitors import sessions
from game.visitors.pages import DAILY, PRACTICE, TABLE, is_htmx
from game.visitors.preferences import load_preferences, save_preferences


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sessions.retrying
def board(request: HttpRequest, slot: str) -> HttpResponse:
    sitting = store.load_sitting(request.session, slot)
    if sitting is None and slot == PRACTICE:
        return _leave_practice(request)
    return play(request, slot, sitting)


def play(request: HttpRequest, slot: str, sitting: SoloGame | None) -> HttpResponse:
    if request.method != "POST":
        return show_board(request, slot, sitting, Notice.named(request.GET.get("notice", "")))

    try:
        press = _read_press(request, sitting)
        if sitting is None:
            return _deal(request, slot, press)
        if press.action is Action.PRESET and slot in VARIANTS:
            usual_rules.accept(request.session)
            return answer(request, slot, store.load_sitting(request.session, slot), Notice.AS_USUAL)
        if press.action in MOVING and sitting.state is State.READER:
            twice = load_preferences(request.session).confirm
            move_or_choice = advance(sitting.record.legal, sitting.choice, press, twice)
            after = sitting.after(move_or_choice)
        else:
            after = _between_moves(request, slot, sitting, press)
    except NotAllowed:
        return answer(request, slot, sitting, Notice.ILLEGAL)
    except Refused as refused:
        return answer(request, slot, sitting, refused.notice, refused.status)

    after = caught_up(request, after)
    if slot in VARIANTS:
        after = usual_rules.offered(request.session, sitting, after)
    store.save_sitting(request.session, slot, after)
    return answer(request, slot, after)


def _read_press(request: HttpRequest, sitting: SoloGame | None) -> Press:
    """Raises Refused unless the press makes sense, and answers the position as it now is."""
    try:
        press = parse_press(request.POST.get("do", ""))
    except ValueError:
        raise Refused(Notice.MALFORMED) from None
    if sitting is None or press.action is Action.PRESET:
        return press
    # Skipping means the same in any position, and the game runs on under the visitor's finger.
    if press.action is Action.SKIP and sitting.is_out and sitting.state is State.OTHERS:
        return press
    if press.action is Action.DEAL or request.POST.get("position") != str(sitting.step):
        # The page sends these two by itself, so the visitor has done nothing that needs explaining.
        raise Refused(None if press.action in (Action.DEAL, Action.CONTINUE) else Notice.STALE)
    return press


def _between_moves(request: HttpRequest, slot: str, sitting: SoloGame, press: Press) -> SoloGame:
    match sitting.state, press:
        case State.OTHERS, (Action.CONTINUE, ()):
            return continued(request, sitting)
        case State.OTHERS, (Action.SKIP, ()) if sitting.is_out:
            return played_on(request, sitting)
        case State.READER, (Action.HINT, ()) if slot != DAILY:
            return _hinted(request, sitting)
        case State.OVER, (Action.AGAIN | Action.STRONGER, ()) if slot not in (PRACTICE, DAILY):
            return _next_game(request, slot, sitting, stronger=press.action is Action.STRONGER)
    return sitting.answered(press)


def _deal(request: HttpRequest, variant: str, press: Press) -> HttpResponse:
    if press.action is Action.CONTINUE and not request.session.keys():
        # Dealing here could go round for ever in a browser that drops the session's cookie.
        return answer(request, variant, None, Notice.GONE)
    notice = None if press.action is Action.DEAL else Notice.EXPIRED
    if store.has_game(request.session, variant):
        notice = Notice.UNREADABLE
    sessions.begin(request)
    # A tab opened at the same moment may have dealt already.
    sitting = store.load_sitting(request.session, variant)
    if sitting is None:
        preferences = load_preferences(request.session)
        sitting = caught_up(request, SoloGame.deal(preferences.rules(variant), preferences.level))
        store.start_sitting(request.session, variant, sitting)
    return answer(request, variant, sitting, notice)


def _hinted(request: HttpRequest, sitting: SoloGame) -> SoloGame:
    if not limits.allow(request, "hints"):
        raise Refused(Notice.TOO_MANY_HINTS, status=429)
    view = sitting.scene().view
    with queues.ANALYSIS.turn(request):
        decision = suggest(view)
    return sitting.advised(decision.best, grounds_for(decision))


def _next_game(request: HttpRequest, slot: str, finished: SoloGame, stronger: bool) -> SoloGame:
    cut, preferences = request.POST.get("cut", ""), load_preferences(request.session)
    if len(cut) > CUT_LIMIT:
        raise Refused(Notice.LONG_CUT, status=413)
    if slot == TABLE:
        return finished.again(finished.record.rules, finished.level, cut)
    if stronger and (level := load_score(request.session, slot).promotion(finished.level, preferences.level)):
        preferences = replace(preferences, level=level)
        save_preferences(request.session, preferences)
    return finished.again(preferences.rules(slot), preferences.level, cut)


def _leave_practice(request: HttpRequest) -> HttpResponse:
    """A replayed game starts from a review. Without one, there is only the real game."""
    home = reverse("solo:podkidnoy")
    return HttpResponseClientRedirect(home) if is_htmx(request) else redirect(home)
