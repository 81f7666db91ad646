"""`/daily/`, and the accuracy of its game, which is worked out without giving the browser the game's link."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.board.move_input import Action
from game.board.notices import Notice
from game.engine.link import record_of
from game.models import DailyResult
from game.review import analyses, analysis_store
from game.review.accuracy import accuracy_answer, accuracy_of, accuracy_sentence, keep
from game.solo import store, views
from game.solo.computer import caught_up
from game.solo.daily import wording
from game.solo.daily.deal import sitting_of
from game.solo.daily.results import results_of
from game.solo.responses import answer
from game.visitors import sessions
from game.visitors.days import has_turned, today
from game.visitors.pages import DAILY


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sessions.retrying
def board(request: HttpRequest) -> HttpResponse:
    sitting = store.load_sitting(request.session, DAILY)
    if sitting or request.method != "POST":
        return views.play(request, DAILY, sitting)
    asked = request.POST.get("do") == Action.DEAL
    if not asked and not request.session.keys():
        return answer(request, DAILY, None, Notice.GONE)
    sessions.begin(request)
    # A tab opened at the same moment may have dealt already.
    sitting = store.load_sitting(request.session, DAILY)
    if sitting is None:
        _learn_from_the_last(request)
        sitting = caught_up(request, sitting_of(today()))
        store.start_sitting(request.session, DAILY, sitting)
    return answer(request, DAILY, sitting, None if asked else Notice.NEW_DAY)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def accuracy(request: HttpRequest) -> HttpResponse:
    """For the script: a slice of work, and at the end the day's results as they then stand."""
    result = _last_result(request)
    progress = accuracy_answer(request, result.link, record_of(result.link), seat=0, own=False)
    if not _note_accuracy(result):
        return progress
    context = {"results": wording.summary(request, result.day)}
    return JsonResponse(
        {
            "line": accuracy_sentence(analysis_store.load(result.link, 0)),
            "results": render_to_string("solo/daily/results.jinja", context, using="jinja2"),
        }
    )


@never_cache
@require_safe
def analysis(request: HttpRequest) -> HttpResponse:
    """Without a script: a page that does a slice and reloads, until done."""
    result = _last_result(request)
    record = record_of(result.link)
    moments, wait = analyses.advance(request, result.link, record, seat=0)
    page, back = "solo/daily/analysis.html", reverse(f"solo:{DAILY}")
    if not analyses.is_complete(moments, record):
        response = render(request, page, {"done": len(moments), "all": len(record.positions), "back": back})
        response.headers["Refresh"] = str(wait)
        return response
    if _note_accuracy(result):
        return redirect(f"{back}#results")
    return render(request, page, {"why_none": accuracy_sentence(moments), "back": back})


def _last_result(request: HttpRequest) -> DailyResult:
    if result := results_of(request.session).first():
        return result
    raise Http404("No deal of the day has been finished.")


def _note_accuracy(result: DailyResult) -> bool:
    found = accuracy_of([result.link]).get(result.link)
    if found:
        DailyResult.objects.filter(pk=result.pk).update(accuracy=found.percent)
    return bool(found)


def _learn_from_the_last(request: HttpRequest) -> None:
    """A mistake is kept with its deck, so those of a daily game wait until its day has turned."""
    last = results_of(request.session).exclude(accuracy=None).first()
    if last and has_turned(last.day):
        record, moments = record_of(last.link), analysis_store.load(last.link, 0)
        if analyses.is_complete(moments, record):
            keep(request.session, last.link, record, 0, moments)
