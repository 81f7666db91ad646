"""What a visitor is shown of the queues: how they stand, and how many are waiting and playing."""

from collections import Counter
from datetime import timedelta
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from game.board.wording import VARIANT_NAMES
from game.engine.variants import variant_of
from game.matchmaking.models import News, Seeker
from game.matchmaking.queues import QUEUES
from game.rooms.live import presence
from game.rooms.models import Presence
from game.rooms.state import timing
from game.rooms.state.strangers import CUT_DIGITS


class Headcount(NamedTuple):
    waiting: int
    playing: int

    def __str__(self) -> str:
        return _("waiting: %(waiting)s · playing: %(playing)s") % self._asdict()


def headcounts() -> dict[str, Headcount]:
    """Count, by queue, those who could be matched now, and those who are at a table with a game going on."""
    now = timezone.now()
    seekers = Seeker.objects.filter(offer=None, held_until__lte=now)
    waiting = Counter(queue for one in seekers if now < one.gone_at(one.seen_at) for queue in one.places)
    here = Presence.objects.filter(here=True, seen_at__gte=now - timedelta(seconds=timing.AWAY))
    at_tables = here.filter(room__queue__in=list(QUEUES), room__over=False).values_list("room__queue")
    playing: dict[str, int] = dict(at_tables.annotate(Count("pk")))
    return {queue: Headcount(waiting[queue], playing.get(queue, 0)) for queue in QUEUES}


def queue_name(queue: str) -> str:
    rules = QUEUES[queue].rules
    words = _("%(variant)s for two") if rules.seats == 2 else _("%(variant)s for four")
    return words % {"variant": VARIANT_NAMES[variant_of(rules)]}


def standing(seeker: Seeker | None) -> dict[str, Any]:
    """Return what the page and the bar over other pages both show."""
    if seeker is None or not seeker.places:
        lost = {
            News.MISSED.value: _("You did not answer a match. Look again?"),
            News.GONE.value: _("The connection was lost. Look again?"),
        }
        return {"state": "idle", "status": lost.get(seeker.news, "") if seeker else ""}
    now, offer = timezone.now(), seeker.offer
    if offer is None:
        held = ceil((seeker.held_until - now).total_seconds())
        for_two = any(QUEUES[queue].rules.seats == 2 for queue in seeker.places)
        status = _("Looking for an opponent…") if for_two else _("Looking for players…")
        if held > 0:
            status = _("Several matches went unanswered by you or your network, so the next has to wait.")
        elif seeker.news == News.LET_DOWN:
            status = _("The opponent did not answer. You keep your place, and we are looking for another…")
        return {"state": "waiting", "status": status, "seconds": max(held, 0)}
    if seeker.accepted:  # on the queues' page a script has answered, so the question was never read
        one, many = (
            _("An opponent is found. Waiting for their answer…"),
            _("Opponents are found. Waiting for their answers…"),
        )
    else:
        one, many = _("An opponent is found. Play?"), _("Opponents are found. Play?")
    return {
        "state": "found",
        "status": one if offer.people == 2 else many,
        "seconds": max(1, ceil((offer.ends_at(presence.up_since(now)) - now).total_seconds())),
        "accepted": seeker.accepted,
        "seal": offer.seal,
        "table": queue_name(offer.queue),
        "computers": QUEUES[offer.queue].rules.seats - offer.people,
        "cut_limit": CUT_DIGITS,
    }


def queue_rows(seeker: Seeker | None) -> list[dict[str, Any]]:
    return [
        {
            "queue": queue,
            "name": queue_name(queue),
            "count": count,
            "joined": seeker is not None and queue in seeker.places,
            "large": QUEUES[queue].rules.seats > 2,
        }
        for queue, count in headcounts().items()
    ]
