"""A game's accuracy: the line that gives it at a game's end, and a visitor's last figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext, ngettext

from game.board.lessons import taught
from game.coach.kinds import LESSON_OF, Kind
from game.coach.timeline import Moment, accuracy_in, decisions_in
from game.engine.link import record_of
from game.engine.record import Record
from game.progress import mistakes
from game.progress.tallies import RECENT_GAMES
from game.review import analyses, analysis_store
from game.throttling.idleness import is_idle
from game.visitors import sessions

KEY, VERSION = "accuracy", 1


class Accuracy(NamedTuple):
    percent: int
    mistakes: dict[str, int]  # mistakes and blunders, by the kind of their reason


def accuracy_of(links: Iterable[str], visitor: SessionBase | None = None) -> dict[str, Accuracy]:
    """Seat 0's accuracy in those games that have been analysed and gave it a choice. It does no thinking.

    An analysis lasts a week at most. The visitor's session has the figures of their own last games for good.
    """
    kept, found = _kept(visitor) if visitor is not None else {}, {}
    for link in links:
        accuracy = kept.get(_name(link, 0))
        if not accuracy and (moments := analysis_store.load(link, 0)):
            accuracy = _accuracy(moments) if analyses.is_complete(moments, record_of(link)) else None
        if accuracy:
            found[link] = accuracy
    return found


def lesson_of(kind: str) -> tuple[str, str]:
    """The title and the address of the lesson for a key of `Accuracy.mistakes`. Kinds can share a lesson."""
    lesson = taught(LESSON_OF[Kind(kind)])
    return lesson.title, lesson.url


def accuracy_answer(request: HttpRequest, link: str, record: Record, seat: int, own: bool) -> JsonResponse:
    """One slice of work, unless `idle` is in the query and the worker is busy.

    With `own`, the figure and the mistakes are kept for the visitor, and the view must be `sessions.retrying`.
    """
    moments, wait = analysis_store.load(link, seat), 0
    if not analyses.is_complete(moments, record):
        if "idle" in request.GET and not is_idle():
            return JsonResponse({"busy": True})
        moments, wait = analyses.advance(request, link, record, seat)
    if not analyses.is_complete(moments, record):
        return JsonResponse({"wait": wait})
    if own:
        keep(request.session, link, record, seat, moments)
    return JsonResponse({"line": accuracy_sentence(moments)})


def accuracy_sentence(moments: Sequence[Moment]) -> str:
    percent = accuracy_in(moments)
    if percent is None:
        return gettext("No move of yours could change anything in this game.")
    count = sum(decision.grave for _, decision in decisions_in(moments))
    slips = ngettext("%(count)s mistake", "%(count)s mistakes", count) % {"count": count}
    return gettext("Accuracy: %(percent)s%%, %(mistakes)s.") % {
        "percent": percent,
        "mistakes": slips if count else gettext("no mistakes"),
    }


def keep(visitor: SessionBase, link: str, record: Record, seat: int, moments: Sequence[Moment]) -> None:
    """File a whole analysis of the visitor's own game, once. It begins no session."""
    kept, name, accuracy = _kept(visitor), _name(link, seat), _accuracy(moments)
    if visitor.keys() and accuracy and name not in kept:
        mistakes.collect(visitor, record, moments)
        games = [[name, *figures] for name, figures in (kept | {name: accuracy}).items()]
        sessions.save(visitor, KEY, {"version": VERSION, "games": games[-RECENT_GAMES:]}, _from_json)


def _accuracy(moments: Sequence[Moment]) -> Accuracy | None:
    percent = accuracy_in(moments)
    kinds = Counter(str(one.why.kind) for _, one in decisions_in(moments) if one.grave and one.why)
    return None if percent is None else Accuracy(percent, dict(kinds))


def _name(link: str, seat: int) -> str:
    """Short, because every move loads the session."""
    return sha256(f"{link} {seat}".encode()).hexdigest()[:8]


def _kept(visitor: SessionBase) -> dict[str, Accuracy]:
    return sessions.load(visitor, KEY, _from_json) or {}


def _from_json(data: dict[str, Any]) -> dict[str, Accuracy]:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    return {
        name: Accuracy(int(percent), {kind: int(count) for kind, count in kinds.items() if kind in LESSON_OF})
        for name, percent, kinds in data["games"]
    }
