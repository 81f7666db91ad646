"""Real processes for tests and benchmarks: the site, PostgreSQL and PgBouncer, on loopback."""

import os
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psycopg

ROOT = Path(__file__).resolve().parents[2]
DURAK = [str(Path(sys.executable).with_name("durak"))]
_PGBOUNCER = """
[databases]
* = host=127.0.0.1 port={server} user=durak
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_login_retry = 1
query_wait_timeout = 3
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return result


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


def environment(folder, **variables):
    """A new user's environment, but for the compiled code, which all servers share."""
    ours = ("DURAK_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return {"NUMBA_CACHE_DIR": "", **kept, "DURAK_DATA_DIR": str(folder), **variables}


def durak(folder, *arguments, stdin="", **variables):
    """Run the command to its end."""
    env = environment(folder, **variables)
    return subprocess.run(
        [*DURAK, *arguments], input=stdin, env=env, capture_output=True, encoding="utf-8", timeout=240
    )


def refusal(result):
    """The one sentence with which a command has failed."""
    assert result.returncode == 1
    [sentence] = result.stderr.splitlines()
    return sentence


def make_certificate(folder):
    """Writes a self-signed `fullchain.pem` for localhost, and its `privkey.pem`."""
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    files = "-keyout privkey.pem -out fullchain.pem"
    subprocess.run(
        ["openssl", *certificate.split(), *files.split()], cwd=folder, check=True, capture_output=True
    )


def children(pid):
    """Needs Linux."""
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_bytes().split()]


def _heed_signals():
    """A child inherits ignored signals, as when the tests run under `nohup` or in the background."""
    for number in (signal.SIGHUP, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)


class Server:
    """`durak` in a process group of its own. It keeps its port from one start to the next."""

    def __init__(self, folder, *arguments, command=DURAK, ready="Durak is at", **variables):
        self.folder, self.port, self._ready = folder, free_port(), ready
        self.command = [*command, "--port", str(self.port), *arguments]
        self.env = environment(folder, **variables)
        self.url = f"http://127.0.0.1:{self.port}"
        self._log = folder.with_name(f"{folder.name}-{self.port}.log")

    def start(self):
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command,
                env=self.env,
                cwd=self._log.parent,
                stdout=log,
                stderr=log,
                start_new_session=True,
                preexec_fn=_heed_signals,
            )
        wait_until(lambda: self._ready in self.log or self.process.poll() is not None, 240)
        assert self.process.poll() is None, self.log
        return self

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    @property
    def workers(self):
        return children(self.process.pid)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        wait_until(lambda: not listening(self.port))

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.kill()


class Database:
    def query(self, sql):
        with closing(self.connect()) as connection:
            cursor = connection.execute(sql)
            return cursor.fetchall() if cursor.description else []


class Sqlite(Database):
    lock = "BEGIN IMMEDIATE"

    def __init__(self, folder):
        self.path, self.env = folder / "durak.sqlite3", {}

    def connect(self):
        return sqlite3.connect(self.path, isolation_level=None)


class Postgres(Database):
    lock = (
        "BEGIN; LOCK TABLE django_session, solo_savedgame IN EXCLUSIVE MODE"  # as on SQLite, reading goes on
    )

    def __init__(self, url):
        self.url, self.env = url, {"DATABASE_URL": url}

    def connect(self):
        return psycopg.connect(self.url, autocommit=True, options="-c timezone=UTC")  # as Django does


class Cluster:
    """A PostgreSQL server in a temporary folder."""

    def __init__(self, tls=False):
        self._tls = tls

    @staticmethod
    def programs():
        """Debian keeps them off PATH."""
        debian = sorted(
            Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
        )
        initdb = shutil.which("initdb") or (debian and debian[-1])
        return Path(initdb).parent if initdb else None

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="durak-postgresql-")), free_port()
        self._user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--auth=trust", "--username=durak", "--encoding=UTF8", "--no-sync")
        if self._tls:
            make_certificate(self.folder)
            for name, usual in (("fullchain.pem", "server.crt"), ("privkey.pem", "server.key")):
                shutil.chown(
                    (self.folder / name).rename(self.folder / "data" / usual), self._user or os.getuid()
                )
        self.start()
        return self

    def __exit__(self, *error):
        with suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -N 200 -c ssl={self._tls}"
        self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")

    def crash(self):
        self._run("pg_ctl", "stop", "--mode=immediate")

    @contextmanager
    def pgbouncer(self, program, database):
        """Yields the database's URL through a PgBouncer that pools by transaction."""
        port = free_port()
        (self.folder / "pgbouncer.ini").write_text(_PGBOUNCER.format(server=self.port, port=port), "utf-8")
        with subprocess.Popen([program, "-q", "pgbouncer.ini"], user=self._user, cwd=self.folder) as process:
            try:
                wait_until(lambda: listening(port))
                yield database.url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()

    def create(self, name):
        url, name = f"postgresql://durak@127.0.0.1:{self.port}", re.sub(r"\W", "_", name)
        Postgres(f"{url}/postgres").query(f"CREATE DATABASE {name}")
        return Postgres(f"{url}/{name}")

    def _run(self, program, *arguments):
        command = [self.programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self.folder, check=True, capture_output=True)
