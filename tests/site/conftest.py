"""Real sites, started once and shared by the tests."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import pytest

from tests.site.friends import HURRIED
from tests.site.servers import Cluster, Database, Server, Sqlite, durak

collect_ignore_glob = ["*"] if sys.platform == "win32" else []  # these tests send POSIX signals

SECRET_KEY = "the nodes of one site share this key, and it is long enough"


class Site(NamedTuple):
    nodes: list[Server]
    database: Database


@pytest.fixture(scope="session")
def require():
    def require(found, package):
        if not found:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"This test needs {package}: on Debian, `apt-get install {package}`.")
        return found

    return require


@pytest.fixture(scope="session")
def new_folder(tmp_path_factory):
    """Makes data folders. They begin with the static files collected, which saves each server seconds."""
    first = tmp_path_factory.mktemp("static")
    collected = durak(first, "shell", "-c", "from durak_site.hosting.static_files import collect; collect()")
    assert collected.returncode == 0, collected.stderr

    def new_folder():
        folder = tmp_path_factory.mktemp("data")
        shutil.copytree(first / "static", folder / "static")
        return folder

    return new_folder


@pytest.fixture(scope="session")
def cluster(require):
    require(Cluster.programs(), "postgresql")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def on_sqlite(new_folder):
    """One node with two workers."""
    with Server(new_folder(), "--workers", "2", **HURRIED) as server:
        yield Site([server], Sqlite(server.folder))


@pytest.fixture(scope="session")
def on_postgresql(new_folder, cluster, require):
    """Two nodes that share only the database and the key, started at once on an empty database.

    The first connects directly, and the second through PgBouncer.
    """
    program = require(shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer"), "pgbouncer")
    database = cluster.create("two_nodes")
    variables = {
        "DURAK_SECRET_KEY": SECRET_KEY,
        "DURAK_TRUSTED_PROXIES": "127.0.0.1",
        "DURAK_HINTS_PER_MINUTE": "3",
        **HURRIED,
    }
    with cluster.pgbouncer(program, database) as pooled, ExitStack() as stack, ThreadPoolExecutor() as pool:
        nodes = [
            Server(new_folder(), "--workers", "1", DATABASE_URL=url, **variables)
            for url in (f"{database.url}?application_name=direct", pooled)
        ]
        yield Site(list(pool.map(stack.enter_context, nodes)), database)


@pytest.fixture(params=["on_sqlite", "on_postgresql"])
def site(request):
    return request.getfixturevalue(request.param)
