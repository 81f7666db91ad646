"""Responses that differ with and without htmx, and the way back from a dialog."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse, translate_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, get_language_from_path, override
from django_htmx.http import HttpResponseClientRedirect

from game.throttling.admission import BOARDS
from game.visitors.request import Request


def render_dialog(
    request: Request, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render a dialog for htmx to open over the board or, without htmx, a whole page."""
    frame = "dialog.html" if request.htmx else "dialog_page.html"
    return render(request, template, {"frame": frame, **context}, status=status)


def render_board(
    request: Request, board: str, page: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Render the `board` template alone for a press sent by htmx, and otherwise inside `page`."""
    markup = render_to_string(board, context, request, using="jinja2")
    if request.method == "POST" and request.htmx:
        return HttpResponse(markup, status=status)
    return render(request, page, context | {"board": mark_safe(markup)}, status=status)


def redirect_page(request: Request, address: str) -> HttpResponse:
    """Redirect the whole page, also when htmx asked for a part of it."""
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


def way_back(request: HttpRequest) -> str:
    """Return where `from` in the query leads. It is a board's name, or an address on this site."""
    origin = request.GET.get("from", "")
    if origin.startswith("/") and origin.isprintable() and url_has_allowed_host_and_scheme(origin, None):
        language = get_language()
        with override(get_language_from_path(origin) or settings.LANGUAGE_CODE):  # to read the address
            return translate_url(origin, language)
    return reverse(f"solo:{origin}" if origin in BOARDS else "solo:podkidnoy")


def board_at(address: str) -> str:
    """Return the first part of an address after its language, such as "table" or "room"."""
    return address.removeprefix("/en/").strip("/").partition("/")[0]
