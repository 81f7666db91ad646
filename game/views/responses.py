"""A sitting as a response: the board alone for htmx, the whole page otherwise."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from game import store
from game.board import lay_out
from game.engine.deal import seal
from game.engine.variants import variant_of
from game.review.link import link_of
from game.scene import State
from game.sitting import CUT_LIMIT, Sitting
from game.views.notices import Notice
from game.wording import LEVEL_NAMES


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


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
    **extra: object,
) -> HttpResponse:
    preferences = store.load_preferences(request.session)
    context: dict[str, Any] = {
        "slot": slot,
        "practice": slot == store.PRACTICE,
        "preferences": preferences,
        "notice": notice and notice.value,
        "deals_by_itself": notice not in (Notice.GONE, Notice.NO_COOKIES),
        "needs_cookies": notice is Notice.NO_COOKIES,
        **extra,
    }
    if sitting:
        secret = sitting.record.secret
        context |= {
            "board": lay_out(sitting.scene(), preferences),
            "position": str(sitting.step),
            "variant": variant_of(sitting.record.rules),
            "level": LEVEL_NAMES[sitting.level],
            "seal": seal(secret) if secret else "",
        }
        if sitting.state is State.OVER:
            link = link_of(sitting.record)
            context["review"] = reverse(
                "study:review", args=[link], query={"seat": 1} if sitting.seat else None
            )
            context["verify"] = secret and reverse("study:verify", args=[link])
        if slot != store.PRACTICE:
            context |= _counted(request, slot, sitting)
    template = "game/board.html" if request.method == "POST" and is_htmx(request) else "game/play.html"
    return render(request, template, context, status=status)


def _counted(request: HttpRequest, variant: str, sitting: Sitting) -> dict[str, Any]:
    score = store.load_score(request.session, variant)
    if sitting.state is not State.OVER:
        return {"tally": score.of()}
    promotion = score.promotion(sitting.level)
    return {
        "tally": score.of(),
        "promotion": promotion and LEVEL_NAMES[promotion],
        "next_seal": seal(sitting.next_secret),
        "cut_limit": CUT_LIMIT,
    }
