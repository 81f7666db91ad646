"""How a page reaches its visitor: over the table or by itself, and with a way back to where they were."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse, translate_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, get_language_from_path, override

from game.engine.variants import VARIANTS

TABLE, PRACTICE, DAILY = "table", "practice", "daily"
BOARDS = (*VARIANTS, TABLE, DAILY, PRACTICE)  # the names of their routes


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def sheet(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """htmx opens it over the table; without htmx it is a page."""
    frame = "sheet.html" if is_htmx(request) else "sheet_page.html"
    return render(request, template, {"frame": frame, **context}, status=status)


def way_back(request: HttpRequest) -> str:
    """Where `from` in the query leads: it is a board's name, or an address on this site."""
    origin = request.GET.get("from", "")
    if origin.startswith("/") and origin.isprintable() and url_has_allowed_host_and_scheme(origin, None):
        language = get_language()
        with override(get_language_from_path(origin) or settings.LANGUAGE_CODE):  # to read the address
            return translate_url(origin, language)
    return reverse(f"solo:{origin}" if origin in BOARDS else "solo:podkidnoy")


def board_or_page(
    request: HttpRequest, board: str, page: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """A press sent by htmx gets the first template; anything else gets it inside the second, as `board`."""
    markup = render_to_string(board, context, request, using="jinja2")
    if request.method == "POST" and is_htmx(request):
        return HttpResponse(markup, status=status)
    return render(request, page, context | {"board": mark_safe(markup)}, status=status)
