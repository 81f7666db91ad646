"""The page of the queues, which also answers its own script and the bar over other pages."""

import time
from functools import lru_cache

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.notices import Refused
from game.matchmaking import matchmaker, rendering
from game.matchmaking.matchmaker import Refusal
from game.matchmaking.queues import QUEUES
from game.throttling import limits
from game.visitors.pages import way_back
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def people(request: Request) -> HttpResponse:
    """Show how the visitor stands, or press a button. Whoever has been dealt in is sent to their room."""
    notice, status = None, 200
    if request.method == "POST":
        try:
            _press(request)
        except Refused as refused:
            notice, status = refused.notice, refused.status
    seeker, visitor = None, request.visitor
    if visitor.is_stored:
        seeker = matchmaker.look(
            visitor.pk, True if request.htmx else False if "auto" in request.GET else None
        )
        # A page that was waiting is owed even a game that has ended before it could ask.
        was_waiting = "waiting" in request.GET and seeker is None
        if not (seeker and seeker.places) and (code := matchmaker.table_of(visitor.pk, was_waiting)):
            return redirect("rooms:room", code)
    if request.method == "POST" and not request.htmx and not notice:
        return redirect(way_back(request) if "from" in request.GET and seeker is None else request.path)
    context = rendering.standing(seeker) | {"notice": notice}
    if request.htmx and "bar" in request.GET:
        return render(request, "matchmaking/bar.html", context, status=status)
    context["queues"] = rows = rendering.queue_rows(seeker)
    context["alone"] = all(row["count"].waiting <= row["joined"] for row in rows)
    template = "matchmaking/seek.html" if request.htmx else "matchmaking/people.html"
    return render(request, template, context, status=status)


@never_cache
@require_safe
def counts(request: Request) -> HttpResponse:
    """Give an idle page its figures. However many ask, a worker counts once a second."""
    return JsonResponse({queue: str(count) for queue, count in _headcounts_at(int(time.time())).items()})


@lru_cache(maxsize=1)
def _headcounts_at(second: int) -> dict[str, rendering.Headcount]:
    return rendering.headcounts()


def _press(request: Request) -> None:
    seal = request.POST.get("position", "")
    match request.POST.get("do", "").split():
        case ["seek", queue] if queue in QUEUES:
            visitor = ensure_visitor(request)
            if not limits.allow(request, "own seeks", visitor.pk):
                raise Refused(Refusal.TOO_OFTEN, status=429)
            if not limits.allow(request, "seeks"):
                raise Refused(Refusal.BUSY_ADDRESS, status=429)
            matchmaker.seek(visitor, queue, limits.address_of(request), bool(request.htmx))
        case ["accept"]:
            if not matchmaker.accept(request.visitor.pk, seal, request.POST.get("cut", "")):
                raise Refused(Refusal.STALE)
        case ["cancel"]:
            matchmaker.cancel(request.visitor.pk, seal)
        case _:
            raise Refused(Refusal.MALFORMED, status=400)
