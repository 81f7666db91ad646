"""A visitor's session: beginning and erasing it, and its values, each under a key of its own."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.contrib.sessions.models import Session
from django.db import transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.models import Arrival, SetAside
from game.throttling import limits

logger = logging.getLogger(__name__)
T = TypeVar("T")
P = ParamSpec("P")

# Sent with `request` before its session is deleted, for what is kept of a visitor anywhere else.
discarding = Signal()

_ATTEMPTS = 8
_TIME_TO_JOIN = timedelta(seconds=30)
_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, IndexError)


class Conflict(Exception):
    """Another request changed the same key of the session first."""


def retrying(view: Callable[Concatenate[HttpRequest, P], T]) -> Callable[Concatenate[HttpRequest, P], T]:
    """Run a view again, on the session as it now is, if another request changed or erased it first."""

    @wraps(view)
    def attempts(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> T:
        for _ in range(_ATTEMPTS):
            try:
                return view(request, *args, **kwargs)
            except (Conflict, UpdateError):
                _reopen(request, request.session.session_key)
        raise limits.Busy

    return attempts


def begin(request: HttpRequest) -> None:
    """Make sure that the request has a stored session. Its key is random, so an erased one never returns."""
    if request.session.keys():
        return
    if not limits.allow(request, "sessions"):
        raise limits.TooMany
    # Tabs opened together share a CSRF cookie and an address before any of them has a session.
    browser = f"{request.META['CSRF_COOKIE']} {request.META.get('REMOTE_ADDR')}"
    key, now = salted_hmac("arrival", browser, algorithm="sha256").hexdigest()[:32], timezone.now()
    with transaction.atomic():
        request.session["begun"] = int(now.timestamp())
        request.session.create()
        Arrival.objects.filter(key=key, expires_at__lt=now).delete()
        arrival, first = Arrival.objects.get_or_create(
            key=key, defaults={"session_id": request.session.session_key, "expires_at": now + _TIME_TO_JOIN}
        )
        if not first:
            request.session.delete()
            _reopen(request, arrival.session_id)


@contextmanager
def locked(request: HttpRequest) -> Iterator[None]:
    """For a change that holds whatever was stored before. Copies of it take turns, and cannot conflict."""
    key = request.session.session_key
    with transaction.atomic():
        Session.objects.select_for_update().filter(pk=key).first()
        _reopen(request, key)
        if not request.session.keys():
            raise UpdateError
        yield


def erase(request: HttpRequest) -> None:
    discard(request)
    rotate_token(request)


def discard(request: HttpRequest) -> None:
    """Delete the session, and all that is filed under it."""
    discarding.send(None, request=request)
    request.session.flush()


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
        if unreadable and session.session_key:
            aside = SetAside.objects.create(session_id=session.session_key, key=key, value=json.dumps(old))
            # The cause may quote cards, so the log only points at the row.
            logger.error("A stored %s cannot be read; it is kept as row %s of game_setaside.", key, aside.pk)


def _reopen(request: HttpRequest, key: str | None) -> None:
    modified = request.session.modified
    request.session = type(request.session)(key)
    request.session.modified = modified
