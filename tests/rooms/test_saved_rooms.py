"""Rooms that earlier releases stored."""

import json
from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from game.rooms import models
from game.rooms.serialization import decode
from tests.games import SAVED
from tests.release_1 import old_browser, sample


def migrated(house, saved):
    house.code = saved["code"]
    models.Room.objects.create(
        code=house.code, state=json.dumps(saved["room"]), expires_at="2031-01-01 00:00Z"
    )
    migration = import_module("game.rooms.migrations.0003_state_version_2")
    migration.convert(apps, SimpleNamespace(connection=connection))
    return old_browser({"rooms": saved["session"]})


def test_a_room_of_the_first_version_opens_whole_and_plays_on(house):
    saved = sample("room-v1")
    client = migrated(house, saved)
    assert house.room == decode((SAVED / "room-v2.json").read_text(encoding="utf-8"))
    assert [(one.name, one.seat, one.losses) for one in house.room.people] == [
        *[("Аня", 0, 1), ("Боря", 1, 0), ("Вера", 2, 0), ("Гриша", None, 0)]
    ]
    person = house.stranger(client=client)
    assert (person.cards("#hand"), house.moves) == (saved["hand"], saved["room"]["game"]["record"]["moves"])
    person.press(person.playing[-1])
    assert len(house.moves) > len(saved["room"]["game"]["record"]["moves"])


def test_half_made_moves_survive_and_whoever_had_left_can_be_erased(house):
    saved = sample("room-v1")
    room, left = saved["room"], saved["session"]["token"]
    room["people"], room["barred"] = room["people"][1:], ["b" * 32]
    room["game"]["intents"][1] |= {
        "laid": "7h 7d",
        "raised": "Kc",
        "armed": "target 6c",
        "answer": "attack 6d",
    }
    room["game"]["intents"][2] |= {"answer": "pass", "returned": ["no_room", 1]}
    client = migrated(house, saved)
    _, second, third, _ = house.room.game.inputs
    assert second.choice.to_json() == {"laid": "7h 7d", "raised": "Kc", "armed": "target 6c"}
    assert (str(second.answer), str(third.answer), third.returned) == ("attack 6d", "pass", ("no_room", 1))
    assert set(models.FormerMember.objects.values_list("visitor_id", flat=True)) == {left, "b" * 32}
    client.post("/erase/")
    assert left not in house.row.state


def test_a_room_that_cannot_be_read_is_not_touched_by_the_migration(house):
    migrated(house, sample("room-v1") | {"room": {"version": 1}})
    assert house.row.state == '{"version": 1}'
