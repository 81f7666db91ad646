"""Convert each room's state from version 1. A room that cannot be read keeps its text.

Its finished games are dropped from the state, as `game.0006_visitors` has made rows of them.
"""

import json
from contextlib import suppress
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def convert_state(room: dict[str, Any]) -> dict[str, Any]:
    losses, game = room.pop("losses"), room["game"]
    del room["finished"]
    room["version"], room["banned"] = 2, room.pop("barred")
    room["setup"] = {key: room.pop(key) for key in ("rules", "level", "clock")}
    people = {person["token"]: person for person in room["people"]}
    for person in room["people"]:
        person["visitor_id"], person["overdue"] = person.pop("token"), person.pop("missed")
        person["losses"] = 0 if person["seat"] is None else losses[person["seat"]]
    taken = {person["seat"] for person in room["people"]}
    if game:
        for seat, token in enumerate(game["owners"]):
            if token:
                if token not in people:  # they have left, and taken their name away
                    room["joined"] += 1
                person = people.get(token, {"number": room["joined"], "name": ""})
                game["owners"][seat] = {
                    "number": person["number"],
                    "visitor_id": token,
                    "name": person["name"],
                }
                taken.add(seat)
        game["losses"] = losses[: len(game["owners"])]
        game["inputs"] = [convert_input(one) for one in game.pop("intents")]
    room["computer_losses"] = [0 if seat in taken else count for seat, count in enumerate(losses)]
    return room


def convert_input(one: dict[str, Any]) -> dict[str, Any]:
    def split(text: str | None) -> list[Any] | None:
        return [text.split()[0], text.split()[1:]] if text else None

    one["choice"] = [one.pop("laid").split(), one.pop("raised"), split(one.pop("armed"))]
    return one | {"answer": split(one["answer"])}


def convert(apps: Apps, editor: Any) -> None:
    rooms, former = (
        apps.get_model("rooms", name).objects.using(editor.connection.alias)
        for name in ("Room", "FormerMember")
    )
    codes = list(rooms.values_list("code", flat=True))
    for start in range(0, len(codes), 500):
        batch, left = list(rooms.filter(code__in=codes[start : start + 500])), []
        for row in batch:
            with suppress(*UNREADABLE):
                if (room := json.loads(row.state))["version"] == 1:
                    named = {*room["barred"], *(room["game"]["owners"] if room["game"] else ())}
                    named -= {None, *(person["token"] for person in room["people"])}
                    row.state = json.dumps(convert_state(room), separators=(",", ":"))
                    left += [former.model(room_id=row.pk, visitor_id=token) for token in named]
        rooms.bulk_create(batch, update_conflicts=True, unique_fields=["code"], update_fields=["state"])
        former.bulk_create(left)


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_former_members"), ("game", "0007_drop_old_tables")]

    operations = [migrations.RunPython(convert)]
