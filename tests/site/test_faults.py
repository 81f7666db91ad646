"""What goes wrong around a real server, and that no game suffers from it."""

import os
import resource
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from random import Random

import pytest
from playwright.sync_api import expect

from tests.site.player import Player
from tests.site.servers import Server, Sqlite, listening, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")


def assert_unavailable(response):
    assert response.status == 503
    assert response.headers["Retry-After"]
    assert "Сервер занят" in response.text


def assert_goes_on(player):
    """The stored game is the one on the player's screen, and it can be finished."""
    assert player.twin().reload().sight() == player.sight()
    player.finish()


def test_every_acknowledged_move_outlives_twenty_kills(new_folder):
    def play_until_cut_off(player):
        try:
            while True:
                player.press()
        except (OSError, HTTPException):
            return player

    rng = Random(0)
    with Server(new_folder(), "--workers", "2") as server, ThreadPoolExecutor(6) as pool:
        players = [Player(server, seed=seed).deal() for seed in range(6)]
        for _ in range(20):
            before = [player.position for player in players]
            playing = pool.map(play_until_cut_off, players)
            wait_until(lambda before=before: all(map(str.__ne__, before, (one.position for one in players))))
            time.sleep(rng.uniform(0, 0.1))
            server.kill()
            acknowledged = [(player.sight(), player.find(r'data-next-seal="(\w+)"')) for player in playing]
            server.start()
            for player, (sight, next_seal) in zip(players, acknowledged, strict=True):
                # The press that was cut off may have been stored with its answer still unsent.
                if player.reload().sight() != sight:
                    assert (
                        player.seal == next_seal if next_seal else int(player.position) == int(sight[0]) + 1
                    )
        assert Sqlite(server.folder).query("PRAGMA integrity_check") == [("ok",)]


def test_a_locked_database_answers_503_and_keeps_the_game(site):
    player = Player(site.nodes[0]).deal().play(5)
    with closing(site.database.connect()) as connection:
        connection.execute(site.database.lock)
        assert_unavailable(player.send())
    assert_goes_on(player)


def test_a_request_that_waits_holds_up_no_other(new_folder):
    with Server(new_folder(), "--workers", "1") as server, ThreadPoolExecutor(4) as pool:
        players, pressing = [Player(server).deal() for _ in range(4)], []
        with closing(Sqlite(server.folder).connect()) as connection:
            connection.execute(Sqlite.lock)
            for player in players:
                pressing.append(pool.submit(player.press))
                time.sleep(0.05)
                assert Player(server).request("/robots.txt").status == 200
                assert not any(press.done() for press in pressing)
        assert all(press.result() for press in pressing)


def test_the_board_offers_a_retry_until_the_database_is_back(on_sqlite, page):
    player = Player(on_sqlite.nodes[0]).deal()
    while 'value="take">' not in player.html:
        player.press()
    url = player.server.url
    page.context.add_cookies(
        [{"name": name, "value": value, "url": url} for name, value in player.cookies.items()]
    )
    page.goto(url)
    with closing(on_sqlite.database.connect()) as connection:
        connection.execute(on_sqlite.database.lock)
        page.click('[data-action="take"]')
        expect(page.locator("#fault")).to_contain_text("Сервер занят", timeout=10_000)
    expect(page.locator('[name="position"]')).to_have_value(player.position)
    page.click("#fault button")
    expect(page.locator('[name="position"]')).not_to_have_value(player.position)
    expect(page.locator("#fault")).to_be_hidden()


def test_a_crash_of_postgresql_answers_503_and_keeps_the_game(on_postgresql, cluster):
    player = Player(on_postgresql.nodes[0]).deal().play(5)
    cluster.crash()
    try:
        assert_unavailable(player.send())
        assert_unavailable(player.request("/"))
        assert_unavailable(player.request("/", {"do": "without a token"}))
        assert player.request("/health/").status == 503
    finally:
        cluster.start()
    assert player.request("/health/").status == 200
    assert_goes_on(player)


@linux_only
def test_a_disk_that_takes_no_more_answers_503_and_keeps_the_game(on_sqlite):
    server = on_sqlite.nodes[0]
    player, newcomer = Player(server).deal().play(5), Player(server).reload()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        for worker in server.workers:
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (0, usual[1]))
        assert_unavailable(player.send())
        assert_unavailable(newcomer.send("deal"))
        assert player.request("/health/").status == 503
    finally:
        for worker in server.workers:
            resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)
    assert_goes_on(player)
    newcomer.press("deal")


@pytest.mark.parametrize(
    "change", ["DELETE FROM django_session", "UPDATE django_session SET expire_date = '2001-01-01 00:00:00'"]
)
def test_a_session_that_goes_in_mid_request_gives_a_new_game_and_says_why(site, change):
    player = Player(site.nodes[0], "/en/").deal()
    while player.state != "visitor":
        player.press()
    seal = player.seal
    with closing(site.database.connect()) as connection, ThreadPoolExecutor(1) as pool:
        connection.execute("BEGIN")
        connection.execute(f"{change} WHERE session_key = '{player.cookies['sessionid']}'")
        pressing = pool.submit(player.press)  # it reads the session, then waits to write it
        time.sleep(0.3)
        assert not pressing.done()
        connection.execute("COMMIT")
        pressing.result()
    assert "expired or was erased" in player.notice
    assert player.seal not in (seal, None)
    assert_goes_on(player)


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
        assert_goes_on(player)


@linux_only
def test_a_dead_worker_is_replaced_and_no_worker_outlives_the_command(new_folder):
    with Server(new_folder(), "--workers", "2") as server:
        player = Player(server).deal()
        wait_until(lambda: len(server.workers) == 2)
        dead = server.workers[0]
        os.kill(dead, signal.SIGKILL)
        wait_until(lambda: dead not in server.workers and len(server.workers) == 2)
        assert_goes_on(player)
        server.process.kill()
        wait_until(lambda: not listening(server.port), 10)
