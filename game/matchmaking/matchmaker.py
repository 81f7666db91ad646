"""Joining, answering and leaving the queues.

No process owns them, and nothing runs in the background. Everybody who waits keeps asking, and whoever
asks does what is overdue. A change, with any deal that follows from it, is one transaction.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from random import SystemRandom

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from game.board.cast import draw_strangers
from game.board.notices import BaseNotice, Refused
from game.engine.deal import new_secret
from game.matchmaking import queues
from game.matchmaking.models import Block, Matchmaker, News, NoShows, Offer, Seeker
from game.progress import people_rating
from game.progress.rating import Rating
from game.rooms import membership, models, store
from game.rooms.live import presence
from game.rooms.state import strangers, timing
from game.rooms.state.events import MoveOn
from game.rooms.state.room import Person
from game.throttling.limits import fingerprint
from game.visitors.models import Visitor
from game.visitors.sessions import erasing

_NEWS_KEPT, _NO_SHOWS_KEPT = timedelta(minutes=10), timedelta(hours=1)
_SKEW = timedelta(seconds=timing.CLOCK_SKEW)


class Refusal(BaseNotice):
    MALFORMED = _("That button made no sense. Nothing has changed.")
    STALE = _("That match is no longer on offer.")
    TOO_OFTEN = _("You have joined the queues too often. Try again in a minute.")
    BUSY_ADDRESS = _("Too many searches have come from your network. Try again within the hour.")
    FULL_ADDRESS = _("Too many people from your network are already waiting. Try again in a minute.")


def seek(visitor: Visitor, queue: str, address: str, scripted: bool) -> None:
    """Give the visitor a place in the queue, unless they are playing strangers. Raises Refused."""
    lost = []
    for code in _tables_of(visitor.pk).values_list("code", flat=True):
        try:
            store.update(code, [MoveOn(visitor.pk)])
        except store.NoSuchRoom:
            lost.append(code)
    standing, address = people_rating.standing_of(visitor.pk), fingerprint(address)
    with _turn(visitor) as now:
        if _tables_of(visitor.pk).exclude(code__in=lost).exists():
            return
        seeker = _waiting().filter(pk=visitor.pk).first()
        if seeker is None:
            if _waiting().filter(address=address, accepted=False).count() >= settings.SEEKERS_FROM_AN_ADDRESS:
                raise Refused(Refusal.FULL_ADDRESS, status=429)
            holds = NoShows.objects.filter(key__in=[address, fingerprint(visitor.pk)], held_until__gt=now)
            seeker = Seeker(
                pk=visitor.pk,
                address=address,
                rating=(standing.rating if standing else Rating()).value,
                held_until=max((hold.held_until for hold in holds), default=now - _SKEW),
            )
        seeker.places.setdefault(queue, now.isoformat())
        seeker.scripted, seeker.seen_at, seeker.expires_at = scripted, now, now + _NEWS_KEPT
        seeker.save()


def accept(visitor_id: str, seal: str, cut: str) -> bool:
    """Answer the offer that has this seal, and return whether it still stood. The first answer counts."""
    if not Seeker.objects.filter(pk=visitor_id).exists():  # a stray press need not take the lock
        return False
    with _turn() as now:
        seeker = Seeker.objects.select_related("offer").filter(pk=visitor_id).first()
        if seeker is None or seeker.offer is None or seeker.offer.seal != seal:
            return False
        unanswered = Seeker.objects.filter(pk=visitor_id, accepted=False)
        unanswered.update(accepted=True, cut=strangers.plain_cut(cut), seen_at=now)
        return True


def cancel(visitor_id: str, seal: str = "") -> None:
    """Take the visitor out of every queue. To turn down an offer that they have seen is a no-show."""
    if not Seeker.objects.filter(pk=visitor_id).exists():
        return
    with _turn() as now:
        for seeker in Seeker.objects.select_related("offer").filter(pk=visitor_id):
            if seeker.offer and seeker.offer.seal == seal:
                _note_no_shows([seeker], list(Seeker.objects.filter(offer=seeker.offer)), now)
            seeker.delete()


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
    if not back and Matchmaker.objects.filter(settled_at__lte=now + _SKEW, due_at__gt=now).exists():
        return seeker
    with _turn():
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


def _waiting() -> QuerySet[Seeker]:
    return Seeker.objects.exclude(places={})


def _tables_of(visitor_id: str) -> QuerySet[models.Room]:
    return membership.rooms_of(visitor_id).exclude(queue="")


@contextmanager
def _turn(visitor: Visitor | None = None) -> Iterator[datetime]:
    """Lock the queues and yield the time. What is overdue comes first, and what follows comes after."""
    up_since = presence.up_since(timezone.now())
    with visitor.locked() if visitor else transaction.atomic():
        row = Matchmaker.objects.select_for_update().get_or_create(pk=1)[0]
        now = timezone.now()
        if row.settled_at and row.settled_at > now + _SKEW:  # the clock was set back, so no time here holds
            _drop(_waiting(), News.GONE)
            NoShows.objects.all().delete()
        _expire(now, up_since)
        yield now
        _close_offers(now, up_since)
        Matchmaker.objects.update(settled_at=now, due_at=_make_offers(now, up_since))


def _expire(now: datetime, up_since: datetime) -> None:
    """Take out those who have not answered in time, and those whose page has fallen silent."""
    for offer in Offer.objects.prefetch_related("seeker_set"):
        if now >= offer.ends_at(up_since):
            people = list(offer.seeker_set.all())
            silent = [one for one in people if not _is_ready(one, up_since)]
            _note_no_shows([one for one in silent if one.seen_at >= up_since], people, now)
            _drop(Seeker.objects.filter(pk__in=[one.pk for one in silent]), News.MISSED)
    gone = [one.pk for one in _waiting().filter(offer=None) if now >= one.gone_at(up_since)]
    _drop(Seeker.objects.filter(pk__in=gone), News.GONE)


def _drop(seekers: QuerySet[Seeker], news: News) -> None:
    seekers.update(places={}, offer=None, accepted=False, cut="", news=news)


def _is_ready(seeker: Seeker, up_since: datetime) -> bool:
    """Tell whether the seeker can be dealt in. Whoever answered before an outage may have left during it."""
    return seeker.accepted and seeker.seen_at >= up_since


def _close_offers(now: datetime, up_since: datetime) -> None:
    """Deal where all have answered. Where somebody has dropped out, the rest keep their places."""
    for offer in Offer.objects.prefetch_related("seeker_set"):
        people, rows = list(offer.seeker_set.all()), Seeker.objects.filter(offer=offer)
        if len(people) < offer.people:
            rows.update(offer=None, accepted=False, cut="", news=News.LET_DOWN)
            offer.delete()
        elif all(_is_ready(one, up_since) for one in people):
            _deal(offer, people, now)
            rows.delete()
            offer.delete()


def _make_offers(now: datetime, up_since: datetime) -> datetime | None:
    """Offer every match that can start, and return when time alone may next change something."""
    seekers = list(_waiting().filter(offer=None))
    free = [one for one in seekers if one.held_until <= now and up_since <= one.seen_at]
    places, ids = [place for one in free for place in one.all_places()], [one.pk for one in free]
    blocks = Block.objects.filter(visitor__in=ids, other__in=ids).values_list("visitor", "other")
    for table in queues.tables(places, set(blocks) if len(ids) > 1 else (), now):
        offer = Offer.objects.create(queue=table[0].queue, people=len(table), made_at=now)
        Seeker.objects.filter(pk__in=[place.visitor_id for place in table]).update(offer=offer, news="")
    times = [offer.ends_at(up_since) for offer in Offer.objects.all()]
    times += [time for one in seekers for time in (one.gone_at(up_since), one.held_until)]
    times += [place.since + queues.COMPUTERS_AFTER for place in places]
    return min((time for time in times if time > now), default=None)


def _deal(offer: Offer, seekers: Sequence[Seeker], now: datetime) -> None:
    setup, rng, count = queues.QUEUES[offer.queue], SystemRandom(), len(seekers)
    drawn = zip(seekers, draw_strangers(count, rng), rng.sample(range(setup.rules.seats), count), strict=True)
    people = [
        Person(seat + 1, one.pk, name, face, seat, cut=one.cut, scripted=one.scripted)
        for one, (name, face), seat in drawn
    ]
    addresses = {one.address for one in seekers}
    rated = setup.rules.seats == len(addresses) == 2
    store.create(strangers.begin(setup, people, rated, offer.secret, new_secret(), now.timestamp()))
    NoShows.objects.filter(key__in=[fingerprint(one.pk) for one in seekers]).delete()
    if len(addresses) > 1:  # so that the odd no-show does not add up on a large network
        NoShows.objects.filter(key__in=addresses, count__gt=0).update(count=F("count") - 1)


def _note_no_shows(silent: Sequence[Seeker], people: Sequence[Seeker], now: datetime) -> None:
    """Count against each visitor and, since a cookie is free, against an address that let down another."""
    for seeker in silent:
        _count_no_show(fingerprint(seeker.pk), queues.FREE_FOR_A_VISITOR, now)
    for address in {one.address for one in silent}:
        if any(one.address != address for one in people):
            until = _count_no_show(address, queues.FREE_FOR_AN_ADDRESS, now)
            Seeker.objects.filter(address=address, held_until__lt=until).update(held_until=until)


def _count_no_show(key: str, free: int, now: datetime) -> datetime:
    """Return until when the next match is held back."""
    earlier = NoShows.objects.filter(key=key, expires_at__gt=now).first()
    count = earlier.count + 1 if earlier else 1
    until = now + queues.hold_after(count, free)
    NoShows(key, count, until, now + _NO_SHOWS_KEPT).save()
    return until
