"""A way on when a form's CSRF check fails."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from game.board.notices import Notice
from game.solo import store, views
from game.solo.responses import show_board


@never_cache
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """On the board: the game as it stands, with a fresh token."""
    match = request.resolver_match
    if match is None or match.func is not views.board:
        return render(request, "403_csrf.html", status=403)
    slot = match.kwargs["slot"]
    sitting = store.load_sitting(request.session, slot)
    if sitting:
        notice = Notice.OLD_PAGE
    else:
        notice = Notice.GONE if request.POST.get("position") else Notice.NO_COOKIES
    return show_board(request, slot, sitting, notice, status=403)
