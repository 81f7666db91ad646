"""Getting the site ready, and serving it with Granian."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import closing, suppress
from functools import partial
from ipaddress import ip_address
from multiprocessing.synchronize import Semaphore
from typing import TYPE_CHECKING
from wsgiref.types import WSGIApplication

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from granian import Granian
from granian.constants import HTTPModes, Interfaces, RuntimeModes
from granian.log import LogLevels

from durak_site.hosting import addresses, environment

if TYPE_CHECKING:
    from durak_site.hosting.worker import Worker

_SWITCH_INTERVAL = 0.0005  # seconds; by default a move waits 5 ms for a busy thread after each query
_CONNECTIONS = 4096  # to each worker, idle ones included
_SECONDS_TO_STOP = 10


def prepare_database() -> None:
    """Check the data folder, set Django up and apply the migrations."""
    environment.require_writable(settings.DATA_DIR)
    if not environment.secret_key(settings.DATA_DIR):
        raise ImproperlyConfigured(f"Cannot read {settings.DATA_DIR / 'secret_key'}; check who owns it.")
    django.setup()
    from durak_site.hosting import database

    with environment.without_pool(), closing(connection):
        database.migrate()


def serve(host: str, port: int, workers: int) -> None:
    address, port = addresses.free_address(host, port)
    prepare_database()
    from durak_site.hosting import static_files

    static_files.collect()
    if (
        settings.DATABASES["default"]["ENGINE"] == environment.POSTGRESQL
        and "DURAK_SECRET_KEY" not in os.environ
    ):
        print("If other nodes share this database, give them all one DURAK_SECRET_KEY.")
    print("Warming up the computer player. The first start compiles it, which takes a minute.", flush=True)
    # Load it before forking, so that it is compiled once and the workers share its memory.
    _application(address)
    gc.freeze()
    _allow_many_connections()
    if multiprocessing.get_start_method() == "forkserver":
        # Linux's default from Python 3.14. Granian would then spawn workers, which share nothing.
        multiprocessing.set_start_method("fork", force=True)

    server = Granian(
        "durak",
        address=address,
        port=port,
        interface=Interfaces.ASGI,
        http=HTTPModes.http1,
        websockets=False,
        runtime_mode=RuntimeModes.st,
        workers=workers,
        backlog=_CONNECTIONS,
        backpressure=_CONNECTIONS,
        respawn_failed_workers=True,
        respawn_interval=0,
        workers_kill_timeout=_SECONDS_TO_STOP,
        log_level=LogLevels.error,
    )
    # Granian would take a closed terminal as an order to reload. Under `nohup` it stays ignored.
    if sys.platform != "win32":
        ignored = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hangup = signal.SIG_IGN if ignored else lambda *_: signal.raise_signal(signal.SIGTERM)
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    first = multiprocessing.Semaphore()
    server.serve(target_loader=partial(_start_worker, address, port, first), wrap_loader=False)


def _application(address: str) -> WSGIApplication:
    if not settings.PUBLIC_URL:
        # A phone on the home network may know this machine by any name.
        settings.ALLOWED_HOSTS += [address] if ip_address(address).is_loopback else ["*"]
    from durak_site.wsgi import application

    return application


def _start_worker(address: str, port: int, first: Semaphore) -> "Worker":
    """Build a worker's application. Threads start only here: a process that has any cannot fork safely."""
    application = _application(address)
    from durak_site.hosting.worker import Worker

    sys.setswitchinterval(_SWITCH_INTERVAL)
    settings.HOME_NETWORK_ORIGIN = addresses.home_network_origin(address, port)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if first.acquire(block=False):
        threading.Thread(target=addresses.announce, args=(address, port), daemon=True).start()
    return Worker(application)


def _die_with_parent() -> None:
    """Exit when the command does. A worker that outlived its `kill -9` would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * _CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * _CONNECTIONS, hard)
        with suppress(ValueError):  # macOS has a ceiling of its own
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
