"""Views whose address carries a game."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from game.engine.faults import Malformed
from game.engine.link import TooLarge
from game.engine.record import BadMove, Record
from game.engine.record_cache import recall_link
from game.visitors.request import Request


def with_record(view: Callable[[Request, str, Record], HttpResponse]) -> Callable[..., HttpResponse]:
    """Pass the link's record to the view, or render a page that says what is wrong with the link."""

    @wraps(view)
    def wrapper(request: Request, link: str) -> HttpResponse:
        try:
            record = recall_link(link)
        except Malformed as fault:
            status = 413 if isinstance(fault, TooLarge) else 400
            return render(request, "review/bad_link.html", {"cause": fault_sentence(fault)}, status=status)
        return view(request, link, record)

    return wrapper


def fault_sentence(fault: Malformed) -> str:
    """Say what is wrong with a record, and at which move, counted from one."""
    facts = {name: gettext(str(fact)) if name == "reason" else fact for name, fact in fault.facts.items()}
    cause = gettext(fault.sentence) % facts
    if isinstance(fault, BadMove):
        return gettext("move %(number)s: %(cause)s") % {"number": fault.index + 1, "cause": cause}
    return cause
