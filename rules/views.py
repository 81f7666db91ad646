"""The rules, the questions and the other pages of prose. None of them creates a session."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import Error
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_safe

from game.board.wording import table_name
from game.engine.faults import Malformed
from game.rooms.membership import open_rooms
from game.solo import store
from game.visitors.request import Request
from rules.documents import document, questions
from rules.games import FRIENDS_EMBLEM, PEOPLE_EMBLEM, PUZZLES_EMBLEM, TUTORIAL_EMBLEM, customs, games
from rules.offline import worker_config
from rules.search import MAX_QUERY_LENGTH, find_sections
from rules.seo import absolute_url, faq_json_ld, json_ld
from rules.this_game import board_url, rules_from_query, rules_in_force

View = Callable[..., HttpResponse]


def read_only(view: View) -> View:
    """Allow only GET and HEAD, and add an ETag so that an unchanged page is not sent again."""
    return require_safe(conditional_page(view))


@read_only
def article(request: Request, name: str) -> HttpResponse:
    playable = games() | customs()
    offered = [playable[game] for game in document(name).meta.get("play", "").split()]
    return _render_page(request, "rules/reference.html", name, parent="index", offered=offered)


@read_only
def index(request: Request) -> HttpResponse:
    listed = [game for game in games().values() if game.variant != "daily"]
    return _render_page(request, "rules/index.html", "index", games=listed, customs=list(customs().values()))


@read_only
def faq(request: Request) -> HttpResponse:
    return _render_page(request, "rules/reference.html", "faq", linked_data=faq_json_ld(questions().values()))


@read_only
def this_game(request: Request) -> HttpResponse:
    page = partial(_render_page, request, "rules/this_game.html", "this-game", parent="index")
    try:
        rules = rules_from_query(request.GET)
    except Malformed as fault:
        return page(error=_(fault.sentence) % fault.facts, status=400)
    text = rules_in_force(rules, against_durak=request.GET.get("against_durak") == "true")
    return page(table_name=table_name(rules), text=text, board_url=board_url(request))


@read_only
def search(request: Request) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    page = partial(_render_page, request, "rules/search.html", "search", parent="index", query=query)
    if len(query) > MAX_QUERY_LENGTH:
        return page(too_long=True, status=400)
    return page(results=find_sections(query))


@read_only
def offline(request: Request) -> HttpResponse:
    return _render_page(request, "rules/offline.html", "offline")


@read_only
def service_worker(request: Request) -> HttpResponse:
    context = {"config": json.dumps(worker_config())}
    response = render(
        request, "rules/service-worker.js", context, content_type="text/javascript; charset=utf-8"
    )
    patch_cache_control(response, no_cache=True)
    return response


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
        customs=list(customs().values()),
        begun=begun,
        rooms=rooms,
        friends_emblem=FRIENDS_EMBLEM,
        people_emblem=PEOPLE_EMBLEM,
        puzzles_emblem=PUZZLES_EMBLEM,
        tutorial_emblem=TUTORIAL_EMBLEM,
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
    request: Request, template: str, name: str, parent: str = "", status: int = 200, **context: Any
) -> HttpResponse:
    breadcrumbs = [(_("Durak online"), reverse("solo:podkidnoy"))]
    if parent:
        breadcrumbs.append((document(parent).meta["name"], reverse(f"rules:{parent}")))
    breadcrumbs.append((document(name).meta["name"], request.path))
    items = [
        {"@type": "ListItem", "position": number, "name": label, "item": absolute_url(request, url)}
        for number, (label, url) in enumerate(breadcrumbs, 1)
    ]
    context |= {
        "page": document(name),
        "max_query_length": MAX_QUERY_LENGTH,
        "breadcrumbs": breadcrumbs,
        "breadcrumbs_json_ld": json_ld("BreadcrumbList", itemListElement=items),
    }
    response = render(request, template, context, status=status)
    # The theme is the visitor's own, so only their browser may keep the page, and it asks each time.
    patch_cache_control(response, private=True, no_cache=True)
    return response
