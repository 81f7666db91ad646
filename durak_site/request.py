"""Django's request, but a header that Python's parser chokes on is the sender's fault and not a crash."""

from typing import Any

from django.core.exceptions import TooManyFieldsSent
from django.core.handlers.wsgi import WSGIRequest
from django.http.multipartparser import MultiPartParserError


class Request(WSGIRequest):
    def __init__(self, environ: dict[str, Any]) -> None:
        try:
            super().__init__(environ)
        except (ValueError, TypeError, LookupError, TooManyFieldsSent):  # a charset makes it read the query
            # No middleware runs this early. `plain_charsets` will refuse the request.
            super().__init__(environ | {"CONTENT_TYPE": "text/plain; charset=unreadable"})

    def parse_file_upload(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().parse_file_upload(*args, **kwargs)
        except TypeError as error:  # a part's parameter that is given both whole and in pieces
            raise MultiPartParserError from error
