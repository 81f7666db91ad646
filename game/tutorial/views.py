"""A lesson's address: GET shows a step, and POST presses one control."""

from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.ai import Level
from game.board.move_input import Action, NotAllowed, parse_press
from game.board.notices import Notice
from game.board.scene import State
from game.solo.computer import caught_up
from game.solo.modes import MODES
from game.solo.store import Conflict, Slot, games_in_progress
from game.tutorial.attempts import Attempt
from game.tutorial.lessons import FIRST_GAME, LESSONS, Lesson
from game.tutorial.models import Bookmark
from game.visitors.pages import redirect_page, render_board
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor

HOME = MODES["podkidnoy"]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def learn(request: Request, lesson: Lesson) -> HttpResponse:
    form = (request.POST or request.GET).dict()
    try:
        attempt = Attempt.parse(lesson, form) if "step" in form else _bookmarked(request, lesson)
    except ValueError:
        return _render(request, _bookmarked(request, lesson), Notice.MALFORMED)
    if request.method != "POST":
        return _render(request, attempt)
    try:
        press = parse_press(form.get("do", ""))
    except ValueError:
        return _render(request, attempt, Notice.MALFORMED)
    if press.action is Action.AGAIN and lesson is FIRST_GAME and attempt.state is State.OVER:
        _deal_against_novice(request)
        return redirect_page(request, reverse(f"solo:{HOME.name}"))
    try:
        after = attempt.pressed(press, request.visitor.confirm)
    except NotAllowed:
        return _render(request, attempt, Notice.ILLEGAL)
    if after.at != attempt.at:
        _bookmark(request, after)
    return _render(request, after) if request.htmx else redirect(_address(request, after))


def _bookmarked(request: Request, lesson: Lesson) -> Attempt:
    # A later release may have a shorter lesson.
    found = Bookmark.objects.filter(
        visitor=request.visitor.pk, lesson=lesson.name, step__lt=len(lesson.steps)
    )
    return Attempt(lesson, found.values_list("step", flat=True).first() or 0)


def _bookmark(request: Request, attempt: Attempt) -> None:
    visitor = ensure_visitor(request)
    changes = {"step": attempt.at} | ({"finished": True} if attempt.state is State.OVER else {})
    with visitor.locked():
        visitor.bookmarks.update_or_create(lesson=attempt.lesson.name, defaults=changes)


def _deal_against_novice(request: Request) -> None:
    """Leave a game in progress as it is. Cards already dealt stay, or this would be a free redeal."""
    visitor = ensure_visitor(request)
    if HOME.name in games_in_progress(visitor):
        return
    visitor.update(level=Level.NOVICE.value)
    slot = Slot(visitor, HOME)
    game = slot.game or HOME.deal(visitor)
    assert game
    if game.state is State.OVER:
        game = HOME.next_game(visitor, game, cut="", stronger=False)
    with suppress(Conflict):  # another tab was quicker
        slot.save(caught_up(request, game))


def _address(request: Request, attempt: Attempt) -> str:
    return f"{request.path}?{urlencode(attempt.fields)}"


def _render(request: Request, attempt: Attempt, notice: Notice | None = None) -> HttpResponse:
    context = {
        "attempt": attempt,
        "lesson": attempt.lesson,
        "lessons": LESSONS,
        "board": attempt.board(request.visitor.display),
        "address": _address(request, attempt),
        "notice": notice,
        "game_awaits": attempt.state is State.OVER and HOME.name in games_in_progress(request.visitor),
    }
    return render_board(request, "tutorial/board.jinja", "tutorial/page.html", context)
