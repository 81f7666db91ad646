"""A visitor's own mistakes, which come back as puzzles at growing intervals until they are learnt."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.db.models import QuerySet

from game.coach.timeline import Moment, costliest
from game.engine.link import link_of
from game.engine.record import Record
from game.progress.models import Mistake
from game.visitors import clock
from game.visitors.models import Visitor

INTERVALS = (1, 3, 7)  # days before the first, second and third solving; then it is learnt
MOST_KEPT, MOST_FROM_A_GAME = 200, 3


def due_now(visitor: Visitor) -> QuerySet[Mistake]:
    return visitor.mistakes.filter(due__lte=clock.today())


def link_up_to(record: Record, at: int) -> str:
    """Return the link of the game as far as this move, with nothing that the position does not need."""
    return link_of(
        Record(record.deck, record.rules, record.first, record.moves[: at + 1], dealer=record.dealer)
    )


def collect(visitor: Visitor, record: Record, moments: Sequence[Moment], day: date | None = None) -> None:
    """Store a game's costliest mistakes and blunders. The oldest stored ones make room for them.

    A link holds the deck, so those of a daily deal must not fall due before its `day` has turned.
    """
    links = [link_up_to(record, at) for at, decision in costliest(moments) if decision.grave]
    known = set(visitor.mistakes.filter(link__in=links).values_list("link", flat=True))
    due = max(clock.today(), day or date.min) + timedelta(days=INTERVALS[0])
    for link in [link for link in links if link not in known][:MOST_FROM_A_GAME]:
        visitor.mistakes.create(link=link, due=due)
    visitor.mistakes.filter(pk__in=visitor.mistakes.reverse().values("pk")[MOST_KEPT:]).delete()


def answered(visitor: Visitor, link: str, cleanly: bool) -> None:
    """Count an answer to a mistake that is due. A wrong one, or a hint, starts the intervals again."""
    due = due_now(visitor).filter(link=link)  # filtering on it again makes a repeated answer count once
    if mistake := due.first():
        solved = mistake.solved + 1 if cleanly else 0
        if solved < len(INTERVALS):
            due.update(solved=solved, due=clock.today() + timedelta(days=INTERVALS[solved]))
        else:
            due.delete()
