"""The site's middleware: headers, the health check, proxies, and refusals of bad requests."""

from collections.abc import Callable
from ipaddress import IPv6Address, ip_address
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

from durak_site import error_pages
from durak_site.hosting import database
from game.throttling.limits import Busy, TooMany

View = Callable[[HttpRequest], HttpResponse]
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
    ),
    "Permissions-Policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
}
_PARTS = ("text/css", "text/javascript")


def security_headers(get_response: View) -> View:
    """Add the security headers that Django's own middleware does not set."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # debug pages are styled inline
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
        # These bind only a document or a worker, and on a page's many small files they outweigh the content.
        if request.path.startswith(settings.STATIC_URL) and response.get("Content-Type", "").startswith(
            _PARTS
        ):
            for name in (*HEADERS, "X-Frame-Options", "Cross-Origin-Opener-Policy"):
                del response[name]
        return response

    return middleware


def health(get_response: View) -> View:
    """Answer /health/ before the host is checked, since a load balancer asks by bare address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path not in ("/health", "/health/"):
            return get_response(request)
        if database.is_healthy():
            response = HttpResponse("ok\n", "text/plain")
        else:
            response = HttpResponse("the database cannot store a move\n", "text/plain", status=503)
        add_never_cache_headers(response)
        return response

    return middleware


def trusted_proxies(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        resolve_proxies(request.META)
        return get_response(request)

    return middleware


def resolve_proxies(meta: WSGIEnvironment) -> None:
    """Believe X-Forwarded-For and X-Forwarded-Proto only as far as trusted proxies wrote them."""
    if not _is_trusted(meta.get("REMOTE_ADDR", "")):
        meta.pop("HTTP_X_FORWARDED_PROTO", None)
    elif forwarded := meta.get("HTTP_X_FORWARDED_FOR"):
        hops = [hop.strip() for hop in forwarded.split(",")]
        meta["REMOTE_ADDR"] = next((hop for hop in reversed(hops) if not _is_trusted(hop)), hops[0])


def _is_trusted(text: str) -> bool:
    if not settings.TRUSTED_PROXIES:
        return False
    try:
        address = ip_address(text)
    except ValueError:
        return False
    if isinstance(address, IPv6Address):
        address = address.ipv4_mapped or address
    return any(address in network for network in settings.TRUSTED_PROXIES)


def plain_charsets(get_response: View) -> View:
    """Refuse unusual charsets. Django would decode a form with any codec that is named, even `hex`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        accepted = ["utf-8"]
        if request.content_type != "application/x-www-form-urlencoded":
            accepted += ["us-ascii", "iso-8859-1"]  # what some HTTP libraries call every upload
        if (request.content_params or {}).get("charset", "utf-8").lower() not in accepted:
            return error_pages.wrong_charset()
        return get_response(request)

    return middleware


class Refusals:
    """Answers 411 or 413 to a body of unknown or excessive length, 503 to Busy, and 429 to TooMany."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:  # Django would read an empty form
            return HttpResponse("Send the body with a Content-Length, not chunked.\n", "text/plain", 411)
        limit = settings.UPLOAD_LIMIT if request.path in settings.UPLOAD_PATHS else settings.BODY_LIMIT
        if length.isdecimal() and int(length) > limit:
            return error_pages.too_large(limit)
        try:
            request.POST  # noqa: B018 (it parses the body)
        except TypeError as error:  # a part's parameter is given both whole and in pieces
            raise BadRequest from error
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            return error_pages.too_many()
        return error_pages.unavailable() if isinstance(error, Busy) else None
