"""A finished game: it never changes, is stored once, and forgets whoever erases their data."""

import pytest
from django.apps import apps

from game.progress.models import Game, Player
from game.rooms import store
from game.rooms.state.events import Leave

TWO = "hand 0: 7s 9h; hand 1: 8s Ah"
THREE = f"{TWO}; hand 2: Qs Ks"


def standings(person):
    rows = person.look().page.select(".finale li")
    return [(row.b.text, row.select_one(".times").text, "durak" in row["class"]) for row in rows]


def stored_players():
    return list(Player.objects.order_by("game", "seat").values_list("name", "level", "result"))


def tables_naming(*words):
    dumps = {model.__name__: str(list(model.objects.values())) for model in apps.get_models()}
    dumps["Room"] += str([store.read(row.code, row.state) for row in store.models.Room.objects.all()])
    return [name for name, dump in dumps.items() if any(word in dump for word in words)]


def test_a_result_stays_when_the_loser_leaves_and_newcomers_sit_down(sat, house):
    anya, borya = sat(THREE, people=2)
    borya.press("resign", "resign")
    before = standings(anya)
    assert before == [("Аня", "0", False), ("Кузьма", "0", False), ("Боря", "1", True)]
    borya.press("leave").connected = False
    assert standings(anya) == before
    for name in ("Кузьма", "Боря"):
        house.join(name)
        assert standings(anya) == before
    assert stored_players() == [("Аня", "", "W"), ("Боря", "", "L"), ("", "amateur", "W")]


def test_a_count_follows_its_person_and_goes_to_no_computer(sat, house):
    anya, borya, vera = sat(THREE)
    borya.press("resign", "resign")
    anya.client.post(f"{anya.path}rules/", {"seats": 3})
    anya.look().post("move 2 2")
    assert house.room.score() == (0, 0, 1)
    borya.look().press("leave", "leave")
    assert house.room.score() == (0, 0, 0)
    assert stored_players() == [("Аня", "", "W"), ("Боря", "", "L"), ("Вера", "", "W")]
    assert vera.look().attribute("data-you") == "1"


def test_whoever_leaves_before_the_end_has_still_played(sat, house):
    anya, borya = sat("hand 0: As; hand 1: 8s 7h")
    borya.press("leave", "leave").connected = False
    anya.look().press("card As")
    house.wait(2)
    assert standings(anya) == [("Аня", "0", False), ("Боря", "1", True)]
    assert (stored_players()[1], Player.objects.get(seat=1).visitor) == (("Боря", "", "L"), borya.row)


def test_a_game_that_two_nodes_finish_at_once_is_stored_once(sat, house, monkeypatch):
    anya, _borya = sat("hand 0: As; hand 1: 8s 7h")
    anya.press("card As")
    house.outage(1)
    apply = store.apply

    def overtaken(room, event, now):
        monkeypatch.setattr(store, "apply", apply)
        store.catch_up(house.code)
        return apply(room, event, now)

    monkeypatch.setattr(store, "apply", overtaken)
    store.catch_up(house.code)
    house.wait(60)
    assert (Game.objects.get().room, anya.row.tallies.get(group="all").wins) == (house.code, 1)


def test_a_game_is_stored_even_if_the_request_that_ends_it_also_clears_the_table(sat, house):
    (anya,) = sat("hand 0: As; hand 1: 8s 7h", people=1)
    anya.press("card As")
    house.outage(1)
    assert store.update(house.code, [Leave(anya.row.pk)]).room.game is None
    assert stored_players() == [("Аня", "", "W"), ("", "amateur", "L")]


@pytest.mark.parametrize("when", ["playing", "over", "left playing", "left over", "banned"])
def test_erasing_leaves_nothing_of_the_visitor_and_the_friend_keeps_the_game(sat, house, when):
    anya, borya = sat(TWO)
    borya.connected, visitor_id = False, borya.row.pk
    if "playing" not in when:
        anya.press("resign", "resign")
    if "left" in when:
        borya.look().press(*["leave"] * (1 + ("playing" in when)))
    if when == "banned":
        anya.client.post(f"{anya.path}rules/", {"seats": 2})
        anya.look().press("remove 2", "remove 2")
    assert "Room" in tables_naming(visitor_id)
    assert borya.client.post("/erase/").status_code == 302
    assert tables_naming(visitor_id, "Боря") == []
    if "playing" in when:
        anya.look().press("resign", "resign")
    assert stored_players() == [("Аня", "", "L"), ("", "", "W")]
    assert Game.objects.get().link in anya.client.get(f"{anya.path}people/").text
