"""From a browser's cookie to its visitor.

Each browser has a row of `django_session` that holds the visitor's id and nothing else. Django's own session
middleware does not fit: it signs the row, so a new secret key would lose every visitor; it takes the cookie's
name from the settings; and it deletes a cookie that it does not know, which may be another site's.
"""

import re
import secrets
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import cast

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error, connection, transaction
from django.db.models import DateTimeField
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.crypto import salted_hmac
from django.utils.functional import SimpleLazyObject

from game.throttling import limits
from game.visitors import clock
from game.visitors.models import COOKIE_PREFIX, Arrival, Installation, Visitor, VisitorErased
from game.visitors.pages import redirect_page
from game.visitors.request import Request

LIFETIME = timedelta(seconds=settings.SESSION_COOKIE_AGE)
RELEASE_1_COOKIE = "sessionid"  # read, and never written or deleted
_RENEWED_AFTER = timedelta(days=1)
_TIME_TO_JOIN = timedelta(seconds=30)
_KEY = re.compile(r"[a-z0-9]{32}")
# A request reads neither date, so they are deferred.
_FIELDS = [field.attname for field in Visitor._meta.concrete_fields if not isinstance(field, DateTimeField)]
_COLUMNS = ", ".join(f'visitor."{name}"' for name in _FIELDS)
# The ORM cannot join on a session's text, and two queries in its place cost a sixth of a move.
_BY_SESSION = (
    f"SELECT session_key, expire_date, {_COLUMNS} FROM django_session "
    "JOIN visitors_visitor visitor ON visitor.id = session_data WHERE session_key IN ({})"
)

# Sent with `visitor` before they are deleted, outside any transaction, for what no foreign key reaches.
erasing = Signal()


class VisitorMiddleware:
    """Give each request a `visitor`, which is looked up when it is first used."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.session_key = request.new_cookie = None
        request.visitor = cast(Visitor, SimpleLazyObject(lambda: _find_visitor(request)))
        response = self.get_response(request)
        if request.session_key is not None:
            patch_vary_headers(response, ["Cookie"])
        if request.new_cookie:
            name, key = request.new_cookie
            age, secure = LIFETIME if key else 0, settings.SESSION_COOKIE_SECURE
            response.set_cookie(name, key, max_age=age, secure=secure, httponly=True, samesite="Lax")
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        return redirect_page(request, request.get_full_path()) if isinstance(error, VisitorErased) else None


def visitor_or_default(request: Request) -> Visitor:
    """Return the visitor or, while the database is down, one with the default settings."""
    try:
        request.visitor.pk  # noqa: B018 (it does the lookup)
    except Error:
        request.visitor = Visitor()
    return request.visitor


def ensure_visitor(request: Request) -> Visitor:
    """Return the request's visitor, storing a new one if there is none. Raises TooMany past the limit."""
    if not request.visitor.is_stored:
        request.visitor = _find_visitor(request)  # `visitor_or_default` may have hidden a real one
    if not request.visitor.is_stored:
        if not limits.allow(request, "sessions"):
            raise limits.TooMany
        session = _first_session(request)
        use_session(request, Visitor.objects.get(pk=session.session_data), session.pk)
    return request.visitor


def add_session(visitor: Visitor, key: str) -> Session:
    """Store a session under this key, unless there is one."""
    fields = {"session_data": visitor.pk, "expire_date": clock.latest_now() + LIFETIME}
    return Session.objects.get_or_create(pk=key, defaults=fields)[0]


def use_session(request: Request, visitor: Visitor, key: str) -> None:
    """Make this the request's visitor, and send the browser the session's key."""
    request.visitor, request.session_key = visitor, key
    request.new_cookie = Installation.get().cookie_name, key


def browser_key(request: HttpRequest, secret: str) -> str:
    """Return a session key that only this browser gets from `secret`, and gets again if an answer is lost."""
    return sha256(f"{secret} {request.COOKIES.get(settings.CSRF_COOKIE_NAME)}".encode()).hexdigest()[:32]


def erase(visitor: Visitor) -> None:
    """Delete the visitor, with their sessions and all else that is theirs."""
    erasing.send(Visitor, visitor=visitor)
    with transaction.atomic():
        # The lock keeps a game that ends at this moment from being stored for a visitor who is going.
        for stored in Visitor.objects.select_for_update().filter(pk=visitor.pk):
            stored.sessions.delete()
            stored.delete()


def forget(request: Request) -> None:
    """Erase the request's visitor, and delete the browser's cookie."""
    if request.visitor.is_stored:
        erase(request.visitor)
    use_session(request, Visitor(), "")
    rotate_token(request)


def _find_visitor(request: Request) -> Visitor:
    # Keys are random, so another copy's cookie matches no session here, and our name need not be looked up.
    ours = [key for name, key in request.COOKIES.items() if name.startswith(COOKIE_PREFIX)]
    found = _find_session(request, [*ours, request.COOKIES.get(RELEASE_1_COOKIE, "")])
    if found is None:
        request.session_key = ""
        return Visitor()
    visitor, request.session_key, _expiry = found
    if request.session_key not in ours:
        use_session(request, visitor, request.session_key)
    if request.method == "POST":
        _renew(request, *found)
    return visitor


def _find_session(request: Request, cookies: list[str]) -> tuple[Visitor, str, datetime] | None:
    """Return the visitor, key and expiry of the first live session: one's own before a shared one."""
    keys = [key for sent in filter(_KEY.fullmatch, cookies) for key in (browser_key(request, sent), sent)]
    if not keys:
        return None
    with connection.cursor() as cursor:
        cursor.execute(_BY_SESSION.format(", ".join(["%s"] * len(keys))), keys)
        rows = cursor.fetchall()
    for key, expire_date, *values in sorted(rows, key=lambda row: keys.index(row[0])):
        expiry = expire_date.replace(tzinfo=UTC)  # which SQLite leaves out
        if expiry > timezone.now() or expiry > clock.trusted_now():
            return Visitor.from_db(connection.alias, _FIELDS, values), key, expiry
    return None


def _renew(request: Request, visitor: Visitor, key: str, expiry: datetime) -> None:
    """Start the lifetimes of the visitor, the session and the cookie again, at most once a day."""
    shared = key == visitor.shared_session_key and settings.CSRF_COOKIE_NAME in request.COOKIES
    if not shared and abs(expiry - LIFETIME - timezone.now()) < _RENEWED_AFTER:
        return
    now = clock.latest_now()
    with visitor.locked():
        if not visitor.sessions.filter(pk=key).update(expire_date=now + LIFETIME):
            raise VisitorErased  # for this browser, which has just been disconnected
        visitor.update(last_seen=now)
        if shared:
            key = add_session(visitor, browser_key(request, key)).pk
    use_session(request, visitor, key)


def _first_session(request: Request) -> Session:
    """Store a visitor with a session. Tabs that arrive together share a CSRF cookie, and get the same one."""
    browser = f"{request.META['CSRF_COOKIE']} {request.META.get('REMOTE_ADDR')}"
    key, now = salted_hmac("arrival", browser, algorithm="sha256").hexdigest()[:32], timezone.now()
    fields = {"session_id": secrets.token_hex(16), "expires_at": now + _TIME_TO_JOIN}
    with transaction.atomic():
        Arrival.objects.filter(key=key, expires_at__lt=now).delete()
        arrival, first = Arrival.objects.get_or_create(key=key, defaults=fields)
        if not first:
            return arrival.session
        return add_session(Visitor.objects.create(last_seen=clock.latest_now()), arrival.session_id)
