"""Error pages. They are drawn without the request, so that they need no database."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from durak_site.hosting.outages import is_outage


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer 503 if the exception being handled is a database outage, and 500 otherwise."""
    return unavailable() if is_outage(sys.exception()) else _page(500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(400)


def wrong_charset() -> HttpResponse:
    return _page(400, wrong_charset=True)


def unavailable() -> HttpResponse:
    response = _page(503)
    response.headers["Retry-After"] = "5"
    return response


def too_many() -> HttpResponse:
    response = _page(429)
    response.headers["Retry-After"] = "60"
    return response


def too_large(limit: int) -> HttpResponse:
    return _page(413, limit=limit)


def _page(status: int, **context: object) -> HttpResponse:
    response = render(None, f"{status}.html", context, status=status)
    add_never_cache_headers(response)
    return response
