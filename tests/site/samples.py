"""The saved sites of earlier releases, and what their visitors must find after an upgrade."""

import json
import re
from datetime import UTC, datetime

from bs4 import BeautifulSoup

from tests.site.friends import PLAY
from tests.site.servers import ROOT, wait_until

SAVED = ROOT / "tests/saved"
SITE = json.loads((SAVED / "site-v5.json").read_text(encoding="utf-8"))
BROWSERS, ROOM = SITE["browsers"], f"/room/{SITE['room']['code']}/"
ZONES = ("#hand", "#table")
MADE_AT = {"v1": datetime(2026, 12, 26, tzinfo=UTC), "site": datetime(2026, 12, 31, 11, tzinfo=UTC)}
MADE_AT["rows"] = MADE_AT["site"]  # the same site, as release 2 stores it


def soup(text):
    return BeautifulSoup(text, "html.parser")


def seen(tab):
    page = soup(tab.reload().html)
    hand, table = ([card["data-card"] for card in page.select(f"{zone} [data-card]")] for zone in ZONES)
    board = page.select_one("#board")
    you = board.get("data-you")
    return {"state": tab.state, "position": tab.position, "you": you, "hand": sorted(hand), "table": table}


def assert_first_site_whole(open_tab, query, restored):
    """It has one visitor, with a game finished and the next one begun."""
    tab = open_tab("/", {"sessionid": "c8a0c425cc136343cce73a4d1e1f49f3"}).reload()
    assert (tab.position, " ".join(sorted(tab.cards))) == (
        "345648802377",
        "7c 7d 7h 8c 8d 8s 9c 9d Qc Qd Tc Th",
    )
    tab.finish()
    assert query("SELECT count(*) FROM progress_player WHERE visitor_id IS NOT NULL") == [(2,)]


def assert_small_site_whole(open_tab, query, restored):
    jars = {name: dict(browser["cookies"]) for name, browser in BROWSERS.items()}
    for name, browser in BROWSERS.items():
        for path, shown in browser["boards"].items() if name != "removed_guest" else ():
            assert seen(open_tab(path, jars[name])) == shown, (name, path)

    host = BROWSERS["host"]
    for name in ("host", "host_elsewhere"):
        tab = open_tab("/", jars[name])
        stats = soup(tab.request("/stats/").text).main
        words = " ".join(stats.get_text(" ").split())
        assert f"{host['rating']['value']} ± {host['rating']['deviation']}" in words
        assert "Победы 1 Ничьи 0 Поражения 3" in words
        assert set(re.findall(r"точность \d+%", host["stats_page"])) <= set(
            re.findall(r"точность \d+%", words)
        )
        *public, sealed = (game["link"] for game in host["finished"])
        assert all(link in str(stats) for link in [*public, SITE["room"]["earlier_game"]["link"]])
        assert sealed not in str(stats)
        checked = soup(tab.request("/settings/").text).select("input[checked]")
        assert host["settings"].items() <= {one["name"]: one.get("value", "on") for one in checked}.items()
        puzzles = soup(tab.request("/puzzles/").text)
        for number, mark in host["puzzles"].items():
            assert mark in puzzles.select_one(f'details a[href="/puzzles/{number}/"]')["class"]
    assert {(link,) for link, _ in host["mistakes"]} == set(query("SELECT link FROM progress_mistake"))
    kept = str(
        query("SELECT value FROM visitors_unreadablevalue") + query("SELECT state FROM solo_savedgame")
    )
    for name in ("unreadable_value", "unreadable_session"):
        assert all(value in kept for value in BROWSERS[name]["kept"])

    # Each browser that shared the session plays on in the same game, and keeps its old cookie.
    for name, other in (("host", "host_elsewhere"), ("host_elsewhere", "host")):
        assert (
            open_tab("/", jars[name]).reload().press().sight() == open_tab("/", jars[other]).reload().sight()
        )
    assert all(jars[name]["sessionid"] == BROWSERS[name]["cookies"]["sessionid"] for name in jars)

    host_tab, guest, removed = (open_tab(ROOM, jars[name]) for name in ("host", "guest", "removed_guest"))
    refusal = removed.request(ROOM)  # that release let them watch
    assert (refusal.status, 'id="board"' in refusal.text) == (403, False)
    assert ('id="restored"' in host_tab.reload().html) == restored

    def has_played_on():
        for tab in (host_tab, guest):
            if presses := [do for do in tab.reload().enabled if do.startswith(PLAY)]:
                tab.press(presses[0])
        return int(guest.reload().position.split(".")[1]) >= len(SITE["room"]["moves"]) + 2

    wait_until(has_played_on)


CHECKS = {"v1": assert_first_site_whole, "site": assert_small_site_whole, "rows": assert_small_site_whole}
DATABASES = {
    "v1": SAVED / "database-v1.sql",
    "site": SAVED / "database-v5.sql",
    "rows": SAVED / "database-v7.sql",
}
BACKUPS = {
    "v1": SAVED / "backup-v1.jsonl.gz",
    "site": SAVED / "backup-v2-site.jsonl.gz",
    "rows": SAVED / "backup-v3.jsonl.gz",
}
