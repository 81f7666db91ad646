"""A room's stored form. Every version ever released must still be read here."""

import json
from typing import Any

from game.ai import Level
from game.board.move_input import PartialMove
from game.engine.moves import parse_move
from game.engine.record import record_to_json
from game.engine.record_cache import recall, remember
from game.engine.variants import rules_from_json, rules_to_json
from game.rooms.state.game import Game, Intent, Why
from game.rooms.state.room import Finished, Person, Room, Setup

VERSION = 1


def room_to_text(room: Room) -> str:
    rules, level, clock = room.setup
    data = {
        "version": VERSION,
        "rules": rules_to_json(rules),
        "level": level,
        "clock": clock,
        "secret": room.secret,
        "active_at": room.active_at,
        "people": [vars(person) for person in room.people],
        "joined": room.joined,
        "barred": room.barred,
        "game": room.game and _game_to_json(room.game, room.secret),
        "deals": room.deals,
        "losses": room.losses,
        "finished": room.finished,
    } | ({"restored": True} if room.restored else {})
    return json.dumps(data, separators=(",", ":"))


def room_from_text(text: str) -> Room:
    data = json.loads(text)
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    return Room(
        setup=Setup(rules_from_json(data["rules"]), Level(data["level"]), int(data["clock"])),
        secret=data["secret"],
        active_at=float(data["active_at"]),
        people=tuple(Person(**person) for person in data["people"]),
        joined=data["joined"],
        barred=tuple(data["barred"]),
        game=data["game"] and _game_from_json(data["game"], data["secret"]),
        deals=data["deals"],
        losses=tuple(data["losses"]),
        finished=tuple(Finished(link, tuple(players)) for link, players in data["finished"]),
        restored=data.get("restored", False),
    )


def _game_to_json(game: Game, key: str) -> dict[str, Any]:
    return {
        "record": record_to_json(remember(key, game.record)),
        "owners": game.owners,
        "intents": [_intent_to_json(intent) for intent in game.intents],
        "since": game.since,
        "clock_from": game.clock_from,
        "opened": game.opened,
        "lingering": game.lingering,
        "proofs_from": game.proofs_from,
        "cut_by": game.cut_by,
    }


def _game_from_json(data: dict[str, Any], key: str) -> Game:
    return Game(
        record=recall(key, data["record"]),
        owners=tuple(data["owners"]),
        intents=tuple(map(_intent_from_json, data["intents"])),
        since=float(data["since"]),
        clock_from=float(data["clock_from"]),
        opened=data["opened"],
        lingering=data["lingering"],
        proofs_from=data["proofs_from"],
        cut_by=tuple(data["cut_by"]),
    )


def _intent_to_json(intent: Intent) -> dict[str, Any]:
    return {
        **intent.choice.to_json(),
        "answer": intent.answer and str(intent.answer),
        "interrupted": intent.interrupted,
        "since": intent.since,
        "may_redeal": intent.may_redeal,
        "resigning": intent.resigning,
        "returned": intent.returned,
    }


def _intent_from_json(data: dict[str, Any]) -> Intent:
    returned = data["returned"]
    return Intent(
        choice=PartialMove.parse(data),
        answer=data["answer"] and parse_move(data["answer"]),
        interrupted=data["interrupted"],
        since=float(data["since"]),
        may_redeal=data["may_redeal"],
        resigning=data["resigning"],
        returned=returned and (Why(returned[0]), returned[1]),
    )
