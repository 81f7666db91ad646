"""Checking and announcing the address on which the server listens."""

import errno
import socket
import sys
import time
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


def free_address(host: str, port: int) -> tuple[str, int]:
    """Check that the port is free, and return the address. Granian would share it with another copy."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            address, port = probe.getsockname()[:2]
        if sys.platform == "linux":
            # Granian listens only after the warm-up, so hold a name that a copy starting meanwhile will want.
            claim = socket.socket(socket.AF_UNIX)
            claim.bind(f"\0durak {address} {port}")
            claim.detach()  # it lasts as long as the process
        return address, port
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise ImproperlyConfigured(f"Port {port} is in use; choose another with --port.") from None
        cause = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise ImproperlyConfigured(
            f"Cannot listen on {host}, port {port} ({cause}); check --host and --port."
        ) from None


def home_network_origin(address: str, port: int) -> str:
    """Return the origin at which phones on the same network find the server, or an empty string."""
    if ip_address(address).is_unspecified and not settings.PUBLIC_URL:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # sends nothing: it only picks the interface of the default route
            return f"http://{probe.getsockname()[0]}:{port}"
    return ""


def announce(address: str, port: int) -> None:
    """Print the address once it answers."""
    listening = ip_address(address)
    local = address if not listening.is_unspecified else "127.0.0.1" if listening.version == 4 else "::1"
    while True:
        with suppress(OSError), socket.create_connection((local, port)):
            break
        time.sleep(0.02)
    url = f"http://[{local}]:{port}/" if listening.version == 6 else f"http://{local}:{port}/"
    lines = [f"Durak is at {url} (Ctrl+C stops it)."]
    if settings.PUBLIC_URL:
        lines.append(f"Its public address is {settings.PUBLIC_URL}/")
    elif settings.HOME_NETWORK_ORIGIN:
        lines.append(f"On a phone in the same network, open {settings.HOME_NETWORK_ORIGIN}/")
    elif listening.is_unspecified:
        lines.append(f"On a phone in the same network, open this computer's address with :{port} after it.")
    print(*lines, sep="\n", flush=True)
