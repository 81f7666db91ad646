"""A game's review. The page opens at once; its script then asks for positions and for the analysis."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.scene import Player
from game.board.wording import RULE_NAMES, table_name
from game.coach.timeline import Moment
from game.engine.record import Record, record_to_json
from game.engine.variants import variant_of
from game.review import analyses, analysis_store
from game.review.accuracy import advance_accuracy, store_if_own
from game.review.linked import linked
from game.review.place import Place
from game.review.players import players_in
from game.review.report import report
from game.review.viewer import is_playable, viewer
from game.review.wording import whose
from game.solo import practice
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default


@never_cache
@require_safe
@linked
def review(request: Request, link: str, record: Record) -> HttpResponse:
    """With `analyse` in the query the page needs no script: it does a slice and reloads, until done."""
    place = Place.asked(request.GET, record)
    by_reloading = "analyse" in request.GET
    if by_reloading:
        moments, wait = analyses.advance(request, link, record, place.seat)
    else:
        moments, wait = analysis_store.load(link, place.seat), 0
    opening = "at" not in request.GET
    place = place.at_the_costliest(record, moments) if opening else place
    store_if_own(visitor_or_default(request), link, record, place.seat, moments)
    players = players_in(record, link, visitor_or_default(request))
    names = [player.name for player in players]
    context = _position(request, link, record, place, moments, players) | report(
        record, place, moments, players
    )
    context |= {
        "record": record,
        "table_name": table_name(record.rules),
        "house_rules": [
            name for rule, name in RULE_NAMES.items() if rule != "teams" and getattr(record.rules, rule)
        ],
        "whose": whose(place.seat, names),
        "start_url": not by_reloading
        and (f"?analyse{place.options}" if opening else f"{place.query()}&analyse"),
        "opening": opening and not context["done"],
        "seats": [
            (Place(seat=seat), name)
            for seat, name in enumerate(names if place.seat else [_("You"), *names[1:]])
        ],
        "wait": wait,
    }
    response = render(request, "review/review.html", context)
    if by_reloading and not context["done"]:
        response.headers["Refresh"] = str(wait)
    return response


@never_cache
@require_safe
@linked
def position(request: Request, link: str, record: Record) -> HttpResponse:
    place = Place.asked(request.GET, record)
    moments = analysis_store.load(link, place.seat)
    context = _position(
        request, link, record, place, moments, players_in(record, link, visitor_or_default(request))
    )
    return render(request, "review/position.html", context)


@never_cache
@require_safe
@linked
def analysis(request: Request, link: str, record: Record) -> HttpResponse:
    """One more slice of work, and the parts of the page that depend on it."""
    place = Place.asked(request.GET, record)
    moments, wait = analyses.advance(request, link, record, place.seat)
    store_if_own(visitor_or_default(request), link, record, place.seat, moments)
    context = report(record, place, moments, players_in(record, link, visitor_or_default(request)))
    return render(request, "review/analysis.html", context | {"wait": wait})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@linked
def accuracy(request: Request, link: str, record: Record) -> HttpResponse:
    """For the script at a game's end: do a slice of work, and at last send the line."""
    line = advance_accuracy(request, link, record, Place.asked(request.GET, record).seat)
    return JsonResponse({"line": line}) if isinstance(line, str) else line


@require_http_methods(["GET", "HEAD", "POST"])
@linked
def replay(request: Request, link: str, record: Record) -> HttpResponse:
    """Play on from a move, or from the deal, in a game that counts for nothing."""
    place = Place.asked(request.POST, record)
    # A GET comes from an error page's "Try again".
    if request.method != "POST" or not is_playable(record, place):
        return redirect(reverse("review:review", args=[link]) + place.query())
    return practice.start(request, record, place.at, place.seat)


@require_safe
@linked
def download(request: Request, link: str, record: Record) -> HttpResponse:
    disposition = f'attachment; filename="durak-{variant_of(record.rules)}.json"'
    return JsonResponse(record_to_json(record), headers={"Content-Disposition": disposition})


def _position(
    request: Request,
    link: str,
    record: Record,
    place: Place,
    moments: Sequence[Moment],
    players: Sequence[Player],
) -> dict[str, Any]:
    return viewer(record, place, moments, players, visitor_or_default(request).display) | {"link": link}
