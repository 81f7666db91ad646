"""The tests of storage once more on PostgreSQL, and the move there from SQLite."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from game.engine.link import link_of
from game.engine.variants import Rules
from tests.games import random_game
from tests.site.player import Player
from tests.site.servers import ROOT, durak

STORAGE_TESTS = [
    "tests/site/test_backups.py",
    "tests/site/test_housekeeping.py",
    "tests/site/test_limits.py",
    "tests/site/test_sessions.py",
]


def test_the_storage_tests_pass_on_postgresql(cluster):
    env = os.environ | {"TEST_DATABASE_URL": cluster.create("storage").url}
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", *STORAGE_TESTS]
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout


def run(site, *arguments):
    """With the last node's database, which on PostgreSQL is behind PgBouncer."""
    node = site.nodes[-1]
    result = durak(node.folder, *arguments, DATABASE_URL=node.env.get("DATABASE_URL", ""))
    assert result.returncode == 0, result.stderr


def filed(site, player):
    mine = player.cookies["sessionid"]
    return site.database.query(
        f"SELECT record FROM game_finishedgame WHERE session_id = '{mine}' ORDER BY id"
    )


def test_a_visitor_moves_from_sqlite_to_postgresql(on_sqlite, on_postgresql, tmp_path):
    player = Player(on_sqlite.nodes[0]).deal().finish().press("again").play(7)
    run(on_sqlite, "backup", tmp_path / "move.jsonl.gz")
    run(on_postgresql, "restore", tmp_path / "move.jsonl.gz")

    moved = player.twin(on_postgresql.nodes[1]).reload()
    assert moved.sight() == player.sight()
    assert len({tab.request("/stats/").text.partition("<main")[2] for tab in (moved, player)}) == 1
    assert filed(on_postgresql, moved) == filed(on_sqlite, player) != []
    assert len(filed(on_postgresql, moved.finish())) == 2


def test_backup_and_restore_disturb_no_one_who_is_playing(site, tmp_path):
    def beside_a_newcomer(*arguments):
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(run, site, *arguments)
            while not running.done():
                newcomer.press()
            running.result()

    player, newcomer = Player(site.nodes[0]).deal().play(7), Player(site.nodes[-1]).deal()
    then = player.sight()
    beside_a_newcomer("backup", tmp_path / "backup.jsonl.gz")
    player.finish()
    newcomer = Player(site.nodes[-1]).deal()
    beside_a_newcomer("restore", tmp_path / "backup.jsonl.gz")

    assert player.reload().sight() == then
    assert filed(site, player) == []
    assert newcomer.sight() == newcomer.reload().sight()


def test_a_review_begun_on_one_node_is_carried_on_by_the_other(on_postgresql):
    path = f"/review/{link_of(random_game(0, Rules()))}/"
    first, second = (Player(node) for node in on_postgresql.nodes)
    slices = [node.request(f"{path}analysis/") for node in (first, second)]
    assert [response.status for response in slices] == [200, 200]
    assert slices[0].text != slices[1].text
