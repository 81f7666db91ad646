"""Rate limits by address, and the exceptions that become a 503 or a 429."""

import time
from datetime import UTC, datetime
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from game.throttling.models import RateCounter


class Busy(Exception):
    """Too many other requests are ahead of this one. The visitor gets a 503, and may retry."""


class TooMany(Exception):
    """An address has used up a rate limit. The visitor gets a 429."""


def allow(request: HttpRequest, bucket: str, visitor_id: str = "") -> bool:
    """Count one use of a bucket of `settings.RATE_LIMITS`, by the request's address or else by a visitor."""
    limit, seconds = settings.RATE_LIMITS[bucket]
    end = (int(time.time()) // seconds + 1) * seconds
    key = fingerprint(f"{bucket} {end} {visitor_id or address_of(request)}")
    unspent = RateCounter.objects.filter(key=key, used__lt=limit)
    if unspent.update(used=F("used") + 1):
        return True
    RateCounter.objects.bulk_create(
        [RateCounter(key, 0, datetime.fromtimestamp(end, UTC))], ignore_conflicts=True
    )
    return bool(unspent.update(used=F("used") + 1))


def fingerprint(text: str) -> str:
    """Return a keyed hash, which is stored in place of an address."""
    return salted_hmac("rate limit", text, algorithm="sha256").hexdigest()[:32]


def address_of(request: HttpRequest) -> str:
    return network_of(request.META.get("REMOTE_ADDR", ""))


def network_of(text: str) -> str:
    """Return the address as limits count it. For IPv6 that is the /64, which one subscriber owns."""
    try:
        address = ip_address(text)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
