"""A page's address as another device can open it, and its QR code."""

from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from markupsafe import Markup


class Address(NamedTuple):
    link: str
    only_here: bool  # it opens on no other machine

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.link)


def address_for_others(request: HttpRequest, path: str) -> Address:
    local = _is_loopback(split_domain_port(request.get_host())[0])
    origin = settings.PUBLIC_URL.rstrip("/") or (local and settings.HOME_NETWORK_ORIGIN)
    return Address(origin + path if origin else request.build_absolute_uri(path), local and not origin)


def _is_loopback(host: str) -> bool:
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=512)
def _qr_code(link: str) -> Markup:
    # Any mask is valid, and weighing all eight would take most of the time.
    code = segno.make_qr(link, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))
