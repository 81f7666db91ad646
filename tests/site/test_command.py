"""`durak` and `manage.py`, run as a user runs them."""

import json
import os
import re
import shutil
import signal
import sys
import tomllib
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest

from game.engine.record import record_to_json
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from game.engine.view_json import view_to_json
from tests.games import random_game
from tests.site.player import Player, at_once
from tests.site.servers import ROOT, Server, Sqlite, durak, free_port, refusal, wait_until

pytestmark = pytest.mark.processes
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it is done only on Linux")


@pytest.fixture
def unwritable(tmp_path):
    """Even for root."""
    (tmp_path / "file").touch()
    return tmp_path / "file" / "data"


def test_help_and_version_need_no_data_folder(unwritable):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert durak(unwritable, "--version").stdout == f"durak {version}\n"
    assert "--workers" in durak(unwritable, "--help").stdout
    assert "from 1 to 256" in durak(unwritable, "--workers", "0").stderr


def test_a_port_that_another_copy_holds_gets_one_sentence(on_sqlite, tmp_path):
    port = on_sqlite.nodes[0].port
    assert (
        refusal(durak(tmp_path, "--port", str(port))) == f"Port {port} is in use; choose another with --port."
    )


@linux_only
def test_of_two_copies_started_together_one_says_that_the_port_is_taken(new_folder):
    first, second = Server(new_folder(), "--workers", "1"), Server(new_folder())
    second.command = first.command

    def start(server):
        with suppress(AssertionError):
            return server.start()

    try:
        assert sum(map(bool, at_once(start, [first, second]))) == 1
        assert f"Port {first.port} is in use" in first.log + second.log
    finally:
        at_once(Server.kill, [first, second])


@linux_only
def test_workers_are_forked_on_any_python_and_may_open_as_many_files_as_allowed(new_folder):
    code = (
        "import multiprocessing as m, resource as r, durak_site.hosting.command as c; "
        "m.set_start_method('forkserver'); r.setrlimit(r.RLIMIT_NOFILE, (256, 1000)); c.main()"
    )  # that method is the default from Python 3.14
    with Server(new_folder(), "--workers", "1", command=[sys.executable, "-c", code]) as server:
        [worker] = server.workers
        assert code in Path(f"/proc/{worker}/cmdline").read_text("utf-8")
        assert re.search(r"open files +1000 +1000", Path(f"/proc/{worker}/limits").read_text("utf-8"))


def test_lost_or_emptied_static_files_are_made_anew(new_folder):
    folder = new_folder()
    (folder / "static/staticfiles.json").write_bytes(b"")
    shutil.rmtree(folder / "static/board")
    for style in folder.glob("static/site/site.*"):
        style.write_bytes(b"")
    with Server(folder, "--workers", "1") as server:
        player = Player(server).reload()
        files = [player.request(path) for path in set(re.findall(r'"(/static/[^"#]+)', player.html))]
        assert {(file.status, bool(file.text)) for file in files} == {(200, True)}


def test_an_unwritable_data_folder_gets_one_sentence(unwritable):
    assert f"Cannot write to the data folder {unwritable}" in refusal(durak(unwritable, "--port", "0"))


def test_a_bad_setting_gets_one_sentence(tmp_path):
    assert "https://durak.example" in refusal(durak(tmp_path, "check", DURAK_PUBLIC_URL="example.org"))


def test_a_database_that_cannot_be_used_gets_one_sentence(tmp_path):
    url = f"postgresql://durak:hunter2@127.0.0.1:{free_port()}/durak"
    sentence = refusal(durak(tmp_path, "--port", "0", DATABASE_URL=url))
    assert "refused" in sentence
    assert "hunter2" not in sentence
    (tmp_path / "durak.sqlite3").write_text("something else" * 100)
    assert "is damaged: stop the site" in refusal(durak(tmp_path, "--port", "0"))


def test_a_pipe_gets_utf_8_whatever_the_systems_code_page(tmp_path):
    sentence = refusal(durak(tmp_path, "restore", tmp_path / "копия.gz", PYTHONIOENCODING="cp1252"))
    assert "копия.gz" in sentence
    assert not (tmp_path / "durak.sqlite3").exists()


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    result = durak(tmp_path, "check", "--deploy", DURAK_PUBLIC_URL="https://durak.example")
    assert result.stdout == "System check identified no issues (2 silenced).\n"


def test_the_games_commands_need_neither_a_database_nor_a_data_folder(unwritable):
    def run(*arguments, stdin=None):
        result = durak(unwritable, *arguments, stdin=json.dumps(stdin), NUMBA_CACHE_DIR="")
        assert result.returncode == 0, result.stderr
        return result.stdout

    game = random_game(0, Rules())
    view = view_to_json(view_of(game.positions[0], game.positions[0].turn))
    record = record_to_json(game)
    assert run("bot", stdin=view).strip() in view["legal"]
    assert json.loads(run("match", "novice", "novice", "--deals=2", "--jobs=1", "--json"))
    assert json.loads(run("replay", "--json", "-", stdin=record))["result"] == game.replay().result
    assert json.loads(run("review", "--json", "-", stdin=record | {"moves": record["moves"][:4]}))[
        "decisions"
    ]


def test_only_a_server_opened_to_the_network_answers_to_any_name(on_sqlite, new_folder):
    assert Player(on_sqlite.nodes[0], Host="laptop.local").request("/").status == 400
    with Server(new_folder(), "--host", "0.0.0.0", "--workers", "1") as server:
        assert "On a phone" in server.log
        Player(server, Host="laptop.local:8000", Origin="http://laptop.local:8000").deal().play(3)


def test_a_server_clears_expired_sessions_by_itself_and_stops_past_idle_connections(new_folder):
    database = Sqlite(folder := new_folder())
    assert durak(folder, "migrate").returncode == 0
    database.query("INSERT INTO django_session VALUES ('old', '{}', '2001-01-01 00:00:00')")
    with (
        Server(folder, "--workers", "1") as server,
        closing(HTTPConnection("127.0.0.1", server.port)) as idle,
    ):
        wait_until(lambda: not database.query("SELECT * FROM django_session"))
        idle.request("GET", "/health/")
        assert idle.getresponse().read() == b"ok\n"
        server.process.terminate()
        assert server.process.wait(8) == 0  # sooner than a worker would be killed
        assert server.log.splitlines()[-1].startswith("Durak is at")


def test_runserver_works_on_an_empty_data_folder(tmp_path):
    server = Server(tmp_path / "data", ready="Quit the server", PYTHONUNBUFFERED="1")
    server.command = [sys.executable, ROOT / "manage.py", "runserver", "--noreload", str(server.port)]
    with server:
        player = Player(server).reload()
        assert player.request(re.search(r'"(/static/site/\w+\.css)"', player.html)[1]).status == 200
        player.press("deal").play(3)


def test_workers_started_afresh_as_on_macos_and_windows_serve_and_stop_at_ctrl_c(new_folder):
    code = (
        "import multiprocessing as m, durak_site.hosting.command as c; m.set_start_method('spawn'); c.main()"
    )
    with Server(new_folder(), "--workers", "1", command=[sys.executable, "-c", code]) as server:
        Player(server).deal().play(5)
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(15) == 0
        assert server.log.splitlines()[-1].startswith("Durak is at")
