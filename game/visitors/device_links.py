"""Letting another browser into a session, by a link that works once.

Nothing is copied: both browsers then hold the same session. So whatever is kept in it or filed under it comes
along, and a new feature has no list to join.
"""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from game.models import Arrival, Handover
from game.visitors import sessions

GOOD_FOR = timedelta(minutes=10)
SHARED = "shared"  # in a session that more than one browser may hold


def offer(request: HttpRequest) -> str:
    """A new link's token. An earlier link stops working."""
    token = secrets.token_hex(16)
    fields = {"key": _hash(token), "taken_by": "", "expires_at": timezone.now() + GOOD_FOR}
    with sessions.locked(request):
        Handover.objects.update_or_create(session_id=request.session.session_key, defaults=fields)
    return token


def find(token: str) -> Handover | None:
    now = timezone.now()
    return Handover.objects.filter(key=_hash(token), expires_at__gt=now, session__expire_date__gt=now).first()


def is_open_to(request: HttpRequest, link: Handover) -> bool:
    """The browser that took it may ask again, since the answer with its cookie can be lost."""
    return link.taken_by in ("", _browser(request))


def session_of(request: HttpRequest, link: Handover) -> SessionBase:
    return type(request.session)(link.session_id)


def take(request: HttpRequest, link: Handover) -> bool:
    """Put the link's session in place of this browser's own. False if another browser was quicker."""
    joined, browser = session_of(request, link), _browser(request)
    with transaction.atomic():
        unused = Handover.objects.filter(key=link.key, taken_by__in=("", browser))
        if not joined.keys() or not unused.update(taken_by=browser):
            return False
        joined[SHARED] = True
        joined.save()
    if SHARED not in request.session:  # or it stays, for the others that hold it
        sessions.discard(request)
    request.session = joined
    return True


def shut_others_out(request: HttpRequest) -> None:
    """Move the session to a new key, which only this browser learns."""
    with sessions.locked(request):
        old, renewed = request.session.session_key, type(request.session)()
        renewed.update({key: value for key, value in request.session.items() if key != SHARED})
        renewed.create()
        for way_in in (Arrival, Handover):
            way_in.objects.filter(session_id=old).delete()
        for relation in Session._meta.related_objects:
            owner = relation.field.name
            relation.field.model._base_manager.filter(**{owner: old}).update(**{owner: renewed.session_key})
        request.session.delete()
    request.session = renewed


def _browser(request: HttpRequest) -> str:
    return _hash(request.META.get("CSRF_COOKIE", ""))


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
