"""A solo game as JSON. Every version ever released must still be read here."""

from datetime import date
from typing import Any

from game.ai import Level
from game.board.advice import evaluation_from_json, evaluation_to_json
from game.board.move_input import PartialMove
from game.engine.json_fields import as_seat, read
from game.engine.moves import parse_move
from game.engine.record import record_to_json
from game.engine.record_cache import recall, remember
from game.solo.solo_game import SoloGame

VERSION = 1


def game_to_json(game: SoloGame) -> dict[str, Any]:
    remember(game.next_secret, game.record)
    return {
        "version": VERSION,
        "record": record_to_json(game.record),
        "level": str(game.level),
        "step": game.step,
        "next_secret": game.next_secret,
        "seat": game.seat,
        "offered_redeal": game.offered_redeal,
        **game.choice.to_json(),
        "lingering": game.lingering,
        "advice": game.advice and str(game.advice),
        "hints": game.hints,
        "offer_at": game.offer_at,
        "lost": list(game.lost),
        "match": game.match,
        "against_durak": game.against_durak,
        "grounds": game.evaluation and evaluation_to_json(game.evaluation),
        **({"origin": game.origin, "faces": game.faces} if game.origin else {}),
    } | ({"day": str(game.day)} if game.day else {})


def game_from_json(data: dict[str, Any]) -> SoloGame:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    record = recall(read(data, "next_secret", str), data["record"])
    game = SoloGame(
        record=record,
        level=Level(data["level"]),
        step=read(data, "step", int),
        next_secret=read(data, "next_secret", str),
        seat=as_seat(data["seat"], "seat", record.rules.seats),
        offered_redeal=read(data, "offered_redeal", bool),
        choice=PartialMove.parse(data),
        lingering=read(data, "lingering", bool),
        advice=None if data["advice"] is None else parse_move(data["advice"]),
        evaluation=evaluation_from_json(data["grounds"]) if data.get("grounds") else None,
        hints=read(data, "hints", int),
        offer_at=data.get("offer_at"),
        lost=tuple(map(int, data.get("lost", ()))),
        match=int(data.get("match", 0)),
        against_durak=bool(data.get("against_durak")),
        day=date.fromisoformat(data["day"]) if "day" in data else None,
        origin=data.get("origin", ""),
        faces=tuple(data.get("faces", ())),
    )
    position = game.position
    game.choice.checked(record.legal, position.hands[game.seat])
    if (game.lingering and not position.bouts) or (game.offered_redeal and not game.record.secret):
        raise ValueError("a pause that the record does not call for")
    if len(game.lost) not in (0, record.rules.seats):
        raise ValueError("a score for another table")
    return game
