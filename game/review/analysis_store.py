"""Where analyses are kept between requests. One that is lost or damaged is only worked out anew."""

import logging
import pickle
import zlib
from datetime import timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.core.cache import cache as memory
from django.db import DatabaseError, IntegrityError
from django.utils import timezone

from game.coach.timeline import Moment
from game.review.models import Analysis
from game.visitors.models import Visitor

logger = logging.getLogger(__name__)

MOST_KEPT = 2000
KEPT_FOR = timedelta(days=7)
KEPT_WITHOUT_VISITOR = timedelta(hours=1)  # nobody could erase it


def load(link: str, seat: int) -> list[Moment]:
    """As many of the game's moments as have been worked out, for whichever reader."""
    key = _key(link, seat)
    try:
        stored = _read(key)
    except DatabaseError:
        stored = []
    return max(stored, memory.get(key, []), key=len)


def save(visitor: Visitor, link: str, seat: int, moments: list[Moment]) -> None:
    """Store the moments. They are deleted with the visitor who asked, if there is one."""
    key = _key(link, seat)
    try:
        _write(key, visitor.pk if visitor.is_stored else None, moments)
    except IntegrityError:
        pass  # the visitor has just been erased
    except DatabaseError:
        logger.warning("An analysis cannot be stored, so it stays in memory for five minutes.", exc_info=True)
        memory.set(key, moments, timeout=5 * 60)


def _read(key: str) -> list[Moment]:
    row = Analysis.objects.filter(key=key, expires_at__gt=timezone.now()).order_by("-length").first()
    if row is None:
        return []
    try:
        moments: list[Moment] = pickle.loads(zlib.decompress(row.moments))
    except (zlib.error, TypeError):  # zlib has a checksum, so damage never gets as far as pickle
        row.delete()
        return []
    return moments


def _write(key: str, owner: str | None, moments: list[Moment]) -> None:
    fields = {
        "moments": zlib.compress(pickle.dumps(moments)),
        "length": len(moments),
        "expires_at": timezone.now() + (KEPT_FOR if owner else KEPT_WITHOUT_VISITOR),
    }
    if not Analysis.objects.filter(key=key, visitor=owner).update(**fields):
        newest = Analysis.objects.create(key=key, visitor_id=owner, **fields)
        Analysis.objects.filter(pk__lte=newest.pk - MOST_KEPT).delete()


def _key(link: str, seat: int) -> str:
    return sha256(f"{_code_version()} {link} {seat}".encode()).hexdigest()


@cache
def _code_version() -> str:
    """Other code or other weights may judge otherwise, and could not be sure to read an old entry."""
    game = Path(__file__).parents[1]
    found = (file for part in ("engine", "ai", "coach") for file in (game / part).rglob("*.*"))
    files = sorted(file for file in found if "__pycache__" not in file.parts)
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
