"""The boards that a stream brings: each is its reader's own, and nobody else gets it."""

import re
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
