"""The rules, the questions and the other pages of prose. None of them creates a session."""

from collections.abc import Callable
from typing import Any

from django.db import Error
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_safe

from game.rooms.membership import open_rooms
from game.solo import store
from game.visitors.request import Request
from rules.documents import document, questions
from rules.games import FRIENDS_EMBLEM, PUZZLES_EMBLEM, games
from rules.seo import absolute_url, faq_json_ld, json_ld

View = Callable[..., HttpResponse]


def read_only(view: View) -> View:
    """Allow only GET and HEAD, and add an ETag so that an unchanged page is not sent again."""
    return require_safe(conditional_page(view))


@read_only
def article(request: Request, name: str) -> HttpResponse:
    game = games().get(document(name).meta.get("play", ""))
    return _render_page(request, "rules/page.html", name, parent="index", game=game)


@read_only
def index(request: Request) -> HttpResponse:
    listed = [game for game in games().values() if game.variant != "daily"]
    return _render_page(request, "rules/index.html", "index", games=listed)


@read_only
def faq(request: Request) -> HttpResponse:
    return _render_page(request, "rules/page.html", "faq", linked_data=faq_json_ld(questions().values()))


@read_only
def all_games(request: Request) -> HttpResponse:
    try:
        begun, rooms = store.games_in_progress(request.visitor), open_rooms(request.visitor)
    except Error:  # the list is of use even while the database is down
        begun, rooms = set(), []
    return _render_page(
        request,
        "rules/games.html",
        "games",
        games=games().values(),
        begun=begun,
        rooms=rooms,
        friends_emblem=FRIENDS_EMBLEM,
        puzzles_emblem=PUZZLES_EMBLEM,
    )


@require_safe
def privacy(request: Request) -> HttpResponse:
    # The URL stays in the history, so say "erased" only while nothing new is stored.
    erased = request.GET.get("erased") == "1" and not request.visitor.is_stored
    confirming = "confirm" in request.GET
    response = _render_page(request, "rules/privacy.html", "privacy", erased=erased, confirming=confirming)
    if erased:
        patch_cache_control(response, no_store=True)
    return response


@read_only
def robots(request: Request) -> HttpResponse:
    context = {"sitemap": absolute_url(request, reverse("sitemap"))}
    return render(request, "rules/robots.txt", context, content_type="text/plain; charset=utf-8")


def _render_page(
    request: Request, template: str, name: str, parent: str = "", **context: Any
) -> HttpResponse:
    breadcrumbs = [(_("Durak online"), reverse("solo:podkidnoy"))]
    breadcrumbs += [
        (document(page).meta["name"], reverse(f"rules:{page}")) for page in (parent, name) if page
    ]
    items = [
        {"@type": "ListItem", "position": number, "name": label, "item": absolute_url(request, url)}
        for number, (label, url) in enumerate(breadcrumbs, 1)
    ]
    context |= {
        "page": document(name),
        "breadcrumbs": breadcrumbs,
        "breadcrumbs_json_ld": json_ld("BreadcrumbList", itemListElement=items),
    }
    response = render(request, template, context)
    # The theme is the visitor's own, so only their browser may keep the page, and it asks each time.
    patch_cache_control(response, private=True, no_cache=True)
    return response
