"""A review's analysis. It is worked out a slice at a time, so that no request thinks for long, and cached."""

import json
import logging
import zlib
from collections.abc import Sequence
from datetime import timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.core.cache import cache as memory
from django.db import Error, IntegrityError
from django.utils import timezone

from game.coach.decisions import Decision, MainLine, Verdict
from game.coach.kinds import why_from_json, why_to_json
from game.coach.timeline import Moment, moments_after
from game.engine.moves import parse_move
from game.engine.record import Record
from game.review.models import Analysis
from game.throttling import limits, queues
from game.visitors.models import Visitor
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default

logger = logging.getLogger(__name__)

SLICE = 4  # decisions
MOST_MOMENTS = 40  # in a slice, for a stretch without decisions
MOST_KEPT = 2000
KEPT_FOR = timedelta(days=7)
KEPT_WITHOUT_VISITOR = timedelta(hours=1)  # nobody could erase it
_WAIT_FOR_QUEUE, _WAIT_FOR_RATE_LIMIT = 1, 10  # seconds


def is_complete(moments: Sequence[Moment], record: Record) -> bool:
    return len(moments) == len(record.positions)


def advance(request: Request, link: str, record: Record, seat: int) -> tuple[list[Moment], int]:
    """Analyse one more slice. Return the moments so far, and the seconds to wait if the server was busy."""
    moments = load(link, seat)
    if is_complete(moments, record):
        return moments, 0
    if not limits.allow(request, "reviews"):
        return moments, _WAIT_FOR_RATE_LIMIT
    try:
        with queues.ANALYSIS.turn(request):
            moments = load(link, seat)  # another reader may have gone on meanwhile
            if more := _next_slice(moments, record, seat):
                moments += more
                save(visitor_or_default(request), link, seat, moments)
    except limits.Busy:
        return moments, _WAIT_FOR_QUEUE
    return moments, 0


def _next_slice(done: list[Moment], record: Record, seat: int) -> list[Moment]:
    moments, decisions = [], 0
    for moment in moments_after(done, record, seat):
        moments.append(moment)
        decisions += moment.decision is not None
        if decisions == SLICE or len(moments) == MOST_MOMENTS:
            break
    return moments


def load(link: str, seat: int) -> list[Moment]:
    """Return the moments that have been worked out, for any reader. A damaged analysis is dropped."""
    key = _key(link, seat)
    try:
        stored = _read(key)
    except Error:
        stored = []
    return max(stored, memory.get(key, []), key=len)


def save(visitor: Visitor, link: str, seat: int, moments: list[Moment]) -> None:
    """Store the moments. They are deleted with the visitor who asked, if there is one."""
    key = _key(link, seat)
    try:
        _write(key, visitor.pk if visitor.is_stored else None, moments)
    except IntegrityError:
        pass  # the visitor has just been erased
    except Error:
        logger.warning("An analysis cannot be stored, so it stays in memory for five minutes.", exc_info=True)
        memory.set(key, moments, timeout=5 * 60)


def _read(key: str) -> list[Moment]:
    row = Analysis.objects.filter(key=key, expires_at__gt=timezone.now()).order_by("-length").first()
    if row is None:
        return []
    try:
        rows = json.loads(zlib.decompress(row.moments))
        return [Moment(chances, proven, data and _decision_from_json(data)) for chances, proven, data in rows]
    except (zlib.error, ValueError, TypeError, LookupError):
        row.delete()
        return []


def _write(key: str, owner: str | None, moments: list[Moment]) -> None:
    rows = [(chances, proven, one and _decision_to_json(one)) for chances, proven, one in moments]
    fields = {
        "moments": zlib.compress(json.dumps(rows).encode()),
        "length": len(moments),
        "expires_at": timezone.now() + (KEPT_FOR if owner else KEPT_WITHOUT_VISITOR),
    }
    if not Analysis.objects.filter(key=key, visitor=owner).update(**fields):
        newest = Analysis.objects.create(key=key, visitor_id=owner, **fields)
        Analysis.objects.filter(pk__lte=newest.pk - MOST_KEPT).delete()


def _decision_to_json(decision: Decision) -> dict[str, Any]:
    return {
        "played": str(decision.played),
        "best": str(decision.best),
        "scores": {str(move): score for move, score in decision.scores.items()},
        "exact": decision.exact,
        "verdict": decision.verdict,
        "equals": list(map(str, decision.equals)),
        "rival": decision.rival and str(decision.rival),
        "why": decision.why and why_to_json(decision.why),
        "lines": [(list(map(str, line.moves)), line.proven) for line in decision.lines.values()],
    }


def _decision_from_json(data: dict[str, Any]) -> Decision:
    lines = [MainLine(tuple(map(parse_move, moves)), proven) for moves, proven in data["lines"]]
    return Decision(
        played=parse_move(data["played"]),
        best=parse_move(data["best"]),
        scores={parse_move(move): score for move, score in data["scores"].items()},
        exact=data["exact"],
        verdict=Verdict(data["verdict"]),
        equals=tuple(map(parse_move, data["equals"])),
        rival=data["rival"] and parse_move(data["rival"]),
        why=why_from_json(data["why"]),
        lines={line.moves[0]: line for line in lines},
    )


def _key(link: str, seat: int) -> str:
    return sha256(f"{_code_version()} {link} {seat}".encode()).hexdigest()


@cache
def _code_version() -> str:
    """Hash the code and the weights that judge, so that an upgrade never shows an old analysis."""
    game = Path(__file__).parents[1]
    found = (file for part in ("engine", "ai", "coach") for file in (game / part).rglob("*.*"))
    files = sorted(file for file in found if "__pycache__" not in file.parts)
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
