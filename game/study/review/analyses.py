"""A review's analysis: worked out a slice at a time, so that no request thinks for long, and cached."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.core.cache import caches
from django.http import HttpRequest

from game.coach.timeline import Moment, moments_after
from game.engine.record import Record
from game.visitor import queues

SLICE = 4  # decisions
MOST_MOMENTS = 40  # in a slice, for a stretch without decisions


def cached(link: str, seat: int) -> list[Moment]:
    """As many of the game's moments as have been worked out."""
    moments: list[Moment] = caches["reviews"].get(_key(link, seat), [])
    return moments


def extended(request: HttpRequest, link: str, record: Record, seat: int) -> list[Moment]:
    """The same, after one more slice of work. Raises limits.Busy."""
    with queues.ANALYSIS.turn(request):
        moments, decisions = cached(link, seat), 0
        for count, moment in enumerate(moments_after(tuple(moments), record, seat), start=1):
            moments.append(moment)
            decisions += moment.decision is not None
            if decisions == SLICE or count == MOST_MOMENTS:
                break
        caches["reviews"].set(_key(link, seat), moments)
    return moments


def _key(link: str, seat: int) -> str:
    return sha256(f"{_judge()} {link} {seat}".encode()).hexdigest()


@cache
def _judge() -> str:
    """Other code or other weights may judge otherwise, and could not be sure to read an old entry."""
    game = Path(__file__).parents[2]
    files = sorted(file for part in ("engine", "ai", "coach") for file in (game / part).glob("*.*"))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
