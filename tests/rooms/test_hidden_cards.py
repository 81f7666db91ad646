"""Case 35: no address of a room tells a watcher, a seat that is out or a partner anything hidden."""

from dataclasses import replace
from random import Random

import pytest

from game.rooms import visibility
from game.rooms.urls import urlpatterns
from tests.rooms.twins import board_of, leaks, twin

TEAMS = "rules: teams; hand 0: 7s; hand 1: 8s 9h Qd; hand 2: Td Ah; hand 3: Jd Kh"


@pytest.fixture
def readers(sat, house):
    """The seat that is out, its partner, a watcher and a stranger."""
    out, defender, partner, _other = sat(TEAMS)
    out.press("card 7s")
    defender.look().press("card 8s")
    house.round()
    assert house.room.game.position.out == ((0,),)
    return [out, partner, house.join(), house.stranger()]


def test_case_35_no_address_holds_a_hidden_card_a_secret_or_the_record(house, readers):
    routes = [str(route.pattern) for route in urlpatterns if str(route.pattern).startswith("room/")]
    assert len(routes) == 6
    for reader in readers:
        for route in routes:
            address = "/" + route.replace("<str:code>", house.code)
            response = reader.client.get(address, {"seat": 1}, headers={"HX-Request": "true"})
            assert leaks(house.room, reader.row.pk, response.text) == []
            assert (response.status_code == 404) == address.endswith("/record/")
            assert "/review/1" not in response.text
            assert "/review/2" not in response.text
    assert [reader.look().cards("#hand") for reader in readers] == [[], ["Td", "Ah"], [], []]


def test_the_checks_would_catch_a_leak(house, readers, monkeypatch):
    room, visitor_id, scene_for = house.room, readers[1].row.pk, visibility.scene_for
    assert board_of(room, visitor_id, 0) == board_of(twin(room, visitor_id), visitor_id, 0)

    def open_handed(room, game, reader):
        return replace(scene_for(room, game, reader), revealed={3: game.position.hands[3]})

    monkeypatch.setattr(visibility, "scene_for", open_handed)
    assert board_of(room, visitor_id, 0) != board_of(twin(room, visitor_id), visitor_id, 0)
    assert leaks(room, visitor_id, board_of(room, visitor_id, 0)) == ["Jd", "Kh"]


def test_a_trump_that_may_be_shown_leaves_no_trace_until_it_is(sat, house):
    leader, shower, _following = sat("rules: proezdnoy; hand 0: 8s 9s; hand 1: 8c Ah; hand 2: Td Kh")
    watcher = house.join()
    for person, press in ((leader, "card 8s"), (shower, "card 8c"), (shower, "show")):
        person.look().press(press)
        for reader in (one for one in house.people if one is not shower):
            board = board_of(house.room, reader.row.pk, 0)
            assert board == board_of(twin(house.room, reader.row.pk), reader.row.pk, 0)
            assert leaks(house.room, reader.row.pk, board) == []
    assert watcher.look().cards("#opponent") == ["8c"]


@pytest.mark.parametrize("fields", [{}, {"variant": "proezdnoy", "spades_only": "on", "diamonds": "on"}])
def test_no_answer_in_two_bouts_holds_a_hidden_card(house, fields):
    rng, people = Random(1), house.deal(3, seats=4, deck=24, after_take="on", **fields)
    house.join()
    while len(house.room.game.position.bouts) < 2:
        if able := [person for person in people if person.playing]:
            person = rng.choice(able)
            assert person.press(rng.choice(person.playing)).text("#notice") == ""
        for person in house.look() if able else house.round():
            assert leaks(house.room, person.row.pk, person.response.text) == []
