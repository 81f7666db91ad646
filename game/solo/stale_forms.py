"""A way on when a form's CSRF check fails."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from game.board.notices import Notice
from game.solo import store
from game.solo.responses import show_board
from game.visitors.pages import BOARDS, TABLE


@never_cache
def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """On the board: the game as it stands, with a fresh token."""
    match = request.resolver_match
    slot = match.url_name if match and match.app_name == "solo" else None
    if slot not in BOARDS or (slot == TABLE and "position" not in request.POST):
        return render(request, "403_csrf.html", status=403)
    sitting = store.load_sitting(request.session, slot)
    if sitting:
        notice = Notice.OLD_PAGE
    else:
        notice = Notice.GONE if request.POST.get("position") else Notice.NO_COOKIES
    return show_board(request, slot, sitting, notice, status=403)
