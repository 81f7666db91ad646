"""The statistics page, and resetting a part of it."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.progress import people_rating, summaries
from game.progress.models import Player
from game.visitors.request import Request

GAMES_ON_A_PAGE = 20


@never_cache
@require_safe
def stats(request: Request) -> HttpResponse:
    visitor = request.visitor
    page = Paginator(Player.objects.history_of(visitor), GAMES_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "rating": summaries.rating_summary(visitor),
        "people_rating": people_rating.standing_of(visitor.pk),
        "accuracy": summaries.accuracy_summary(visitor),
        "sections": summaries.sections(visitor),
        "page": page,
        "games": summaries.game_rows(list(page)),
    }
    figures = render_to_string("progress/figures.jinja", context, using="jinja2")
    return render(request, "progress/stats.html", {"figures": mark_safe(figures)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: Request, kind: str) -> HttpResponse:
    """Ask, and on a POST delete the tallies of one kind of game."""
    if kind not in summaries.KIND_NAMES:
        raise Http404("No such kind of game.")
    if request.method != "POST":
        return render(request, "progress/reset.html", {"name": summaries.KIND_NAMES[kind]})
    request.visitor.tallies.filter(kind=kind).delete()
    return redirect("progress:stats")
