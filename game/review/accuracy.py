"""A game's accuracy: the line at a game's end, and storing the figure for whoever played the seat."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from django.db import Error
from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext, ngettext

from game.coach.timeline import Moment, accuracy_in, decisions_in
from game.engine.record import Record
from game.progress import mistakes
from game.progress.models import Player
from game.review import analysis
from game.throttling import queues
from game.visitors.models import Visitor, VisitorErased
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default


def advance_accuracy(request: Request, link: str, record: Record, seat: int) -> HttpResponse | str:
    """Do one slice of work. Return the finished line, or else the answer that tells the script to ask again.

    With `idle` in the query nobody is waiting for the figure, so a worker that has other thinking does none.
    """
    moments, wait = analysis.load(link, seat), 0
    if not analysis.is_complete(moments, record):
        if "idle" in request.GET and (len(queues.ANALYSIS) or len(queues.MASTER_MOVES)):
            return JsonResponse({"busy": True})
        moments, wait = analysis.advance(request, link, record, seat)
    if not analysis.is_complete(moments, record):
        return JsonResponse({"wait": wait})
    store_if_own(visitor_or_default(request), link, record, seat, moments)
    return accuracy_sentence(moments)


def accuracy_sentence(moments: Sequence[Moment], own: bool = True) -> str:
    percent = accuracy_in(moments)
    if percent is None and own:
        return gettext("No move of yours could change anything in this game.")
    if percent is None:
        return gettext("No move of this player’s could change anything in this game.")
    count = sum(decision.grave for _, decision in decisions_in(moments))
    slips = ngettext("%(count)s mistake", "%(count)s mistakes", count) % {"count": count}
    return gettext("Accuracy: %(percent)s%%, %(mistakes)s.") % {
        "percent": percent,
        "mistakes": slips if count else gettext("no mistakes"),
    }


def store_if_own(visitor: Visitor, link: str, record: Record, seat: int, moments: Sequence[Moment]) -> None:
    """Store the accuracy and the mistakes of a seat that the visitor played, if its analysis is whole."""
    if not analysis.is_complete(moments, record):
        return
    unanalysed = Player.objects.history_of(visitor).filter(game__link=link, seat=seat, mistakes__isnull=True)
    with suppress(Error, VisitorErased):  # the review opens even if nothing can be stored
        if player := unanalysed.first():
            kinds = Counter(str(one.why.kind) for _, one in decisions_in(moments) if one.grave and one.why)
            with visitor.locked():
                if unanalysed.update(accuracy=accuracy_in(moments), mistakes=kinds):
                    mistakes.collect(visitor, record, moments, player.game.day)
