"""The databases and backups of earlier releases under a real server, on SQLite and PostgreSQL."""

import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.site import samples
from tests.site.friends import HURRIED
from tests.site.player import Player
from tests.site.servers import Server, Sqlite, durak, environment, wait_until

# Dies with one migration's changes made and not yet recorded.
KILLED = """
import os, signal, sys
from django.db.migrations.recorder import MigrationRecorder
from durak_site.hosting.command import main

record, fatal = MigrationRecorder.record_applied, sys.argv.pop(1)
MigrationRecorder.record_applied = lambda recorder, app, name: (
    os.kill(os.getpid(), signal.SIGKILL) if f"{app}.{name}".startswith(fatal) else record(recorder, app, name)
)
main()
"""
TWO_YEARS = 2 * 365 * 24 * 60 * 60


@pytest.fixture
def folder(new_folder):
    return new_folder()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, folder):
    return (
        Sqlite(folder)
        if request.param == "sqlite"
        else request.getfixturevalue("cluster").create(folder.name)
    )


def load(database, folder, sample):
    """On PostgreSQL, the old release's migrations make the tables, and the sample's rows are copied in."""
    source = database if isinstance(database, Sqlite) else Sqlite(folder.parent / f"{folder.name}-sample")
    source.path.parent.mkdir(exist_ok=True)
    with closing(source.connect()) as connection:
        connection.executescript(samples.DATABASES[sample].read_text(encoding="utf-8"))
    if source is database:
        return
    [(last,)] = source.query("SELECT max(name) FROM django_migrations WHERE app = 'game'")
    assert durak(folder, "migrate", "game", last, "--skip-checks", **database.env).returncode == 0
    tables = source.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'game_*'")
    with closing(source.connect()) as old, closing(database.connect()) as new, new.transaction():
        for table in ["django_session", *(name for (name,) in tables)]:
            rows = old.execute(f"SELECT * FROM {table}")
            new.execute(f"DELETE FROM {table}")
            columns = ", ".join(f'"{column[0]}"' for column in rows.description)
            with new.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def variables(database, sample, ahead=0):
    """The server's clock stands where it did when the sample was made."""
    shift = samples.MADE_AT[sample].timestamp() - time.time() + ahead
    return {"TEST_CLOCK_SHIFT": str(shift), **HURRIED, **database.env}


def assert_opens(database, folder, sample, restored=False):
    with Server(folder, "--workers", "1", **variables(database, sample)) as server:
        samples.CHECKS[sample](lambda path, jar: Player(server, path, jar), database.query, restored)


def contents(database):
    tables = ("django_migrations", "django_session", "game_finishedgame")
    return [database.query(f"SELECT * FROM {table} ORDER BY 1") for table in tables]


@pytest.mark.parametrize(
    ("sample", "fatal"), [("v1", ["game.0002"]), ("site", ["visitors.0001", "game.0006", "game.0007"])]
)
def test_a_database_opens_whole_after_a_backup_and_killed_upgrades(database, folder, sample, fatal):
    load(database, folder, sample)
    before = contents(database)
    assert durak(folder, "backup", folder / "old.gz", **database.env).returncode == 0
    assert contents(database) == before
    for migration in fatal:
        command = [sys.executable, "-c", KILLED, migration, "--port", "0"]
        killed = subprocess.run(command, env=environment(folder, **database.env), timeout=120)
        assert (killed.returncode, contents(database)) == (-signal.SIGKILL, before)
    assert_opens(database, folder, sample)


@pytest.mark.parametrize("sample", ["v1", "site"])
def test_a_backup_opens_whole(database, folder, sample):
    result = durak(folder, "restore", samples.BACKUPS[sample], **variables(database, sample))
    assert result.returncode == 0, result.stderr
    assert_opens(database, folder, sample, restored=True)


def test_a_start_with_the_clock_two_years_ahead_destroys_nothing(folder):
    load(database := Sqlite(folder), folder, "site")
    with Server(folder, "--workers", "1", **variables(database, "site", ahead=TWO_YEARS)) as server:
        wait_until(lambda: "The clock has jumped" in server.log)
    refused = durak(folder, "sweep", **variables(database, "site", ahead=TWO_YEARS))
    assert (refused.returncode, "nothing was deleted" in refused.stderr) == (1, True)
    assert_opens(database, folder, "site")
