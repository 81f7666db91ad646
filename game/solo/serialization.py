"""A sitting's stored form. Every version ever released must still be read here."""

from datetime import date
from typing import Any

from game.ai import Level
from game.board.advice import grounds_from_json, grounds_to_json
from game.board.move_input import PartialMove, parse_press
from game.engine.cards import parse_card
from game.engine.json_fields import as_seat, read, read_cards
from game.engine.moves import parse_move
from game.engine.record import record_to_json
from game.solo.recent_records import recall, remember
from game.solo.solo_game import SoloGame

VERSION = 1


def game_to_json(sitting: SoloGame) -> dict[str, Any]:
    remember(sitting.next_secret, sitting.record)
    choice = sitting.choice
    return {
        "version": VERSION,
        "record": record_to_json(sitting.record),
        "level": str(sitting.level),
        "step": sitting.step,
        "next_secret": sitting.next_secret,
        "seat": sitting.seat,
        "offered_redeal": sitting.offered_redeal,
        "laid": [str(card) for card in choice.laid],
        "raised": choice.raised and str(choice.raised),
        "armed": choice.armed and str(choice.armed),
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
        choice=PartialMove(
            laid=read_cards(data, "laid"),
            raised=None if data["raised"] is None else parse_card(data["raised"]),
            armed=None if data["armed"] is None else parse_press(data["armed"]),
        ),
        lingering=read(data, "lingering", bool),
        advice=None if data["advice"] is None else parse_move(data["advice"]),
        grounds=grounds_from_json(data["grounds"]) if data.get("grounds") else None,
        hints=read(data, "hints", int),
        offer_at=data.get("offer_at"),
        lost=tuple(map(int, data.get("lost", ()))),
        day=date.fromisoformat(data["day"]) if "day" in data else None,
    )
    position, laid = sitting.position, set(sitting.choice.laid)
    if laid and not any(laid == set(move.cards) for move in sitting.record.legal):
        raise ValueError("the laid cards make no move")
    if (sitting.lingering and not position.bouts) or (sitting.offered_redeal and not sitting.record.secret):
        raise ValueError("a pause that the record does not call for")
    if len(sitting.lost) not in (0, record.rules.seats):
        raise ValueError("a score for another table")
    return sitting
