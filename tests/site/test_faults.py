"""Dead workers, restarts and lost sessions under a real server, and that no game suffers from them."""

import os
import signal
import sys
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.site.player import Player
from tests.site.samples import soup
from tests.site.servers import DURAK, Server, listening, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


def test_an_expired_session_gives_a_new_game_and_says_why(site):
    player = Player(site.nodes[0], "/en/").deal()
    while player.state != "visitor":
        player.press()
    seal, key = player.seal, player.session_key
    site.database.query("DELETE FROM visitors_arrival")  # it is gone long before a session expires
    site.database.query(f"UPDATE django_session SET expire_date = '2001-01-01' WHERE session_key = '{key}'")
    assert "expired or was erased" in player.press().notice
    assert player.seal not in (seal, None)
    assert player.session_key != key
    player.assert_goes_on()


def test_two_copies_on_one_host_leave_each_others_cookies_alone(on_sqlite, on_postgresql):
    jar = {"sessionid": "a" * 32}  # another Django site's
    players = [Player(site.nodes[0], cookies=jar).deal().play(3) for site in (on_sqlite, on_postgresql)]
    for player in players:
        player.assert_goes_on()
    assert players[0].request("/erase/", players[0].form("erase")).status == 302
    players[1].assert_goes_on()
    assert jar["sessionid"] == "a" * 32


def test_a_press_in_hand_games_and_open_pages_outlive_a_stop_and_a_new_secret_key(new_folder):
    with Server(new_folder(), "--workers", "1") as server:
        player = Player(server).deal().finish().press("again").play(3)
        stats, body = player.request("/stats/").text, urlencode(player.form(player.choose())).encode()
        with closing(player.connect()) as connection:
            headers = player.headers(posting=True) | {"Content-Length": len(body), "Expect": "100-continue"}
            connection.request("POST", "/", headers=headers)
            assert connection.sock.recv(100).startswith(b"HTTP/1.1 100")  # the request is in hand
            server.process.terminate()
            wait_until(lambda: not listening(server.port))
            connection.send(body)
            response = connection.getresponse()
            player.receive(response.getheaders(), response.read())
        assert (response.status, server.process.wait(15)) == (200, 0)

        server.env["DURAK_SECRET_KEY"] = "a key that has nothing in common with the one generated at first"
        server.start()
        assert soup(player.request("/stats/").text).main.text == soup(stats).main.text
        assert not player.press().notice
        player.assert_goes_on()


@linux_only
def test_a_dead_worker_is_replaced_and_none_outlives_the_command(new_folder):
    with Server(new_folder(), "--workers", "2") as server:
        player = Player(server).deal()
        wait_until(lambda: len(server.workers) == 2)
        os.kill(dead := server.workers[0], signal.SIGKILL)
        wait_until(lambda: len(set(server.workers) - {dead}) == 2)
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
