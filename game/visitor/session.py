"""A visitor's session: beginning and erasing it, and its values, each under a key of its own."""

import json
import logging
import time
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.sessions.backends.base import CreateError, SessionBase, UpdateError
from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac

from game.models import SetAside
from game.visitor import limits

logger = logging.getLogger(__name__)
T = TypeVar("T")
P = ParamSpec("P")

_ATTEMPTS = 8
_SECONDS_TO_JOIN = 30
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, IndexError)


class Conflict(Exception):
    """Another request changed the same key of the session first."""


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
            aside = SetAside.objects.create(session_id=session.session_key, key=key, value=json.dumps(old))
            # The cause may quote cards, so the log only points at the row.
            logger.error("A stored %s cannot be read; it is kept as row %s of game_setaside.", key, aside.pk)


def _reopen(request: HttpRequest, key: str | None) -> None:
    modified = request.session.modified
    request.session = type(request.session)(key)
    request.session.modified = modified
