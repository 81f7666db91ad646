"""`kill -9` in the middle of solo games, rooms and clocks."""

import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPException
from random import Random

from game.engine.record import record_from_json
from tests.site.friends import HURRIED, Friend, TimedDefence, gather, play_on, stored
from tests.site.player import Player, at_once
from tests.site.servers import Server, Sqlite, wait_until

KILLS = 6


def until_cut_off(action, *arguments):
    try:
        while True:
            action(*arguments)
    except (OSError, HTTPException):
        pass


def have_all_moved(players, before):
    return all(player.position != position for player, position in zip(players, before, strict=True))


def assert_solo_game_kept(player):
    """The press that was cut off may have been stored with its answer still unsent."""
    sight, next_seal = player.sight(), player.find(r'data-next-seal="(\w+)"')
    if player.reload().sight() != sight:
        assert player.seal == next_seal if next_seal else int(player.position) == int(sight[0]) + 1


def assert_room_kept(friend, room):
    """The board that this person saw last is a moment of the stored game, with no press lost or doubled."""
    (deal, moves, presses), seat, cards = friend.mark, int(friend.find(r'data-you="(\d)"')), set(friend.cards)
    assert room["deals"] >= deal
    if room["deals"] == deal:
        record = record_from_json(room["game"]["record"])
        position = record.positions[moves]
        if moves and not position.table and 'class="pair' in friend.html:  # shown before the draw
            position = record.positions[moves - 1].lay(record.moves[moves - 1])
        assert set(map(str, position.hands[seat])) <= cards
        assert room["people"][seat]["presses"] - presses in (0, 1)


def survive_kills(nodes, database, kill, revive):
    rng, clock = Random(0), TimedDefence(nodes, database)
    players = [Player(nodes[seed % len(nodes)], seed=seed).deal() for seed in range(4)]
    friends = [Friend(nodes[seed % len(nodes)], seed=seed) for seed in range(2)]
    gather(friends, seats=3, level="novice")[0].press("start")
    for _ in range(KILLS):
        everyone = [*players, *(friend.reload() for friend in friends)]
        before = [one.position for one in everyone]
        with ThreadPoolExecutor(len(everyone)) as pool:
            playing = [pool.submit(until_cut_off, player.press) for player in players]
            playing += [pool.submit(until_cut_off, play_on, [friend]) for friend in friends]
            try:
                wait_until(partial(have_all_moved, everyone, before))
                clock.wind(rng.uniform(0, 0.2))
                time.sleep(rng.uniform(0, 0.2))
            finally:
                kill()
        for each in playing:
            each.result()
        on_the_clock, room = clock.outcome(), stored(database, friends[0].code)
        assert on_the_clock in (([], 0), (["take"], 1))
        revive()
        clock.defender.twin().reload()
        assert clock.outcome() == on_the_clock  # the time that the site was down does not count
        for player in players:
            assert_solo_game_kept(player)
        for friend in friends:
            assert_room_kept(friend, room)


def test_on_sqlite_every_acknowledged_move_outlives_the_kills(new_folder):
    with Server(new_folder(), "--workers", "2", **HURRIED) as server:
        database = Sqlite(server.folder)
        survive_kills([server], database, server.kill, server.start)
        assert database.query("PRAGMA integrity_check") == [("ok",)]


def test_on_two_nodes_every_acknowledged_move_outlives_the_kills(on_postgresql):
    nodes = on_postgresql.nodes
    kill, revive = partial(at_once, Server.kill, nodes), partial(at_once, Server.start, nodes)
    try:
        survive_kills(nodes, on_postgresql.database, kill, revive)
    finally:
        for node in nodes:
            if node.process.poll() is not None:
                node.start()
