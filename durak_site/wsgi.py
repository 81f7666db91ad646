"""The WSGI application. Importing it loads the computer player, so that no visitor waits for that."""

import os
from collections.abc import Iterable
from contextlib import closing, nullcontext
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import get_resolver

from durak_site.turnstile import Turnstile
from game.ai import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")
_django = get_wsgi_application()
# With PostgreSQL a request often waits for the network, and others should use that time.
_turn = Turnstile(patience=0.02).turn if connection.vendor == "sqlite" else nullcontext
warm_up()
get_resolver().check()  # imports every view


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Granian sends a list at once, but streams any other answer, which adds a tenth to a move's cost."""
    with _turn():
        response: Any = _django(environ, start_response)
    if response.streaming:
        return response  # type: ignore[no-any-return]
    with closing(response):
        return list(response)
