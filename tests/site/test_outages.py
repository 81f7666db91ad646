"""A database that is locked, full, down, read-only or damaged, under real servers."""

import re
import resource
import sys
import time
from contextlib import ExitStack, closing
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from durak_site.hosting.environment import POOL_SIZE
from game.engine.link import link_of
from game.engine.variants import Rules
from tests.games import random_game
from tests.site.player import Player, at_once
from tests.site.servers import Server, Sqlite, durak, refusal, wait_until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
FOR_ANYONE = ["/rules/", "/games/", "/en/fair/"]
DIRECT = "FROM pg_stat_activity WHERE application_name = 'direct'"  # the first node's connections
BOARD_TIMEOUT = 10  # seconds after which the page gives up on a press


def assert_unavailable(response):
    assert response.status == 503
    assert response.headers["Retry-After"]
    assert "Сервер занят" in response.text


def assert_out_of_order(player, *pages):
    """A press and the health check are refused in good time, and the pages still open."""
    began, requests = time.monotonic(), [("/", player.form(player.choose())), ("/health/",), *zip(pages)]
    press, health, *opened = at_once(lambda request: player.twin().request(*request), requests)
    assert time.monotonic() - began < BOARD_TIMEOUT
    assert_unavailable(press)
    assert health.status == 503
    assert [page.status for page in opened] == [200] * len(pages)
    assert player.session_key


def assert_recovers(player):
    wait_until(lambda: player.request("/health/").status == 200, BOARD_TIMEOUT)
    player.assert_goes_on()


def crowd(player, size):
    """The same board at many addresses, since the requests of one address take turns."""
    tabs = [player.twin() for _ in range(size)]
    for number, tab in enumerate(tabs):
        tab.extra_headers["X-Forwarded-For"] = f"192.0.2.{number}"
    return tabs


@pytest.fixture
def players(on_postgresql):
    """One on the node that connects directly, and one on the node behind PgBouncer."""
    return [Player(node).deal().play(5) for node in on_postgresql.nodes]


def test_a_locked_database_answers_503_and_the_move_is_not_made_later(site):
    players = [Player(node).deal().play(5) for node in site.nodes]
    with closing(site.database.connect()) as connection:
        connection.execute(site.database.lock)
        for response in at_once(Player.send, players):
            assert_unavailable(response)
    for player in players:
        player.assert_goes_on()


def test_the_board_offers_a_retry_until_the_database_is_back(on_sqlite, page):
    player = Player(on_sqlite.nodes[0]).deal()
    while "take" not in player.enabled:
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


@linux_only
def test_a_disk_that_takes_no_more_answers_503_and_keeps_the_game(on_sqlite):
    server = on_sqlite.nodes[0]
    player, newcomer = Player(server).deal().play(5), Player(server).reload()
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        for worker in server.workers:
            resource.prlimit(worker, resource.RLIMIT_FSIZE, (0, usual[1]))
        assert_out_of_order(player, *FOR_ANYONE)
        assert_unavailable(newcomer.send("deal"))
    finally:
        for worker in server.workers:
            resource.prlimit(worker, resource.RLIMIT_FSIZE, usual)
    player.assert_goes_on()
    newcomer.press("deal")


def test_while_postgresql_is_down_only_play_stops(players, cluster):
    cluster.crash()
    try:
        at_once(lambda player: assert_out_of_order(player, *FOR_ANYONE), players)
        lost, stale = at_once(
            lambda request: players[0].request(*request), [("/nowhere/",), ("/", {"do": "without a token"})]
        )
        assert lost.status == 404
        assert_unavailable(stale)
    finally:
        cluster.start()
    at_once(assert_recovers, players)


def test_play_goes_on_after_a_restart_of_postgresql(players, cluster):
    at_once(Player.reload, crowd(players[0], POOL_SIZE))  # the pool grows
    cluster.crash()
    cluster.start()
    at_once(assert_recovers, players)


def test_a_read_only_postgresql_answers_503_until_it_takes_writes(players, on_postgresql):
    player, database = players[0], on_postgresql.database
    with closing(database.connect()) as admin:
        admin.execute(f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = on")
        try:
            # The setting reaches only new connections, and stays with them after it is reset.
            admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {DIRECT}")
            assert_out_of_order(player, "/", *FOR_ANYONE)
        finally:
            admin.execute(f"ALTER DATABASE {admin.info.dbname} RESET default_transaction_read_only")
            admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {DIRECT}")
    assert_recovers(player)


def test_a_workers_connections_stay_within_the_bound_and_all_come_back(players, on_postgresql):
    player, database = players[0], on_postgresql.database

    def press(tab):
        connection = tab.connect()
        headers = tab.headers(posting=True) | tab.extra_headers
        connection.request("POST", "/", urlencode(tab.form(tab.choose())), headers)
        return closing(connection)

    def count(condition="true"):
        return database.query(f"SELECT count(*) {DIRECT} AND {condition}")[0][0]

    for _ in range(2):  # the second crowd gets as many as the first, so none was lost with its visitor
        with closing(database.connect()) as connection, ExitStack() as leaving:
            connection.execute(database.lock)
            for tab in crowd(player.reload(), 3 * POOL_SIZE):
                leaving.enter_context(press(tab))
            wait_until(lambda: count("wait_event_type = 'Lock'") == POOL_SIZE)
            assert count() == POOL_SIZE
        wait_until(lambda: player.request("/health/").status == 200 and not count("state <> 'idle'"))


def test_a_damaged_file_answers_503_and_the_logs_advice_mends_it(new_folder, tmp_path):
    database, backup = Sqlite(folder := new_folder()), tmp_path / "backup.gz"
    with Server(folder, "--workers", "1") as server:
        player = Player(server).deal().play(3)
        assert durak(folder, "backup", backup).returncode == 0
    database.query("PRAGMA wal_checkpoint(TRUNCATE)")
    [(number,)] = database.query(
        "SELECT pageno FROM dbstat WHERE name = 'django_session' AND pagetype = 'leaf' ORDER BY path LIMIT 1"
    )
    with database.path.open("r+b") as file:
        file.seek((number - 1) * 4096)
        file.write(b"\xff" * 4096)

    with server:
        assert_out_of_order(player, *FOR_ANYONE, f"/review/{link_of(random_game(0, Rules()))}/")
        assert re.search("503 POST /.*run `durak restore`", server.log)
    whole = backup.read_bytes()
    assert f"{database.path} is damaged: stop the site, move" in refusal(durak(folder, "backup", backup))
    assert backup.read_bytes() == whole

    for file in folder.glob("durak.sqlite3*"):
        file.rename(tmp_path / file.name)
    assert durak(folder, "restore", backup).returncode == 0
    with server:
        assert_recovers(player)
