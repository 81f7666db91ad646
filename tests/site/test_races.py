"""Requests at the same moment: over two workers on SQLite, and over two nodes on PostgreSQL."""

import json
import time
from itertools import cycle

import pytest

from tests.review.helpers import address, short_game
from tests.site.player import Player, at_once
from tests.site.servers import wait_until

PATHS = ("/", "/perevodnoy/", "/prostoy/")


def stored(site, player):
    """How many games the visitor has in their history, and in their tallies."""
    mine = (
        f"visitor_id = (SELECT session_data FROM django_session WHERE session_key = '{player.session_key}')"
    )
    tallied = f"""SELECT sum(wins + draws + losses) FROM progress_tally WHERE {mine} AND "group" = 'all'"""
    [counts] = site.database.query(f"SELECT count(*), ({tallied}) FROM progress_player WHERE {mine}")
    return counts


def test_eight_copies_of_every_press_of_a_game_play_it_once(site):
    player, nodes = Player(site.nodes[0]).deal(), cycle(site.nodes)
    while player.state != "over":
        before, do = int(player.position), player.choose()
        tabs = at_once(lambda tab, do=do: tab.press(do), [player.twin(next(nodes)) for _ in range(8)])
        assert int(player.reload().position) == before + 1
        assert all(tab.sight() == player.sight() for tab in tabs)
    assert stored(site, player) == (1, 1)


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
    assert stored(site, first) == (3, 3)


def test_the_deal_of_the_day_is_one_game_on_every_node(on_postgresql):
    """Each node is a process of its own, with its own order of hashed things."""

    def play(node):
        player = Player(node, "/daily/").deal()
        sights = [(player.seal, player.cards)]
        while player.state != "over":
            sights.append(player.press().cards)
        return sights

    first, second = at_once(play, on_postgresql.nodes)
    assert len(first) > 30
    assert first == second


def test_first_deals_at_once_end_in_one_session_and_one_game(site):
    player, nodes = Player(site.nodes[0]).reload(), cycle(site.nodes)
    tabs = [Player(next(nodes), cookies=dict(player.cookies)) for _ in range(8)]
    at_once(lambda tab: tab.press("deal"), tabs)
    assert len({(tab.session_key, tab.seal) for tab in tabs}) == 1


@pytest.mark.parametrize("has_session", [True, False])
def test_many_replays_at_once_start_one_practice_game(site, has_session):
    player, nodes = Player(site.nodes[0]).reload(), cycle(site.nodes)
    if has_session:
        player.press("deal")
    # From as many addresses as may be, since one address's requests take turns in a worker.
    addresses = [{"X_Forwarded_For": f"192.0.2.{number * has_session}"} for number in range(24)]
    tabs = [Player(next(nodes), cookies=dict(player.cookies), **header) for header in addresses]
    path, form = address(short_game(), "replay/"), player.form("") | {"at": 2}
    assert {answer.status for answer in at_once(lambda tab: tab.request(path, form), tabs)} == {302}
    assert len({tab.session_key for tab in tabs}) == 1
    [(state,)] = site.database.query(
        "SELECT state FROM solo_savedgame JOIN django_session ON session_data = visitor_id "
        f"WHERE board = 'practice' AND session_key = '{tabs[0].session_key}'"
    )
    assert len(json.loads(state)["record"]["moves"]) == 2


def test_a_session_erased_while_a_press_is_in_flight_stays_erased(site):
    for do in ["resign", None] * 5:
        player = Player(site.nodes[0]).deal()
        while player.state != "visitor":
            player.press()
        key, seal = player.press(do).session_key, player.seal
        [(visitor,)] = site.database.query(
            f"SELECT session_data FROM django_session WHERE session_key = '{key}'"
        )
        eraser = Player(site.nodes[-1], "/erase/", dict(player.cookies))
        answers = at_once(lambda press: press[0].send(press[1]), [(player, do), (eraser, "erase")])
        assert [answer.status for answer in answers] in ([200, 302], [302, 302])
        player.send("deal")  # and one that comes late, with the old cookies
        assert player.reload().seal != seal
        assert not site.database.query(f"SELECT 1 FROM django_session WHERE session_key = '{key}'")
        assert not site.database.query(f"SELECT 1 FROM visitors_visitor WHERE id = '{visitor}'")


def test_a_csrf_token_tells_nothing_of_a_session_and_opens_none_from_elsewhere(on_postgresql):
    def begin(address):
        return Player(node, cookies={"csrftoken": "t" * 32}, X_Forwarded_For=address).deal()

    node = on_postgresql.nodes[0]
    scout = begin("192.0.2.7")
    learnt = scout.session_key
    assert scout.request("/erase/", scout.form("erase")).status == 302
    owner, stranger = begin("192.0.2.7"), begin("192.0.2.8")
    assert len({learnt, owner.session_key, stranger.session_key}) == 3


def test_a_rate_limit_holds_across_nodes(on_postgresql):
    def hint(node, address):
        player = Player(node, X_Forwarded_For=address).deal()
        while "hint" not in player.enabled:
            player.press()
        return player.send("hint").status

    wait_until(lambda: time.time() % 60 < 48)  # three are allowed in each minute of the clock
    statuses = [hint(on_postgresql.nodes[turn % 2], "192.0.2.1") for turn in range(5)]
    assert statuses == [200, 200, 200, 429, 429]
    assert hint(on_postgresql.nodes[0], "192.0.2.2") == 200
