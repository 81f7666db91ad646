"""The type of the requests that views receive."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from game.visitors.models import Visitor


class Request(HttpRequest):
    """Django's request, with what the htmx and visitor middleware add to it."""

    htmx: HtmxDetails
    visitor: Visitor
    session_key: str | None  # None until `visitor` is first used; empty if the browser has no session
    new_cookie: tuple[str, str] | None  # a name and a value to send; an empty value deletes the cookie
