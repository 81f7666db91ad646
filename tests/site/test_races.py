"""Requests at the same moment: over two workers on SQLite, and over two nodes on PostgreSQL."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Barrier

from tests.site.player import Player
from tests.site.servers import wait_until

PATHS = ("/", "/perevodnoy/", "/prostoy/")


def at_once(action, tabs):
    barrier = Barrier(len(tabs))

    def run(tab):
        barrier.wait()
        return action(tab)

    with ThreadPoolExecutor(len(tabs)) as pool:
        return list(pool.map(run, tabs))


def stored(site, player):
    """The session, and how many games are filed under it."""
    mine = player.cookies["sessionid"]
    [(data,)] = site.database.query(f"SELECT session_data FROM django_session WHERE session_key = '{mine}'")
    [(filed,)] = site.database.query(f"SELECT count(*) FROM game_finishedgame WHERE session_id = '{mine}'")
    return json.loads(data), filed


def test_eight_copies_of_every_press_of_a_game_play_it_once(site):
    player, nodes = Player(site.nodes[0]).deal(), cycle(site.nodes)
    while player.state != "over":
        before, do = int(player.position), player.choose()
        tabs = at_once(lambda tab, do=do: tab.press(do), [player.twin(next(nodes)) for _ in range(8)])
        assert int(player.reload().position) == before + 1
        assert all(tab.sight() == player.sight() for tab in tabs)
    session, filed = stored(site, player)
    assert filed == sum(session["score:podkidnoy"]["tallies"]["all"][:3]) == 1


def test_three_variants_at_once_lose_no_move(site):
    first, nodes = Player(site.nodes[0]).deal(), cycle(site.nodes)

    def play(tab):
        tab.deal()
        while tab.state != "over":
            before = int(tab.position)
            tab.server = next(nodes)
            assert int(tab.press().position) == before + 1
            assert not tab.notice
        return tab.sight()

    tabs = [Player(site.nodes[0], path, first.cookies) for path in PATHS]
    assert at_once(play, tabs) == [tab.reload().sight() for tab in tabs]
    session, filed = stored(site, first)
    assert filed == sum(key.startswith("score:") for key in session) == 3


def test_first_deals_at_once_end_in_one_session_and_one_game(site):
    player, nodes = Player(site.nodes[0]).reload(), cycle(site.nodes)
    tabs = [Player(next(nodes), cookies=dict(player.cookies)) for _ in range(8)]
    at_once(lambda tab: tab.press("deal"), tabs)
    assert len({(tab.cookies["sessionid"], tab.seal) for tab in tabs}) == 1


def test_erasing_while_a_game_ends_is_no_error(site):
    for _ in range(10):
        player = Player(site.nodes[0]).deal()
        while player.state == "computer":
            player.press()
        eraser = Player(site.nodes[-1], "/erase/", dict(player.press("resign").cookies))
        answers = at_once(lambda tab: tab.send("resign"), [player, eraser])
        assert [answer.status for answer in answers] == [200, 302]


def test_a_rate_limit_holds_across_nodes(on_postgresql):
    def hint(node, address):
        player = Player(node, X_Forwarded_For=address).deal()
        while 'value="hint" title' not in player.html:
            player.press()
        return player.send("hint").status

    wait_until(lambda: time.time() % 60 < 48)  # three are allowed in each minute of the clock
    statuses = [hint(on_postgresql.nodes[turn % 2], "192.0.2.1") for turn in range(5)]
    assert statuses == [200, 200, 200, 429, 429]
    assert hint(on_postgresql.nodes[0], "192.0.2.2") == 200
