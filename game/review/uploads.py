"""From a file or pasted text to the address of its review. Nothing is stored."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from game.board.wording import table_name
from game.engine.faults import Fault, Malformed
from game.engine.link import TooLarge, link_of
from game.engine.record import Record
from game.engine.record_file import RECORD_LIMIT, read_upload
from game.review.links import fault_sentence
from game.review.players import seating_for
from game.review.wording import outcome
from game.throttling import limits
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default

_FORM_OVERHEAD = 4096  # bytes


@csrf_exempt  # it changes nothing, and so can refuse a large body before reading it
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: Request) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    size = request.META.get("CONTENT_LENGTH", "")
    if size.isdecimal() and int(size) > RECORD_LIMIT + _FORM_OVERHEAD:
        return _refusal(request, TooLarge(Fault.TOO_LARGE, limit=RECORD_LIMIT // 1024))
    text, chosen = request.POST.get("text", ""), request.FILES.get("file")
    if not chosen and not text.strip():
        return _page(request, 400, problem=_("Choose a file, or paste a record."))
    if not limits.allow(request, "reviews"):
        problem = _("That is a lot of reviews at once. Try again in a minute.")
        return _page(request, 429, problem=problem, text=text)
    records, more = read_upload(chosen.read() if chosen else text.encode())
    first = records[0]
    if isinstance(first, Malformed) and not any(isinstance(record, Record) for record in records):
        return _refusal(request, first, text)
    if isinstance(first, Record) and len(records) == 1 and not more:
        return redirect("review:review", link_of(first))
    return _page(request, text=text, rows=[_row(request, record) for record in records], more=more)


def _row(request: Request, record: Record | Malformed) -> dict[str, Any]:
    if isinstance(record, Malformed):
        return {"problem": _problem(record)}
    link = link_of(record)
    names = seating_for(visitor_or_default(request), link, record).names
    return {"link": link, "name": table_name(record.rules), "outcome": outcome(record, names)}


def _problem(fault: Malformed) -> str:
    return _("The record cannot be read: %(cause)s.") % {"cause": fault_sentence(fault)}


def _refusal(request: Request, fault: Malformed, text: str = "") -> HttpResponse:
    return _page(request, 413 if isinstance(fault, TooLarge) else 400, problem=_problem(fault), text=text)


def _page(request: Request, status: int = 200, **context: object) -> HttpResponse:
    return render(request, "review/upload.html", context, status=status)
