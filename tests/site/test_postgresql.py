"""The tests of storage once more on PostgreSQL, and the move there from SQLite."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from game.engine.link import link_of
from game.engine.variants import Rules
from tests.games import random_game
from tests.site.player import Player
from tests.site.samples import soup
from tests.site.servers import ROOT, Cluster, Server, durak, free_port, refusal

STORAGE_TESTS = [
    "tests/site/test_backups.py",
    "tests/site/test_housekeeping.py",
    "tests/site/test_limits.py",
    "tests/site/test_stats.py",
    "tests/compatibility/test_databases.py",
]


def test_the_storage_tests_pass_on_postgresql(cluster):
    env = os.environ | {"TEST_DATABASE_URL": cluster.create("storage").url}
    command = [sys.executable, "-m", "pytest", "-q", "-n0", "-p", "no:cacheprovider", *STORAGE_TESTS]
    result = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout


def run(site, *arguments):
    """With the last node's database, which on PostgreSQL is behind PgBouncer."""
    node = site.nodes[-1]
    return durak(node.folder, *arguments, DATABASE_URL=node.env.get("DATABASE_URL", ""))


def test_a_backup_disturbs_no_player_and_opens_on_the_other_database(site, cluster, new_folder, tmp_path):
    player, busy = Player(site.nodes[0]).deal().finish().press("again").play(7), Player(site.nodes[0]).deal()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run, site, "backup", backup := tmp_path / "move.jsonl.gz")
        while not running.done():
            busy.press()
    assert running.result().returncode == 0, running.result().stderr
    assert "already has visitors" in refusal(run(site, "restore", backup))
    busy.assert_goes_on()

    folder = new_folder()
    other = {} if site.database.env else cluster.create(folder.name).env
    assert durak(folder, "restore", backup, **other).returncode == 0
    with Server(folder, "--workers", "1", **other) as server:
        moved = player.twin(server).reload()
        assert moved.sight() == player.sight()
        assert len({soup(tab.request("/stats/").text).main.text for tab in (moved, player)}) == 1
        moved.finish()


def test_the_systemd_unit_lets_libpq_use_tls(require, tmp_path):
    require(Cluster.programs(), "postgresql")
    require(shutil.which("openssl"), "openssl")
    hidden = tmp_path / "home"
    hidden.symlink_to(hidden)  # like ProtectHome, it gives an error other than "no such file", even to root
    unit = (ROOT / "docs/deploy/durak.service").read_text("utf-8").replace("/var/lib/durak", str(tmp_path))
    from_unit = dict(re.findall(r"^Environment=(\w+)=(.*)", unit, re.MULTILINE))
    code = (
        "from django.db import connection as c; c.ensure_connection(); print(c.connection.pgconn.ssl_in_use)"
    )

    def uses_tls(query, **variables):
        variables = {"HOME": str(hidden), "DATABASE_URL": database.url + query} | variables
        return durak(tmp_path, "shell", "-v0", "-c", code, **variables).stdout == "True\n"

    with Cluster(tls=True) as cluster:
        database = cluster.create("tls")
        assert not uses_tls("")
        assert uses_tls("", **from_unit)
        assert uses_tls("?sslmode=require", **from_unit)


def test_of_two_hosts_in_the_url_the_one_that_answers_is_used(cluster, new_folder):
    url = cluster.create("two_hosts").url.replace("@", f"@127.0.0.1:{free_port()},")
    with Server(new_folder(), "--workers", "1", DATABASE_URL=url) as server:
        Player(server).deal().play(3)


def test_a_review_begun_on_one_node_is_carried_on_by_the_other(on_postgresql):
    path = f"/review/{link_of(random_game(0, Rules()))}/"
    first, second = (Player(node) for node in on_postgresql.nodes)
    slices = [node.request(f"{path}analysis/") for node in (first, second)]
    assert [response.status for response in slices] == [200, 200]
    assert slices[0].text != slices[1].text
