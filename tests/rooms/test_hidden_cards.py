"""Case 35: no address of a room tells a watcher, a seat that is out or a partner anything hidden."""

from dataclasses import replace

import pytest
from game.urls import urlpatterns

from game.rooms import scenes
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


def token_of(reader):
    return reader.client.session.get("rooms", {}).get("token", "")


def test_case_35_no_address_holds_a_hidden_card_a_secret_or_the_record(house, readers):
    routes = [str(route.pattern) for route in urlpatterns if str(route.pattern).startswith("room/")]
    assert len(routes) == 5
    for reader in readers:
        for route in routes:
            address = "/" + route.replace("<str:code>", house.code)
            response = reader.client.get(address, {"seat": 1}, headers={"HX-Request": "true"})
            assert leaks(house.room, token_of(reader), response.text) == []
            assert (response.status_code == 404) == address.endswith("/record/")
            assert "/review/1" not in response.text
            assert "/review/2" not in response.text
    assert [reader.look().cards("#hand") for reader in readers] == [[], ["Td", "Ah"], [], []]


def test_the_checks_would_catch_a_leak(house, readers, monkeypatch):
    room, token, scene_for = house.room, token_of(readers[1]), scenes.scene_for
    assert board_of(room, token, 0) == board_of(twin(room, token), token, 0)

    def open_handed(room, game, reader):
        return replace(scene_for(room, game, reader), revealed={3: game.position.hands[3]})

    monkeypatch.setattr(scenes, "scene_for", open_handed)
    assert board_of(room, token, 0) != board_of(twin(room, token), token, 0)
    assert leaks(room, token, board_of(room, token, 0)) == ["Jd", "Kh"]
