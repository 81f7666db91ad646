"""A room's address: GET shows it to its reader, POST presses one control."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from game.board.notices import Refused
from game.rooms import acts, store
from game.rooms.responses import edition, show
from game.rooms.state.events import Leave, Visit
from game.rooms.state.refusals import Refusal
from game.visitors.request import Request

RoomView = Callable[[Request, str], HttpResponse]


def of_a_room(view: RoomView) -> RoomView:
    """Say so if the room is gone."""

    @never_cache
    @wraps(view)
    def opened(request: Request, code: str) -> HttpResponse:
        try:
            return view(request, code)
        except store.NoSuchRoom:
            if request.method == "POST" and request.htmx:
                return HttpResponseClientRedirect(request.path)
            return render(request, "rooms/gone.html", status=404)

    return opened


@of_a_room
@require_http_methods(["GET", "HEAD", "POST"])
def room(request: Request, code: str) -> HttpResponse:
    token = request.visitor.pk
    if request.method != "POST":
        return _look(request, code, token)

    try:
        posted = acts.posted(request, code, token)
        token = posted[0].token
        opened = store.update(code, posted, request)
        refused = opened.refused
    except Refused as refusal:
        posted, opened, refused = [], store.update(code, [Visit(token, None, False)], request), refusal

    if any(isinstance(act, Leave) for act in posted):
        address = reverse("rooms:friends")
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    notice, status = (refused.notice, refused.status) if refused else (None, 200)
    if request.htmx or status != 200:
        return show(request, opened, token, notice, status)
    return redirect(f"{request.path}?notice={notice.name.lower()}" if notice else request.path)


def _look(request: Request, code: str, token: str) -> HttpResponse:
    """A script asks with `have`, the edition that it shows; a page without one reloads with `auto`."""
    scripted = True if request.htmx else False if "auto" in request.GET else None
    opened = store.update(code, [Visit(token, scripted, deliberate=scripted is None)], request)
    if request.GET.get("have") == edition(opened, token):
        return HttpResponse(status=204)
    return show(request, opened, token, Refusal.named(request.GET.get("notice", "")))
