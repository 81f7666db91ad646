"""A sitting's stored form. Every version ever released must still be read here."""

from datetime import date
from typing import Any

from game.ai import Level
from game.board.advice import grounds_from_json, grounds_to_json
from game.board.move_input import PartialMove
from game.engine.json_fields import as_seat, read
from game.engine.moves import parse_move
from game.engine.record import record_to_json
from game.engine.record_cache import recall, remember
from game.solo.solo_game import SoloGame

VERSION = 1


def game_to_json(sitting: SoloGame) -> dict[str, Any]:
    remember(sitting.next_secret, sitting.record)
    return {
        "version": VERSION,
        "record": record_to_json(sitting.record),
        "level": str(sitting.level),
        "step": sitting.step,
        "next_secret": sitting.next_secret,
        "seat": sitting.seat,
        "offered_redeal": sitting.offered_redeal,
        **sitting.choice.to_json(),
        "lingering": sitting.lingering,
        "advice": sitting.advice and str(sitting.advice),
        "hints": sitting.hints,
        "offer_at": sitting.offer_at,
        "lost": list(sitting.lost),
        "grounds": sitting.grounds and grounds_to_json(sitting.grounds),
    } | ({"day": str(sitting.day)} if sitting.day else {})


def game_from_json(data: dict[str, Any]) -> SoloGame:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    record = recall(read(data, "next_secret", str), data["record"])
    sitting = SoloGame(
        record=record,
        level=Level(data["level"]),
        step=read(data, "step", int),
        next_secret=read(data, "next_secret", str),
        seat=as_seat(data["seat"], "seat", record.rules.seats),
        offered_redeal=read(data, "offered_redeal", bool),
        choice=PartialMove.parse(data),
        lingering=read(data, "lingering", bool),
        advice=None if data["advice"] is None else parse_move(data["advice"]),
        grounds=grounds_from_json(data["grounds"]) if data.get("grounds") else None,
        hints=read(data, "hints", int),
        offer_at=data.get("offer_at"),
        lost=tuple(map(int, data.get("lost", ()))),
        day=date.fromisoformat(data["day"]) if "day" in data else None,
    )
    position = sitting.position
    sitting.choice.checked(record.legal, position.hands[sitting.seat])
    if (sitting.lingering and not position.bouts) or (sitting.offered_redeal and not sitting.record.secret):
        raise ValueError("a pause that the record does not call for")
    if len(sitting.lost) not in (0, record.rules.seats):
        raise ValueError("a score for another table")
    return sitting
