"""Joining, answering and leaving the queues.

No process owns them, and nothing runs in the background. Everybody who waits keeps asking, and whoever
asks does what is overdue. A change, with any deal that follows from it, is one transaction.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.board.notices import BaseNotice, Refused
from game.matchmaking import queues
from game.matchmaking.models import Block, Matchmaker, News, NoShows, Offer, Seeker
from game.matchmaking.waiting import Waiting
from game.progress import people_rating
from game.progress.rating import Rating
from game.rooms import membership, models, store
from game.rooms.live import presence
from game.rooms.state import strangers, timing
from game.rooms.state.events import MoveOn
from game.throttling.limits import fingerprint
from game.visitors.models import Visitor
from game.visitors.sessions import erasing

_NEWS_KEPT = timedelta(minutes=10)
_SKEW = timedelta(seconds=timing.CLOCK_SKEW)


class Refusal(BaseNotice):
    MALFORMED = _("That button made no sense. Nothing has changed.")
    STALE = _("That match is no longer on offer.")
    TOO_OFTEN = _("You have joined the queues too often. Try again in a minute.")
    BUSY_ADDRESS = _("Too many searches have come from your network. Try again within the hour.")
    FULL_ADDRESS = _("Too many people from your network are already waiting. Try again in a minute.")


def seek(visitor: Visitor, queue: str, address: str, scripted: bool) -> None:
    """Give the visitor a place in the queue, unless they are playing strangers. Raises Refused."""
    tables = _tables_of(visitor.pk)
    for code in list(tables.values_list("code", flat=True)):
        try:
            store.update(code, [MoveOn(visitor.pk)])
        except store.NoSuchRoom:
            tables = tables.exclude(code=code)
    standing, address = people_rating.standing_of(visitor.pk), fingerprint(address)
    with _locked(visitor) as waiting:
        if tables.exists():
            return
        now, seeker = waiting.now, waiting.seekers.get(visitor.pk)
        # Only these fields of a stored row, or an answer that another tab is giving could be undone.
        fields = ["places", "scripted", "seen_at", "expires_at"] if seeker else None
        if seeker is None:
            unanswered = sum(one.address == address and not one.accepted for one in waiting.seekers.values())
            if unanswered >= settings.SEEKERS_FROM_AN_ADDRESS:
                raise Refused(Refusal.FULL_ADDRESS, status=429)
            holds = NoShows.objects.filter(key__in=[address, fingerprint(visitor.pk)], held_until__gt=now)
            seeker = waiting.seekers[visitor.pk] = Seeker(
                pk=visitor.pk,
                address=address,
                rating=(standing.rating if standing else Rating()).value,
                held_until=max((hold.held_until for hold in holds), default=now - _SKEW),
            )
        seeker.places.setdefault(queue, now.isoformat())
        seeker.scripted, seeker.seen_at, seeker.expires_at = scripted, now, now + _NEWS_KEPT
        seeker.save(update_fields=fields)


def accept(visitor_id: str, seal: str, cut: str) -> bool:
    """Answer the offer that has this seal, and return whether it still stood. The next `look` deals."""
    offer = Offer.objects.filter(seeker=visitor_id).first()
    if offer is None or offer.seal != seal:
        return False
    unanswered = Seeker.objects.filter(pk=visitor_id, offer=offer, accepted=False)
    unanswered.update(accepted=True, cut=strangers.plain_cut(cut), seen_at=timezone.now())
    return True


def cancel(visitor_id: str, seal: str = "") -> None:
    """Take the visitor out of every queue. To turn down an offer that they have seen is a no-show."""
    own = Seeker.objects.filter(pk=visitor_id)
    if own.exists():
        with _locked() as waiting:
            seeker = waiting.seekers.get(visitor_id)
            if seeker and seeker.offer and seeker.offer.seal == seal:
                waiting.note_no_shows([seeker], seeker.offer)
            waiting.seekers.pop(visitor_id, None)
            own.delete()


def look(visitor_id: str, scripted: bool | None = None) -> Seeker | None:
    """Note that the visitor is still here, do what is overdue, and return how they stand."""
    own = Seeker.objects.select_related("offer").filter(pk=visitor_id)
    if not (seeker := own.first()) or not seeker.places:
        return seeker
    now = timezone.now()
    back = seeker.seen_at < presence.up_since(now)
    scripted = seeker.scripted if scripted is None else scripted
    if back or scripted != seeker.scripted or abs(now - seeker.seen_at) >= queues.SEEN_AGAIN:
        own.update(seen_at=now, scripted=scripted, expires_at=now + _NEWS_KEPT)
    answered = seeker.accepted and not Seeker.objects.filter(offer=seeker.offer, accepted=False).exists()
    calm = Matchmaker.objects.filter(settled_at__lte=now + _SKEW, due_at__gt=now)
    if not back and not answered and calm.exists():
        return seeker
    with _locked():
        pass
    return own.first()


def table_of(visitor_id: str, even_if_through: bool = False) -> str | None:
    """Return the code of the room in which the visitor is playing strangers."""
    rows = _tables_of(visitor_id) if even_if_through else _tables_of(visitor_id).filter(over=False)
    for code, text in rows.values_list("code", "state"):
        with suppress(store.NoSuchRoom):
            room = store.read(code, text)
            if even_if_through or room.holds_cards(room.person(visitor_id)):
                return code
    return None


@receiver(store.blocking)
def keep_block(visitor_id: str, other_id: str, **_: object) -> None:
    if Visitor.objects.filter(pk=other_id).exists():
        Block.objects.get_or_create(visitor_id=visitor_id, other_id=other_id)


@receiver(erasing)
def erase_from_queues(visitor: Visitor, **_: object) -> None:
    cancel(visitor.pk)
    membership.erase_from_rooms(visitor)  # again, as a match may have been dealt until just now


def _tables_of(visitor_id: str) -> QuerySet[models.Room]:
    return membership.rooms_of(visitor_id).exclude(queue="")


@contextmanager
def _locked(visitor: Visitor | None = None) -> Iterator[Waiting]:
    """Lock the queues. What is overdue is done first, and what follows from the change afterwards."""
    up_since = presence.up_since(timezone.now())
    with visitor.locked() if visitor else transaction.atomic():
        row = Matchmaker.objects.select_for_update().get_or_create(pk=1)[0]
        waiting = Waiting(timezone.now(), up_since)
        if row.settled_at and row.settled_at > waiting.now + _SKEW:  # the clock was set back
            waiting.drop(list(waiting.seekers.values()), News.GONE)
            NoShows.objects.all().delete()
        waiting.expire()
        yield waiting
        waiting.close_offers()
        waiting.make_offers()
        Matchmaker.objects.update(settled_at=waiting.now, due_at=waiting.due_at())
