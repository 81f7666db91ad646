"""A game's review. The page opens at once; its script then asks for positions and for the analysis."""

from dataclasses import replace

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.wording import house_rule_names, table_name
from game.engine.link import max_moves
from game.engine.record import Record, record_to_json
from game.engine.variants import variant_of
from game.review.accuracy import advance_accuracy, store_if_own
from game.review.analysis import advance, is_complete, load
from game.review.links import with_record
from game.review.players import Seating, seating_for
from game.review.position import is_playable, position_context
from game.review.query import Query
from game.review.report import opening_move, report_context
from game.review.wording import outcome, whose
from game.solo import practice
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default


@never_cache
@require_safe
@with_record
def review(request: Request, link: str, record: Record) -> HttpResponse:
    """Render the page. With `analyse` in the query it needs no script: it does a slice and reloads."""
    query, seating = _read(request, link, record)
    reloading, opening = "analyse" in request.GET, "at" not in request.GET
    moments, wait = advance(request, link, record, query.seat) if reloading else (load(link, query.seat), 0)
    query = replace(query, at=opening_move(record, moments)) if opening else query
    done, who = is_complete(moments, record), seating.names[query.seat]
    store_if_own(request.visitor, link, record, query.seat, moments)
    start_url = f"?analyse{query.options}" if opening else f"{query.href()}&analyse"
    context = {
        **position_context(record, query, moments, seating, request.visitor.display),
        **report_context(record, query, moments, seating),
        "link": link,
        "record": record,
        "seating": seating,
        "table_name": table_name(record.rules),
        "house_rules": house_rule_names(record.rules),
        "outcome": outcome(record, seating.names),
        "whose": who and whose(who),
        "start_url": not reloading and start_url,
        "opening": opening and not done,
        "wait": wait,
        # A usual game takes a seventh of the limit, so playing on from any shorter one is safe.
        "move_limit": 2 * len(record.moves) > max_moves(record.rules) and max_moves(record.rules),
    }
    response = render(request, "review/review.html", context)
    if reloading and not done:
        response.headers["Refresh"] = str(wait)
    return response


@never_cache
@require_safe
@with_record
def position(request: Request, link: str, record: Record) -> HttpResponse:
    query, seating = _read(request, link, record)
    context = position_context(record, query, load(link, query.seat), seating, request.visitor.display)
    return render(request, "review/position.html", context | {"link": link})


@never_cache
@require_safe
@with_record
def analysis(request: Request, link: str, record: Record) -> HttpResponse:
    """Analyse one more slice, and render the parts of the page that depend on it."""
    query, seating = _read(request, link, record)
    moments, wait = advance(request, link, record, query.seat)
    store_if_own(request.visitor, link, record, query.seat, moments)
    context = report_context(record, query, moments, seating)
    return render(request, "review/analysis.html", context | {"wait": wait})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@with_record
def accuracy(request: Request, link: str, record: Record) -> HttpResponse:
    """Analyse a slice for the script at a game's end, and at last send the line."""
    query, _seating = _read(request, link, record)
    line = advance_accuracy(request, link, record, query.seat)
    return JsonResponse({"line": line}) if isinstance(line, str) else line


@require_http_methods(["GET", "HEAD", "POST"])
@with_record
def replay(request: Request, link: str, record: Record) -> HttpResponse:
    """Play on from a move, or from the deal, in a game that counts for nothing."""
    query = Query.parse(request.POST, record)
    # A GET comes from an error page's "Try again".
    if request.method != "POST" or not is_playable(record, query):
        return redirect(reverse("review:review", args=[link]) + query.href())
    return practice.start(request, link, record, query.at, query.seat)


@require_safe
@with_record
def download(request: Request, link: str, record: Record) -> HttpResponse:
    disposition = f'attachment; filename="durak-{variant_of(record.rules)}.json"'
    return JsonResponse(record_to_json(record), headers={"Content-Disposition": disposition})


def _read(request: Request, link: str, record: Record) -> tuple[Query, Seating]:
    """Read the query and name the seats. If the database is down, `request.visitor` becomes a default."""
    seating = seating_for(visitor_or_default(request), link, record)
    return Query.parse(request.GET, record, seating.own), seating
