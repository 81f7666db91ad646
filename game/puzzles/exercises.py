"""The flow that puzzles and mistakes share: resume an attempt, apply a press, and show the board."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, ClassVar, Self

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from markupsafe import Markup

from game.board.lessons import lesson_text
from game.board.markup import chip
from game.board.move_input import NotAllowed, Press, parse_press
from game.board.notices import Notice
from game.board.outcomes import outcomes_for
from game.board.wording import move_label
from game.coach.kinds import Lesson
from game.engine.bout import Table
from game.engine.moves import Move
from game.throttling import limits
from game.visitors.pages import render_board
from game.visitors.request import Request


class TooManyHints(Exception):
    """The visitor is past the rate limit for hints."""


class Attempt(ABC):
    """How far an exercise has got. It travels in the board's form and in the address, and is never stored."""

    template: ClassVar[str]  # names the board's `.jinja` file and the page's `.html`

    @property
    @abstractmethod
    def fields(self) -> dict[str, str]:
        """What `resumed` needs to return to this moment."""

    @abstractmethod
    def resumed(self, form: Mapping[str, str]) -> Self:
        """Return the attempt that the fields describe. Raises ValueError unless play could reach it."""

    @abstractmethod
    def advanced(self, request: Request, press: Press | None) -> Self:
        """Apply the press, if any, and store its result. Raises NotAllowed or TooManyHints."""

    @abstractmethod
    def context(self, request: Request) -> dict[str, Any]:
        """Build the templates' context, with `board`, `remark` and `standing`."""


def respond(request: Request, attempt: Attempt) -> HttpResponse:
    """Answer a request to an exercise, given its fresh attempt."""
    try:
        attempt = attempt.resumed((request.POST or request.GET).dict())
        press = parse_press(request.POST.get("do", "")) if request.method == "POST" else None
    except ValueError:
        return _render(request, attempt, Notice.MALFORMED)
    try:
        attempt = attempt.advanced(request, press)
    except NotAllowed:
        return _render(request, attempt, Notice.ILLEGAL)
    except TooManyHints:
        return _render(request, attempt, Notice.TOO_MANY_HINTS, status=429)
    return redirect(_address(request, attempt)) if press and not request.htmx else _render(request, attempt)


def count_hint(request: Request) -> None:
    if not limits.allow(request, "hints"):
        raise TooManyHints


def idea_hint(idea: Lesson | None) -> str:
    return (
        lesson_text(idea).idea
        if idea
        else _("The move of habit will not do here: look at each of the others.")
    )


def card_hint(move: Move, table: Table) -> str:
    return Markup(_("The right move: %(move)s")) % {"move": move_label(move, table, chip)}


def _address(request: Request, attempt: Attempt) -> str:
    return f"{request.path}?{urlencode(attempt.fields)}".removesuffix("?")


def _render(
    request: Request, attempt: Attempt, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    context = {"attempt": attempt, "address": _address(request, attempt), "notice": notice}
    board, page = f"puzzles/{attempt.template}.jinja", f"puzzles/{attempt.template}.html"
    own = attempt.context(request)
    return render_board(
        request, board, page, context | own | {"outcomes": outcomes_for(own["board"])}, status
    )
