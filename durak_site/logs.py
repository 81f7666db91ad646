"""Log lines that give no card, secret or cookie away."""

import logging
import time
import traceback

from django.http import HttpRequest

from durak_site.hosting.outages import first_line, how_to_restore, is_damage, is_outage


class DiscreetFormatter(logging.Formatter):
    """Names a request by its route, since an address can hold a whole game, and an exception by its
    type and place, since its message can quote anything."""

    converter = staticmethod(time.gmtime)  # and not Moscow time, which is the site's TIME_ZONE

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
        if is_damage(error):
            return f"{line}: {how_to_restore()}"
        if is_outage(error):
            return f"{line}: {first_line(error)}"
        if record.name.startswith("django.security"):
            return line
        return f"{line}\n{''.join(traceback.format_tb(error.__traceback__))}{type(error).__name__}"
