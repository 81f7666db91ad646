"""A review's analysis, worked out a slice at a time so that no request thinks for long."""

from collections.abc import Sequence
from typing import NamedTuple

from game.coach.timeline import Moment, moments_after
from game.engine.record import Record
from game.review import analysis_store
from game.throttling import limits, queues
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default

SLICE = 4  # decisions
MOST_MOMENTS = 40  # in a slice, for a stretch without decisions
_WAIT_FOR_QUEUE, _WAIT_FOR_RATE_LIMIT = 1, 10  # seconds


class Progress(NamedTuple):
    moments: list[Moment]
    wait: int = 0  # seconds before asking again, if others were ahead


def is_complete(moments: Sequence[Moment], record: Record) -> bool:
    return len(moments) == len(record.positions)


def advance(request: Request, link: str, record: Record, seat: int) -> Progress:
    """The analysis after one more slice of work, or as it stands if the reader has to wait."""
    moments = analysis_store.load(link, seat)
    if is_complete(moments, record):
        return Progress(moments)
    if not limits.allow(request, "reviews"):
        return Progress(moments, _WAIT_FOR_RATE_LIMIT)
    try:
        with queues.ANALYSIS.turn(request):
            moments = analysis_store.load(link, seat)  # another reader may have gone on meanwhile
            if more := _next_slice(moments, record, seat):
                moments += more
                analysis_store.save(visitor_or_default(request), link, seat, moments)
    except limits.Busy:
        return Progress(moments, _WAIT_FOR_QUEUE)
    return Progress(moments)


def _next_slice(done: list[Moment], record: Record, seat: int) -> list[Moment]:
    moments, decisions = [], 0
    for moment in moments_after(done, record, seat):
        moments.append(moment)
        decisions += moment.decision is not None
        if decisions == SLICE or len(moments) == MOST_MOMENTS:
            break
    return moments
