"""A room's stored form: its dataclasses as JSON, with the game's record in its own public format."""

from dataclasses import replace

import msgspec

from game.engine.cards import parse_card
from game.engine.record import record_to_json
from game.engine.record_cache import recall, remember
from game.rooms.state.room import Room

VERSION = 2  # migration 0003 converts version 1


def encode(room: Room) -> str:
    data = {"version": VERSION} | msgspec.to_builtins(replace(room, game=None))
    if game := room.game:
        fields = {name: getattr(game, name) for name in game.__dataclass_fields__}
        data["game"] = fields | {"record": record_to_json(remember(room.secret, game.record))}
    return msgspec.json.encode(data, enc_hook=str).decode()  # only cards need the hook


def decode(text: str) -> Room:
    """Read what `encode` wrote. Raises ValueError, LookupError or TypeError if it cannot."""
    data = msgspec.json.decode(text)
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    if game := data["game"]:
        game["record"] = recall(data["secret"], game["record"])
    return msgspec.convert(data, Room, dec_hook=lambda _type, spelling: parse_card(spelling))
