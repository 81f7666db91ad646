"""A visitor's own mistakes, which come back as puzzles at growing intervals until they are learnt."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.contrib.sessions.backends.base import SessionBase

from game.coach.timeline import Moment, costliest
from game.engine.json_fields import read
from game.engine.link import link_of
from game.engine.record import Record
from game.visitors import days, sessions

KEY, VERSION = "mistakes", 1
INTERVALS = (1, 3, 7)  # days before the first, second and third solving; then it is learnt
# Every move loads the session, so there is room for few, and for none from a very long game.
MOST_KEPT, MOST_FROM_A_GAME, LONGEST_LINK = 20, 3, 200


class Mistake(NamedTuple):
    link: str  # of the game up to the mistake, which is its last move
    due: date
    solved: int = 0  # times in a row


def load_mistakes(visitor: SessionBase) -> list[Mistake]:
    """The oldest first."""
    return sessions.load(visitor, KEY, mistakes_from_json) or []


def due_now(visitor: SessionBase) -> list[Mistake]:
    return [one for one in load_mistakes(visitor) if one.due <= days.today()]


def link_up_to(record: Record, at: int) -> str:
    """The game as far as this move, with nothing that the position does not need."""
    return link_of(
        Record(record.deck, record.rules, record.first, record.moves[: at + 1], dealer=record.dealer)
    )


def collect(visitor: SessionBase, record: Record, moments: Sequence[Moment]) -> None:
    """The costliest of those that the review calls a mistake or a blunder. The oldest make room for them."""
    links = [link_up_to(record, at) for at, one in costliest(moments) if one.grave]
    kept = load_mistakes(visitor)
    new = [link for link in links if len(link) <= LONGEST_LINK and all(link != one.link for one in kept)]
    if new:
        _save(visitor, kept + [Mistake(link, _after(0)) for link in new[:MOST_FROM_A_GAME]])


def answered(visitor: SessionBase, link: str, cleanly: bool) -> None:
    """Only an answer that is due counts. A wrong one, or a hint, starts the intervals again."""
    mistake = next((one for one in due_now(visitor) if one.link == link), None)
    if mistake:
        solved = mistake.solved + 1 if cleanly else 0
        again = [Mistake(link, _after(solved), solved)] if solved < len(INTERVALS) else []
        _save(visitor, [one for one in load_mistakes(visitor) if one != mistake] + again)


def mistakes_from_json(data: dict[str, Any]) -> list[Mistake]:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    return [
        Mistake(read(one, "link", str), date.fromisoformat(one["due"]), read(one, "solved", int))
        for one in data["mistakes"]
    ]


def _after(solved: int) -> date:
    return days.today() + timedelta(days=INTERVALS[solved])


def _save(visitor: SessionBase, mistakes: list[Mistake]) -> None:
    rows = [one._asdict() | {"due": one.due.isoformat()} for one in mistakes[-MOST_KEPT:]]
    sessions.save(visitor, KEY, {"version": VERSION, "mistakes": rows}, mistakes_from_json)
