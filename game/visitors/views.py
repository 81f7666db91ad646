"""The pages for carrying on in another browser."""

from math import ceil
from typing import Any

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.models import Handover
from game.progress.rating_history import rating_points
from game.progress.tallies import load_score
from game.visitors import device_links, sessions
from game.visitors.pages import BOARDS
from game.visitors.sharing import address_for_others


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sessions.retrying
def offer(request: HttpRequest) -> HttpResponse:
    stored = bool(request.session.keys())
    if request.method == "POST" and stored:
        if request.POST.get("do") == "disconnect":
            device_links.shut_others_out(request)
            return redirect(reverse("visitors:carry", query={"alone": 1}))
        # The link is its own page, so a messenger's "Open in browser" does all that is needed.
        return redirect("visitors:carried", device_links.offer(request))
    shared = device_links.SHARED in request.session
    context = {
        "stored": stored,
        "shared": shared,
        "joined": shared and "joined" in request.GET,
        "alone": stored and not shared and "alone" in request.GET,
    }
    return render(request, "visitors/carry/offer.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sessions.retrying
def follow(request: HttpRequest, token: str) -> HttpResponse:
    link, joined = device_links.find(token), reverse("visitors:carry", query={"joined": 1})
    if link and link.session_id == request.session.session_key:
        return redirect(joined) if link.taken_by else _show(request, link)
    if link and device_links.is_open_to(request, link):
        occupied = bool(request.session.keys())
        if request.method != "POST" or (occupied and "replace" not in request.POST):
            return _ask(request, link, occupied)
        if device_links.take(request, link):
            return redirect(joined)
    return render(request, "visitors/carry/spent.html", status=404)


def _show(request: HttpRequest, link: Handover) -> HttpResponse:
    minutes = ceil((link.expires_at - timezone.now()).total_seconds() / 60)
    context = {"address": address_for_others(request, request.path), "minutes": minutes}
    return render(request, "visitors/carry/link.html", context)


def _ask(request: HttpRequest, link: Handover, occupied: bool) -> HttpResponse:
    context = {
        "coming": _summary(device_links.session_of(request, link)),
        "here": occupied and _summary(request.session),
        "held_elsewhere": device_links.SHARED in request.session,
        "unanswered": request.method == "POST",
    }
    return render(request, "visitors/carry/take.html", context)


def _summary(visitor: SessionBase) -> dict[str, Any]:
    """Enough to tell which of two is the one worth keeping."""
    last = rating_points(visitor).last()
    games = sum(load_score(visitor, board).of().games for board in BOARDS)
    return {"games": games, "rating": last and round(last.value)}
