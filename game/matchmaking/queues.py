"""The queues, their lengths of time, and who is seated with whom. Nothing here reads a clock or a table."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import combinations
from typing import NamedTuple

from game.ai import Level
from game.board.table_form import USUAL_RULES
from game.rooms.state.room import Setup

CLOCK = 30  # seconds a move
QUEUES = {
    name: Setup(replace(USUAL_RULES, seats=seats, transfer=transfer), Level.AMATEUR, CLOCK, queue=name)
    for name, seats, transfer in (("podkidnoy", 2, False), ("perevodnoy", 2, True), ("four", 4, False))
}

TIME_TO_ANSWER = timedelta(seconds=15)
COMPUTERS_AFTER = timedelta(seconds=30)  # they fill a table of four at which two or three wait
SEEN_AGAIN = timedelta(seconds=3)  # a waiting page's requests are noted no more often
GONE = timedelta(seconds=12)  # with no request
GONE_WITHOUT_SCRIPTS = timedelta(seconds=60)  # such a page is silent while its visitor plays a computer
FIRST_HOLD, LONGEST_HOLD = timedelta(seconds=30), timedelta(minutes=5)
FREE_FOR_A_VISITOR, FREE_FOR_AN_ADDRESS = 1, 2  # no-shows, before the first hold
_MOST_COMPARED = 12  # of those who fit the first at a table of four


class Place(NamedTuple):
    """One visitor in one queue."""

    since: datetime
    queue: str
    visitor_id: str
    rating: float


def hold_after(no_shows: int, free: int) -> timedelta:
    """Return how long the next match is held back. It doubles with each no-show past the free ones."""
    past = min(no_shows - free, 10)
    return min(FIRST_HOLD * (1 << (past - 1)), LONGEST_HOLD) if past > 0 else timedelta()


def tables(
    places: Sequence[Place], blocks: Collection[tuple[str, str]], now: datetime
) -> Iterator[list[Place]]:
    """Yield the tables that can start. The longest-waiting is seated first, and nobody is seated twice."""
    # Among places of one age, the sort keeps the order in which they came.
    free = sorted(places, key=lambda place: place.since)
    while free:
        first, *free = free
        others = [one for one in free if one.queue == first.queue and _agree((first, one), blocks)]
        if company := _company(first, others, blocks, now):
            yield (table := [first, *company])
            seated = {place.visitor_id for place in table}
            free = [place for place in free if place.visitor_id not in seated]


def _company(
    first: Place, others: list[Place], blocks: Collection[tuple[str, str]], now: datetime
) -> Sequence[Place]:
    wanted = QUEUES[first.queue].rules.seats - 1
    if wanted == 1:
        return sorted(others, key=lambda one: abs(one.rating - first.rating))[:1]
    sizes = range(wanted, 0, -1) if now - first.since >= COMPUTERS_AFTER else [wanted]
    groups = (group for size in sizes for group in combinations(others[:_MOST_COMPARED], size))
    return next((group for group in groups if _agree(group, blocks)), ())


def _agree(places: Sequence[Place], blocks: Collection[tuple[str, str]]) -> bool:
    pairs = combinations((place.visitor_id for place in places), 2)
    return not any((one, other) in blocks or (other, one) in blocks for one, other in pairs)
