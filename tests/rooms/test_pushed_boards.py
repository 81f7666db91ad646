"""The boards that a stream brings: each is its reader's own, and nobody else gets it."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from game.rooms import models
from game.rooms.live import boards
from tests.rooms.twins import leaks, twin


def pushed(person, ticket=None, language="ru"):
    environ = person.client._base_environ()
    return boards.draw(environ, ticket or person.attribute("data-ticket"), language)


def plain(markup):
    return re.sub(r'name="csrfmiddlewaretoken" value="\w*"', "", markup)


def test_each_reader_gets_the_board_that_they_would_fetch_and_it_depends_on_nothing_hidden(
    house, monkeypatch
):
    rng, compared = Random(1), 0
    house.deal(3, seats=4, deck=24, after_take="on")
    house.join()
    while len(house.room.game.position.bouts) < 2:
        if able := [person for person in house.look() if person.playing]:
            person = rng.choice(able)
            person.press(rng.choice(person.playing))
        else:
            house.round()
        snapshot = boards.store.peek(house.code)
        for reader, person in zip(snapshot.room.people, house.people, strict=True):
            if (board := pushed(person)) is None:
                assert snapshot.room.changed_by == reader.number
                continue
            assert plain(board) == plain(person.look().response.text)
            assert leaks(snapshot.room, reader.visitor_id, board) == []
            other = snapshot._replace(room=twin(snapshot.room, reader.visitor_id))
            with monkeypatch.context() as patch:
                patch.setattr(boards.store, "peek", lambda code, other=other: other)
                assert plain(pushed(person)) == plain(board)
            compared += 1
    assert compared > 20


@pytest.fixture
def pair(sat):
    return sat("hand 0: 7s Ks; hand 1: 8s 9h")


def test_whoever_moved_has_the_board_already(pair):
    anya, borya = pair
    anya.press("card 7s")
    assert pushed(anya) is None
    english = pushed(borya, language="en")
    assert ('action="/en/room/' in english, ">Take<" in english) == (True, True)


def test_a_ticket_shows_nothing_without_its_owners_session(house, pair):
    anya, borya = pair
    ticket, stranger = borya.attribute("data-ticket"), house.stranger()
    assert 'data-card="9h"' in pushed(borya)
    assert [pushed(anya, ticket), pushed(stranger, ticket), pushed(stranger)] == [None] * 3
    borya.row.sessions.delete()
    assert pushed(borya) is None


def test_a_removed_guest_gets_no_more_boards(house, pair):
    anya, borya = pair
    anya.post("remove 2").post("remove 2")
    assert borya.row.pk in house.room.banned
    assert pushed(borya) is None


def test_a_room_that_is_gone_has_no_board(pair):
    models.Room.objects.all().delete()
    assert pushed(pair[1]) is None


def order_all(streams):
    """Asks at once for a board for each pair of a ticket and an address."""

    async def ask():
        drawer, environ = boards.Boards(), {"QUERY_STRING": "boards=ru"}
        async with asyncio.timeout(30):
            return await asyncio.gather(*(drawer.for_stream(environ, *stream)() for stream in streams))

    # In a thread, since an earlier browser test may have left a loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, ask()).result()


def test_an_address_with_many_streams_does_not_keep_another_waiting(monkeypatch):
    drawn = []
    monkeypatch.setattr(boards, "draw", lambda environ, ticket, *_: drawn.append(ticket) or f"for {ticket}")
    streams = [*((f"flood {number}", "10.0.0.1") for number in range(100)), ("lone", "10.0.0.2")]
    assert order_all(streams) == [f"for {ticket}" for ticket, _ in streams]
    assert drawn.index("lone") <= 3


def test_a_board_that_cannot_be_drawn_costs_the_other_streams_nothing(monkeypatch, caplog):
    monkeypatch.setattr(boards, "draw", lambda environ, ticket, *_: {"a": "A", "c": "C"}[ticket])
    assert order_all([(ticket, "10.0.0.1") for ticket in "abc"]) == ["A", None, "C"]
    assert "A stream goes without its board" in caplog.text
