"""Rooms under real servers: streams, two nodes, and clocks."""

import json
import re
import zlib
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

from game.rooms.live.streams import MOST_FOR_A_READER, MOST_FROM_AN_ADDRESS
from tests.site.friends import Friend, TimedDefence, gather, stored
from tests.site.player import at_once
from tests.site.servers import Server, wait_until


def test_a_game_over_two_nodes_needs_nothing_but_presses_and_streams(site):
    def play(friend):
        with friend.stream() as numbers:
            while friend.state != "over":
                if friend.enabled:
                    friend.press()
                elif next(numbers) > friend.shown:
                    friend.reload()
        return friend.mark[:2]

    friends = [Friend(site.nodes[seed % len(site.nodes)], seed=seed) for seed in range(3)]
    gather(friends, seats=4, deck=24, level="novice")[0].press("start")
    [(_, moves)] = set(at_once(play, friends))
    assert moves == len(stored(site.database, friends[0].code)["game"]["record"]["moves"])


def test_a_press_and_its_clock_on_two_nodes_make_one_move(site):
    room, by_clock = TimedDefence(site.nodes, site.database), set()
    for seconds in (5, 0.06, 0.04, 0.02, 0.01, 0.005, -0.01):
        room.wind(seconds)
        at_once(lambda tab: tab.press("take"), [room.defender.twin(node) for node in site.nodes * 2])
        moves, timeouts = room.outcome()
        assert moves == ["take"]
        by_clock.add(timeouts)
    assert by_clock == {0, 1}


def test_a_clock_runs_out_once_with_nobody_asking(site):
    room = TimedDefence(site.nodes, site.database)
    room.wind(0.2)
    wait_until(lambda: room.outcome()[0])
    for node in site.nodes:  # whoever opens a room does all that is overdue in it
        room.defender.twin(node).reload()
    assert room.outcome() == (["take"], 1)


def test_a_stream_needs_a_true_ticket_and_a_place(on_postgresql):
    node = on_postgresql.nodes[0]  # with one worker, which counts them all
    [host] = gather([Friend(node, X_Forwarded_For="192.0.2.200")])
    assert host.request(host.stream_path[:-1] + "x").status == 404
    with ExitStack() as streams:
        for _ in range(MOST_FOR_A_READER):
            streams.enter_context(host.stream())
        refused = host.request(host.stream_path)
        assert (refused.status, "of this reader" in refused.text) == (429, True)

    def can_listen():
        with suppress(AssertionError), host.stream():
            return True

    wait_until(can_listen)


def test_an_address_has_its_own_share_of_streams(on_postgresql):
    def reader(address):
        return gather([Friend(on_postgresql.nodes[0], X_Forwarded_For=address)])[0]

    with ExitStack() as streams:
        for _ in range(MOST_FROM_AN_ADDRESS // MOST_FOR_A_READER):
            host = reader("192.0.2.201")
            for _ in range(MOST_FOR_A_READER):
                streams.enter_context(host.stream())
        late = reader("192.0.2.201")
        assert "from this address" in late.request(late.stream_path).text
        with reader("192.0.2.202").stream() as numbers:
            assert next(numbers) == 0


def test_a_phone_can_follow_the_link_and_a_stop_waits_for_no_stream(new_folder):
    with Server(new_folder(), "--host", "0.0.0.0", "--workers", "1") as server:
        [host] = gather([Friend(server)])
        link = urlsplit(host.find(r'id="room-link"[^>]*\shref="([^"]+)"'))
        if link.hostname != "127.0.0.1":  # or this machine is on no network
            assert f"On a phone in the same network, open http://{link.netloc}/" in server.log
            assert Friend(server, link.path, Host=link.netloc).reload().state == "lobby"
        with host.stream() as numbers:
            next(numbers)
            server.process.terminate()
            assert list(numbers) == []
            assert server.process.wait(8) == 0  # sooner than a worker would be killed


def test_a_stream_that_asks_for_boards_brings_its_readers_own(site):
    host, guest = gather([Friend(site.nodes[0]), Friend(site.nodes[-1])], seats=2)
    with closing(guest.connect()) as connection:
        connection.request("GET", f"{guest.stream_path}?boards=ru", headers=guest.headers(posting=False))
        response, unpack, text = connection.getresponse(), zlib.decompressobj(31).decompress, b""
        while not re.search(rb"data: \d", text):
            text += unpack(response.read1())
        host.press("start")
        while not (event := re.search(rb"event: board\ndata: (.*)\n\ndata: \d", text)):
            text += unpack(response.read1())
    pushed = guest.twin()
    pushed.html = json.loads(event[1])
    assert pushed.cards == guest.reload().cards
    assert len(set(pushed.cards) - set(host.cards)) == 6
