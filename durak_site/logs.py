"""Log lines that give no card, secret or cookie away."""

import logging
import traceback

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest

OUTAGES = (OperationalError, InterfaceError)  # the database is locked, full or out of reach


class DiscreetFormatter(logging.Formatter):
    """Names a request by its route, since an address can hold a whole game, and an exception by its
    type and place, since its message can quote anything."""

    def format(self, record: logging.LogRecord) -> str:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(no route)"
            message = f"{getattr(record, 'status_code', '')} {request.method} {route}"
        else:
            message = record.getMessage()
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        error = record.exc_info[1] if record.exc_info else None
        if error is None:
            return line
        if isinstance(error, OUTAGES):
            return f"{line}: {first_line(error)}"
        if record.name.startswith("django.security"):
            return line
        return f"{line}\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"


def first_line(error: BaseException) -> str:
    """A database's complaint without the lines of detail, which may quote a row."""
    return " ".join(str(error).partition("\n")[0].split())
