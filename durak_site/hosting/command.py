"""The `durak` command: the server, or any management command."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from io import TextIOWrapper

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error

from durak_site.hosting import environment
from durak_site.hosting.heap import give_back_large_blocks
from durak_site.hosting.outages import first_line, how_to_restore, is_damage
from game.ai import WeightsError

_EPILOG = """\
commands (`durak help COMMAND` tells more, and `durak help` lists them all):
  bot, replay, review, match    the computer player and the referee, with no server
  backup, restore               copy the database to a file, and that into an empty database
  stats                         count visitors, games and rooms
  sweep                         delete what has expired, as the server does by itself
  check --deploy                check the settings of a public site

environment:
  DURAK_DATA_DIR, DURAK_PUBLIC_URL, DATABASE_URL and the others are explained in docs/hosting.md"""


def main() -> None:
    # An installed package may be read-only, so its compiled code is kept with the data.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(environment.data_dir() / "compiled"))
    if sys.argv[1:] and not sys.argv[1].startswith("-"):
        return manage()
    options = _parser().parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # play needs no BLAS, and idle threads hinder a fork
    give_back_large_blocks()
    with _configured():
        from durak_site.hosting.server import serve

        serve(options.host, options.port, options.workers)
    return None


def manage() -> None:
    """Run a management command. `runserver` gets debug pages and a database that is ready."""
    developing = sys.argv[1:2] == ["runserver"]
    if developing:
        os.environ.setdefault("DURAK_DEBUG", "1")
    with _configured(), environment.without_pool():
        if developing:
            from durak_site.hosting.server import prepare_database

            prepare_database()
        execute_from_command_line()


@contextmanager
def _configured() -> Iterator[None]:
    """Load the settings. A fault that the site's owner can mend ends in a sentence, not a traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "durak_site.settings")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):  # on Windows a pipe would have the system's code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        name = settings.DATABASES["default"]["NAME"]
        yield
    except (ImproperlyConfigured, WeightsError) as error:
        sys.exit(str(error))
    except Error as error:
        if is_damage(error):
            sys.exit(how_to_restore())
        sys.exit(
            f"Cannot use the database {name} ({first_line(error)}); check DATABASE_URL or DURAK_DATA_DIR."
        )
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="durak",
        usage="durak [--host HOST] [--port PORT] [--workers N]\n       durak COMMAND ...",
        description="Serve Durak online.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"durak {version('durak-online')}")
    parser.add_argument(
        "--host", default="127.0.0.1", help="default %(default)s; 0.0.0.0 lets in phones on your network"
    )
    parser.add_argument(
        "--port",
        type=lambda text: _number(text, 0, 65535),
        default=8000,
        help="default 8000; 0 picks a free one",
    )
    parser.add_argument(
        "--workers",
        type=lambda text: _number(text, 1, 256),
        default=1 if sys.platform == "win32" else min(os.cpu_count() or 1, 4),
        metavar="N",
        help="processes, best one to a core (default %(default)s)",
    )
    return parser


def _number(text: str, least: int, most: int) -> int:
    if not (text.isdecimal() and least <= int(text) <= most):
        raise argparse.ArgumentTypeError(f"must be a number from {least} to {most}, not {text!r}")
    return int(text)
