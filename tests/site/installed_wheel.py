"""Builds the wheel, installs it far from the checkout and plays there.

It needs uv and the package index, and compiles the computer player afresh, so it runs only when named:
`uv run pytest -n0 tests/site/installed_wheel.py`.
"""

import re
import subprocess
import sys

from tests.site.player import Player
from tests.site.servers import ROOT, Server


def test_the_installed_wheel_serves_the_whole_site(tmp_path):
    def uv(*arguments):
        subprocess.run(["uv", "--quiet", *arguments], cwd=tmp_path, check=True)

    uv("build", "--out-dir", "dist", ROOT)  # by way of the source archive
    uv("venv", "--python", sys.executable, "venv")
    uv("pip", "install", "--python", "venv", *tmp_path.glob("dist/*.whl"))
    command = tmp_path / "venv/bin/durak"
    server = Server(tmp_path / "data", command=[command])
    del server.env["NUMBA_CACHE_DIR"]

    with server:
        player = Player(server).reload()
        assert "Раздаём карты" in player.html
        for path in re.findall(r'"(/static/[^"#]+)', player.html):
            assert player.request(path).status == 200
        player.press("deal").finish()
        pages = re.findall(rf"<loc>{server.url}([^<]+)", player.request("/sitemap.xml").text)
        assert "/rules/" in pages
        assert [page for page in [*pages, "/puzzles/"] if player.request(page).status not in (200, 302)] == []
        record = player.request("/game/podkidnoy/record/").text

    def run(*arguments):
        return subprocess.run(
            [command, *arguments],
            input=record,
            env=server.env,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
        )

    assert '"decisions"' in run("review", "--json", "-").stdout
    assert list(server.folder.rglob("*.nbi"))
    assert not list((tmp_path / "venv").rglob("*.nbi"))

    [weights] = (tmp_path / "venv").rglob("game/ai/weights.npz")
    weights.unlink()
    refused = run("--port", "0")
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "are missing" in refused.stderr
