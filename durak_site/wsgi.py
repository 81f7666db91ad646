"""The WSGI application. Importing it loads the computer player, so that no visitor waits for that."""

import os
from collections.abc import Iterable
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from game.ai import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")
_django = get_wsgi_application()
warm_up()
get_resolver().check()  # imports every view


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Granian sends a list at once, but streams any other answer, which adds a tenth to a move's cost."""
    response: Any = _django(environ, start_response)
    if response.streaming:
        return response  # type: ignore[no-any-return]
    with closing(response):
        return list(response)
