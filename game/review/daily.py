"""The accuracy of the daily deal. Its addresses name no game, because a link would give the deck away."""

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.coach.timeline import accuracy_in
from game.engine.record_cache import recall_link
from game.progress.models import Game
from game.review.accuracy import accuracy_sentence, advance_accuracy, store_if_own
from game.review.analysis import advance, is_complete
from game.solo.daily import wording
from game.solo.daily.results import results_of
from game.solo.solo_game import VISITOR
from game.visitors import clock
from game.visitors.request import Request


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def accuracy(request: Request) -> HttpResponse:
    """Analyse a slice for the script, and at the end send the line and the day's results."""
    game = _last_game(request)
    line = advance_accuracy(request, game.link, recall_link(game.link), VISITOR)
    if not isinstance(line, str):
        return line
    context = {"results": game.day and wording.summary(request, game.day)}
    results = render_to_string("solo/daily/results.jinja", context, using="jinja2")
    return JsonResponse({"line": line, "results": results})


@never_cache
@require_safe
def analysis(request: Request) -> HttpResponse:
    """Analyse a slice for a browser without scripts, and reload until all is done."""
    link = _last_game(request).link
    record = recall_link(link)
    moments, wait = advance(request, link, record, VISITOR)
    page, back = "review/daily_analysis.html", reverse("solo:daily")
    if not is_complete(moments, record):
        response = render(request, page, {"done": len(moments), "all": len(record.positions), "back": back})
        response.headers["Refresh"] = str(wait)
        return response
    store_if_own(request.visitor, link, record, VISITOR, moments)
    if accuracy_in(moments) is None:
        return render(request, page, {"why_none": accuracy_sentence(moments), "back": back})
    return redirect(f"{back}#results")


def _last_game(request: Request) -> Game:
    if result := results_of(request.visitor).filter(game__day__lte=clock.today()).first():
        return result.game
    raise Http404("No deal of the day has been finished.")
