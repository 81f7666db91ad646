"""A sitting as a response: the board alone for htmx, the whole page otherwise."""

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import get_language

from game.board import stencil
from game.board.advice import Advice
from game.board.layout import lay_out
from game.board.notices import Notice
from game.board.scene import State
from game.board.wording import LEVEL_NAMES
from game.engine.deal import seal
from game.engine.link import link_of
from game.engine.variants import variant_of
from game.solo import store
from game.solo.sitting import CUT_LIMIT, Sitting
from game.templatetags import cards
from game.visitor.preferences import Preferences
from game.visitor.score import Score


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"  # `request.htmx` would first parse every header


def answer(
    request: HttpRequest, slot: str, sitting: Sitting | None, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    """The reply to a press. A plain form gets a redirect, so that a reload never posts again."""
    if is_htmx(request) or status != 200:
        return show_board(request, slot, sitting, notice, status)
    return redirect(f"{request.path}?notice={notice.name.lower()}" if notice else request.path)


def show_board(
    request: HttpRequest,
    slot: str,
    sitting: Sitting | None,
    notice: Notice | None = None,
    status: int = 200,
    advice: Advice | None = None,
) -> HttpResponse:
    preferences = store.load_preferences(request.session)
    shape: dict[str, object] = {
        "slot": slot,
        "practice": slot == store.PRACTICE,
        "variant": sitting and variant_of(sitting.record.rules),
        "sound": preferences.sound,
        "deals_by_itself": notice not in (Notice.GONE, Notice.NO_COOKIES),
        "needs_cookies": notice is Notice.NO_COOKIES,
        "cut_limit": CUT_LIMIT,
    }
    fragment = request.method == "POST" and is_htmx(request)
    # A token that has just passed the check serves again, which saves masking a new one and its cookie.
    token = request.POST.get("csrfmiddlewaretoken") if fragment and status == 200 else None
    board = stencil.fill(
        "solo/board.html",
        get_language(),
        shape,
        path=request.path,
        csrf_token=token or get_token(request),
        pace=preferences.pace,
        notice=notice and str(notice.value),
        advice=advice and stencil.render("board/advice.html", advice=advice),
        **(_game(request, slot, sitting, preferences) if sitting else {"state": State.DEALING}),
    )
    if fragment:
        return HttpResponse(board, status=status)
    return render(request, "solo/play.html", shape | {"board": board}, status=status)


def _game(request: HttpRequest, slot: str, sitting: Sitting, preferences: Preferences) -> dict[str, str]:
    board, record = lay_out(sitting.scene(), preferences), sitting.record
    score = None if slot == store.PRACTICE else store.load_score(request.session, slot)
    level = str(LEVEL_NAMES[sitting.level])
    texts = {
        "state": board.state,
        "laying": "yes" if board.laying else "",
        "position": str(sitting.step),
        "outcome": board.outcome,
        "swept_to": board.swept_to,
        "bar": cards.bar(
            slot, variant_of(record.rules), level, score.of() if score else None, board.may_resign
        ),
        "zones": cards.zones(board, slot if preferences.show_discard else ""),
        "status": board.status,
        "remarks": cards.remarks(board.remarks),
        "latest": board.latest,
        "hand": cards.hand(board),
        "buttons": cards.buttons(board.buttons),
        "seal": seal(record.secret) if record.secret else "",
    }
    if sitting.state is State.OVER:
        texts |= _ending(sitting, score)
        if score and not board.hand:  # the score takes the empty hand's place
            texts |= {"wins": str(score.of().wins), "losses": str(score.of().losses)}
    return texts


def _ending(sitting: Sitting, score: Score | None) -> dict[str, str]:
    link, promotion = link_of(sitting.record), score and score.promotion(sitting.level)
    return {
        "review": reverse("study:review", args=[link], query={"seat": 1} if sitting.seat else None),
        "verify": reverse("study:verify", args=[link]) if sitting.record.secret else "",
        "promotion": str(LEVEL_NAMES[promotion]) if promotion else "",
        "next_seal": seal(sitting.next_secret) if score else "",
    }
