"""The environment variables that configure the site, each checked as it is read."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_path

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
DATABASE_TIMEOUT = 3  # seconds; the board gives up on a request after 10
POOL_SIZE = 16  # connections to PostgreSQL, for each worker
_KEY_LENGTH = 50  # Django's own floor
_KEY_HINT = "Make one with: python -c 'import secrets; print(secrets.token_urlsafe(50))'"


def _read(name: str) -> str:
    return os.environ.get(name, "").strip()


def data_dir() -> Path:
    chosen = _read("DURAK_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("durak", appauthor=False)


def require_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder} ({error.strerror}); set DURAK_DATA_DIR to another."
        ) from None


def _switch(name: str) -> bool:
    value = _read(name)
    if value not in ("", "0", "1"):
        raise ImproperlyConfigured(f"{name} must be 0 or 1, not {value!r}.")
    return value == "1"


def debug() -> bool:
    wanted = _switch("DURAK_DEBUG")
    if wanted and public_url():
        raise ImproperlyConfigured("Debug pages show the deck. Unset either DURAK_DEBUG or DURAK_PUBLIC_URL.")
    return wanted


def hsts_scope() -> tuple[bool, bool]:
    """Return whether HSTS covers subdomains, and whether browsers may preload it."""
    subdomains, preload = _switch("DURAK_HSTS_SUBDOMAINS"), _switch("DURAK_HSTS_PRELOAD")
    if preload and not subdomains:
        raise ImproperlyConfigured(
            "DURAK_HSTS_PRELOAD must go with DURAK_HSTS_SUBDOMAINS=1, as browsers ask."
        )
    return subdomains, preload


def public_url() -> str:
    """Return the site's origin as a browser spells it, or an empty string."""
    value = _read("DURAK_PUBLIC_URL")
    if not value:
        return ""
    try:
        url = urlsplit(value)
        name, port = url.hostname or "", url.port
        host = f"[{name}]" if ":" in name else name.encode("idna").decode()
        if port not in (None, {"http": 80, "https": 443}[url.scheme]):
            host += f":{port}"
        extras = "@" in url.netloc or url.path not in ("", "/") or url.query or url.fragment
        if split_domain_port(host)[0] and not extras:
            return f"{url.scheme}://{host}"
    except (ValueError, KeyError):
        pass
    raise ImproperlyConfigured(
        "DURAK_PUBLIC_URL must be an address with no path, like https://durak.example."
    )


def trusted_proxies(default: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [
            ip_network(part) for part in (_read("DURAK_TRUSTED_PROXIES") or default).replace(",", " ").split()
        ]
    except ValueError as error:
        raise ImproperlyConfigured(
            f"DURAK_TRUSTED_PROXIES must list addresses or networks, like 127.0.0.1,10.0.0.0/8: {error}."
        ) from None


def count(name: str, default: int) -> int:
    value = _read(name) or str(default)
    if not (value.isdecimal() and len(value) < 10 and int(value) > 0):
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 to 999999999, not {value!r}.")
    return int(value)


def secret_key(folder: Path) -> str:
    """Return the configured key, or the one in the folder. If that cannot be read, return an empty one."""
    key, source = _read("DURAK_SECRET_KEY"), "DURAK_SECRET_KEY"
    if not key:
        file = folder / "secret_key"
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not file.exists():
                _write_key(file)
            key, source = file.read_text(encoding="utf-8", errors="replace").strip(), f"The key in {file}"
        except OSError:
            return ""
    if len(key) < _KEY_LENGTH or len(set(key)) < 5:
        raise ImproperlyConfigured(f"{source} must be at least {_KEY_LENGTH} random characters. {_KEY_HINT}")
    return key


def _write_key(file: Path) -> None:
    # Renamed into place, so that neither a power cut nor a process starting beside this one meets half a key.
    draft = file.with_suffix(f".{os.getpid()}")
    draft.touch(mode=0o600)
    with draft.open("w", encoding="utf-8") as stream:
        print(secrets.token_urlsafe(_KEY_LENGTH), file=stream, flush=True)
        os.fsync(stream)
    draft.replace(file)


def database(folder: Path) -> dict[str, Any]:
    url = _read("DATABASE_URL")
    return _postgresql(url) if url else _sqlite(folder / "durak.sqlite3")


def _sqlite(file: Path) -> dict[str, Any]:
    pragmas = ["journal_mode=WAL", "synchronous=FULL", "journal_size_limit=16000000"]
    options = {
        "timeout": DATABASE_TIMEOUT,
        "transaction_mode": "IMMEDIATE",
        "init_command": ";".join(f"PRAGMA {pragma}" for pragma in pragmas),
    }
    return {"ENGINE": SQLITE, "NAME": file, "CONN_MAX_AGE": None, "OPTIONS": options}


def _postgresql(url: str) -> dict[str, Any]:
    from psycopg import ProgrammingError, conninfo  # a site on SQLite need not load psycopg

    given: dict[str, Any] = {}
    if url.startswith(("postgresql://", "postgres://")):
        with suppress(ProgrammingError, UnicodeError):
            # libpq would end the password at its first @, and then quote the rest as a host's name.
            given = conninfo.conninfo_to_dict(re.sub(r"@(?=[^/?]*@)", "%40", url))
    if not given.get("dbname") or not re.fullmatch(r"[\d,]*", given.get("port", "")):
        # The value is not repeated, since it may hold a password.
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgresql://user:password@host/name, with any special "
            "characters percent-encoded. Leave it unset to use SQLite."
        )
    pool = {
        "min_size": 1,
        "max_size": POOL_SIZE,
        "timeout": DATABASE_TIMEOUT,
        "max_lifetime": 60,  # seconds; after a failover, connections to a read-only node go by themselves
        "reconnect_timeout": 1,  # then the next request tries afresh, instead of an ever longer back-off
    }
    config = {key.upper(): given.pop(key, "") for key in ("user", "password", "host", "port")}
    config |= {"ENGINE": POSTGRESQL, "NAME": given.pop("dbname"), "CONN_HEALTH_CHECKS": True}
    return config | {"OPTIONS": {"connect_timeout": DATABASE_TIMEOUT, "pool": pool} | given}


def redis_url() -> str:
    """Return the address of Redis, or an empty string. It does not connect, as the site works without."""
    url = _read("REDIS_URL")
    if not url:
        return ""
    from redis import ConnectionPool, RedisError  # a site that polls need not load it

    with suppress(ValueError, TypeError, RedisError):
        parts = urlsplit(url)
        ConnectionPool.from_url(url).make_connection()
        if parts.path if parts.scheme == "unix" else parts.hostname and re.fullmatch(r"/?\d*", parts.path):
            return url
    # The value is not repeated, since it may hold a password.
    raise ImproperlyConfigured(
        "REDIS_URL must look like redis://:password@host:6379, rediss://host or unix:///path, with any "
        "special characters percent-encoded. Leave it unset to do without Redis."
    )


@contextmanager
def without_pool() -> Iterator[None]:
    """Connect directly. A pool would hide the cause of a failed connection behind its timeout."""
    config: dict[str, Any] = settings.DATABASES["default"]
    options = config["OPTIONS"]
    config["OPTIONS"] = {name: value for name, value in options.items() if name != "pool"}
    try:
        yield
    finally:
        config["OPTIONS"] = options
