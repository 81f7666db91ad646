"""Dead workers, restarts and lost sessions under a real server, and that no game suffers from them."""

import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.site.player import Player
from tests.site.servers import DURAK, Server, Sqlite, listening, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


@pytest.mark.parametrize(
    "change", ["DELETE FROM django_session", "UPDATE django_session SET expire_date = '2001-01-01 00:00:00'"]
)
def test_a_session_that_goes_in_mid_request_gives_a_new_game_and_says_why(site, change):
    player = Player(site.nodes[0], "/en/").deal()
    while player.state != "visitor":
        player.press()
    seal, key = player.seal, player.cookies["sessionid"]
    with closing(site.database.connect()) as connection, ThreadPoolExecutor(1) as pool:
        connection.execute("BEGIN")
        connection.execute(f"{change} WHERE session_key = '{key}'")
        pressing = pool.submit(player.press)  # it reads the session, then waits to write it
        time.sleep(0.3)
        assert not pressing.done()
        connection.execute("COMMIT")
        pressing.result()
    assert "expired or was erased" in player.notice
    assert player.seal not in (seal, None)
    assert player.cookies["sessionid"] != key
    player.assert_goes_on()


def test_games_and_open_pages_outlive_a_new_secret_key_and_a_graceful_stop(new_folder):
    with Server(new_folder(), "--workers", "1") as server, ThreadPoolExecutor(1) as pool:
        player = Player(server).deal().finish().press("again").play(3)
        with closing(Sqlite(server.folder).connect()) as connection:
            connection.execute(Sqlite.lock)
            pressing = pool.submit(player.press)
            time.sleep(0.3)
            server.process.terminate()
            time.sleep(0.3)
            assert not pressing.done()
        pressing.result()
        assert server.process.wait(15) == 0

        server.env["DURAK_SECRET_KEY"] = "a key that has nothing in common with the one generated at first"
        server.start()
        assert not player.press().notice
        player.assert_goes_on()


@linux_only
def test_a_worker_is_replaced_however_often_it_dies_and_none_outlives_the_command(new_folder):
    with Server(new_folder(), "--workers", "2") as server:
        player = Player(server).deal()
        wait_until(lambda: len(server.workers) == 2)
        survivor = server.workers[0]
        for _ in range(4):
            [dead] = set(server.workers) - {survivor}
            os.kill(dead, signal.SIGKILL)
            wait_until(lambda dead=dead: len(set(server.workers) - {dead}) == 2)
        player.assert_goes_on()
        server.process.kill()
        wait_until(lambda: not listening(server.port), 10)


def test_a_closed_terminal_stops_the_server(new_folder):
    with Server(new_folder(), "--workers", "2") as server:
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.process.wait(15) == 0
        assert not listening(server.port)


def test_under_nohup_a_closed_terminal_changes_nothing(new_folder):
    with Server(new_folder(), "--workers", "1", command=["nohup", *DURAK]) as server:
        workers = server.workers
        os.killpg(server.process.pid, signal.SIGHUP)
        Player(server).deal().finish()
        assert server.workers == workers
