"""Telling a database that is out of order from a mistake in our code."""

import sqlite3

from django.conf import settings
from django.db import DatabaseError, InterfaceError, InternalError, OperationalError


class Damaged(DatabaseError):
    """The SQLite file fails its own integrity check."""


def is_outage(error: BaseException | None) -> bool:
    """Return whether the database is locked, full, out of reach, read-only (an InternalError) or damaged."""
    return isinstance(error, OperationalError | InterfaceError | InternalError) or is_damage(error)


def is_damage(error: BaseException | None) -> bool:
    # The low byte of SQLite's code is the kind of error, and the rest is detail.
    code = getattr(error and error.__cause__, "sqlite_errorcode", 0) & 0xFF
    return isinstance(error, Damaged) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def how_to_restore() -> str:
    return (
        f"The database {settings.DATABASES['default']['NAME']} is damaged: stop the site, move that file "
        "and any -wal and -shm files beside it to another folder, and run `durak restore` with a backup."
    )


def first_line(error: BaseException) -> str:
    """Return a database error's message without the lines of detail, which may quote a row."""
    return " ".join(str(error).partition("\n")[0].split())
