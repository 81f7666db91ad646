"""The only code that touches the session.

Each variant's game and score has a key of its own, so that two tabs on two variants never collide.
"""

import json
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.sessions.backends.base import CreateError, SessionBase, UpdateError
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac

from game.ai import Level
from game.engine.record import Record, record_from_json, record_to_json
from game.engine.variants import VARIANTS
from game.models import FinishedGame, SetAside
from game.solo.sitting import Sitting
from game.solo.sitting_json import sitting_from_json, sitting_to_json
from game.visitor import limits
from game.visitor.preferences import Preferences, preferences_from_json, preferences_to_json
from game.visitor.score import RECENT_GAMES, Score, score_from_json, score_to_json

logger = logging.getLogger(__name__)
T = TypeVar("T")
P = ParamSpec("P")

PRACTICE = "practice"  # the slot of a replayed game; the other slots are the variants
_ATTEMPTS = 8
_SECONDS_TO_JOIN = 30
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, IndexError)
# As SQL, since the ORM takes longer to write this than a whole move does.
_FORGET_OLD_GAMES = """DELETE FROM game_finishedgame WHERE session_id = %s AND id NOT IN
    (SELECT id FROM game_finishedgame WHERE session_id = %s ORDER BY id DESC LIMIT %s)"""


class Conflict(Exception):
    """Another request changed the same key of the session first."""


@dataclass(frozen=True)
class Finished:
    record: Record
    level: Level
    hints: int
    finished_at: datetime


def retrying(view: Callable[Concatenate[HttpRequest, P], T]) -> Callable[Concatenate[HttpRequest, P], T]:
    """Run a view again, on the session as it now is, if another request changed or erased it first."""

    @wraps(view)
    def attempts(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_ATTEMPTS - 1):
            try:
                return view(request, *args, **kwargs)
            except (Conflict, UpdateError):
                _reopen(request, request.session.session_key)
        return view(request, *args, **kwargs)

    return attempts


def begin(request: HttpRequest) -> None:
    """Make sure that the request has a stored session.

    Tabs opened together share a CSRF cookie before any of them has a session. A key made from that
    cookie brings them to the same row; it opens the row only in the first seconds of its life.
    """
    if request.session.keys():
        return
    if not limits.allow(request, "sessions"):
        raise limits.TooMany
    key = salted_hmac("session key", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()[:32]
    _reopen(request, key)
    request.session._session_cache = {"begun": int(time.time())}  # type: ignore[attr-defined]
    try:
        request.session.save(must_create=True)
    except CreateError:
        _reopen(request, key)
        if time.time() - request.session.get("begun", 0) > _SECONDS_TO_JOIN:
            _reopen(request, None)
            request.session["begun"] = int(time.time())
            request.session.create()
    request.session.modified = True  # so that the response sets the cookie


def erase(request: HttpRequest) -> None:
    request.session.flush()
    rotate_token(request)


def has_game(session: SessionBase, slot: str) -> bool:
    """Whether anything is stored in the slot, readable or not."""
    return f"game:{slot}" in session


def games_in_progress(session: SessionBase) -> set[str]:
    return {
        variant for variant in VARIANTS if load(session, f"game:{variant}", lambda data: not data["over"])
    }


def load_sitting(session: SessionBase, slot: str) -> Sitting | None:
    return load(session, f"game:{slot}", sitting_from_json)


def save_sitting(session: SessionBase, slot: str, sitting: Sitting) -> None:
    """Store a game that carries on from the one that was loaded."""
    session[f"game:{slot}"] = sitting_to_json(sitting)
    session.save()


def start_sitting(session: SessionBase, slot: str, sitting: Sitting) -> None:
    """Store a game in a slot that may hold anything."""
    save(session, f"game:{slot}", sitting_to_json(sitting), sitting_from_json)


def finish_sitting(session: SessionBase, variant: str, sitting: Sitting) -> None:
    """Store a game's end, count it and file it: all three or none."""
    score = load_score(session, variant).plus(sitting.record, sitting.level, bool(sitting.hints))
    session[f"game:{variant}"] = sitting_to_json(sitting)
    with transaction.atomic():
        save(session, f"score:{variant}", score_to_json(score), score_from_json)
        record, owner = json.dumps(record_to_json(sitting.record)), _row(session)
        FinishedGame.objects.create(session=owner, record=record, level=sitting.level, hints=sitting.hints)
        with connection.cursor() as cursor:
            cursor.execute(_FORGET_OLD_GAMES, [owner.pk, owner.pk, RECENT_GAMES])


def finished_games(session: SessionBase) -> list[Finished]:
    """The last games, newest first."""
    games = []
    for game in FinishedGame.objects.filter(session_id=session.session_key or "").order_by("-pk"):
        try:
            record = record_from_json(json.loads(game.record))
            games.append(Finished(record, Level(game.level), game.hints, game.finished_at))
        except ValueError:
            logger.warning("Finished game %s cannot be read.", game.pk)
    return games


def load_score(session: SessionBase, variant: str) -> Score:
    return load(session, f"score:{variant}", score_from_json) or Score()


def reset_score(session: SessionBase, variant: str) -> None:
    if session.pop(f"score:{variant}", None):
        session.save()


def load_preferences(session: SessionBase) -> Preferences:
    return load(session, "preferences", preferences_from_json) or Preferences()


def save_preferences(session: SessionBase, preferences: Preferences) -> None:
    """The level and house rules also reach every game in which the visitor has not yet moved."""
    for variant in VARIANTS:
        if sitting := load_sitting(session, variant):
            changed = sitting.under(preferences.rules(variant), preferences.level)
            if changed is not sitting:
                session[f"game:{variant}"] = sitting_to_json(changed)
    save(session, "preferences", preferences_to_json(preferences), preferences_from_json)


def load(session: SessionBase, key: str, read: Callable[[Any], T]) -> T | None:
    """The value under `key`, or None if there is none or `read` cannot make sense of it."""
    if key not in session:
        return None
    try:
        return read(session[key])
    except _UNREADABLE:
        return None


def save(session: SessionBase, key: str, value: object, read: Callable[[Any], object]) -> None:
    """Store a value now. If the old one is beyond `read`, it is set aside and not lost."""
    unreadable = key in session and load(session, key, read) is None
    old, session[key] = session.get(key), value
    with transaction.atomic():
        session.save()
        if unreadable:
            aside = SetAside.objects.create(session=_row(session), key=key, value=json.dumps(old))
            # The cause may quote cards, so the log only points at the row.
            logger.error("A stored %s cannot be read; it is kept as row %s of game_setaside.", key, aside.pk)


def _row(session: SessionBase) -> Session:
    return Session(session_key=session.session_key or "")


def _reopen(request: HttpRequest, key: str | None) -> None:
    modified = request.session.modified
    request.session = type(request.session)(key)
    request.session.modified = modified
