"""Linking another browser to a visitor, by a link that works once. Each step is safe to repeat."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from game.visitors import sessions
from game.visitors.models import DeviceLink, Visitor, VisitorErased
from game.visitors.request import Request

GOOD_FOR = timedelta(minutes=10)


def create(request: Request) -> str:
    """Return the token of a new link. An earlier link stops working."""
    token = secrets.token_hex(16)
    fields = {"key": _hash(token), "taken_by": "", "expires_at": timezone.now() + GOOD_FOR}
    with request.visitor.locked():
        _check_connected(request)
        DeviceLink.objects.update_or_create(visitor=request.visitor, defaults=fields)
    return token


def find(token: str) -> DeviceLink | None:
    return DeviceLink.objects.filter(key=_hash(token), expires_at__gt=timezone.now()).first()


def is_open_to(request: Request, link: DeviceLink) -> bool:
    """Tell whether this browser may take the link. It may do so twice, since an answer can be lost."""
    return link.taken_by in ("", _browser(request))


def take(request: Request, link: DeviceLink, token: str) -> bool:
    """Move this browser from its own visitor to the link's. Return False if another browser was quicker."""
    own, own_key, browser = request.visitor, request.session_key, _browser(request)
    with link.visitor.locked():
        if not DeviceLink.objects.filter(key=link.key, taken_by__in=("", browser)).update(taken_by=browser):
            return False
        session = sessions.add_session(link.visitor, sessions.browser_key(request, token))
    if is_shared(own):
        own.sessions.filter(pk=own_key).delete()
    elif own.is_stored:
        sessions.erase(own)
    sessions.use_session(request, link.visitor, session.pk)
    return True


def is_shared(visitor: Visitor) -> bool:
    return visitor.is_stored and (bool(visitor.shared_session_key) or visitor.sessions.count() > 1)


def disconnect_others(request: Request) -> None:
    """Delete the visitor's other sessions, and any link that could add one."""
    visitor = request.visitor
    with visitor.locked():
        _check_connected(request)
        visitor.sessions.exclude(pk=request.session_key).delete()
        DeviceLink.objects.filter(visitor=visitor).delete()
        visitor.update(shared_session_key="")


def _check_connected(request: Request) -> None:
    """Raise if this browser has just been disconnected, so that two cannot shut each other out."""
    if not request.visitor.sessions.filter(pk=request.session_key).exists():
        raise VisitorErased


def _browser(request: Request) -> str:
    return _hash(request.META.get("CSRF_COOKIE", ""))


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
