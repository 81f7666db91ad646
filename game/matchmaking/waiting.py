"""Everybody in the queues, as whoever holds their lock sees them, and the steps from a place to a deal."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import SystemRandom
from typing import Any

from django.db.models import F

from game.board.cast import draw_strangers
from game.engine.deal import new_secret
from game.matchmaking import queues
from game.matchmaking.models import Block, News, NoShows, Offer, Seeker
from game.rooms import store
from game.rooms.state import strangers
from game.rooms.state.room import Person
from game.throttling.limits import fingerprint

_NO_SHOWS_KEPT = timedelta(hours=1)
_UNASKED = {"offer": None, "accepted": False, "cut": ""}


class Waiting:
    """The rows are read once, since SQLite's one lock is held while each query waits for Python's."""

    def __init__(self, now: datetime, up_since: datetime) -> None:
        self.now, self.up_since = now, up_since
        self.seekers = Seeker.objects.exclude(places={}).select_related("offer").in_bulk()
        self.offers = {one.offer for one in self.seekers.values() if one.offer}

    def expire(self) -> None:
        """Take out those who have not answered in time, and those whose page has fallen silent."""
        for offer in self.offers:
            if self.now >= offer.ends_at(self.up_since):
                silent = [one for one in self._asked(offer) if not self._is_ready(one)]
                self.note_no_shows([one for one in silent if one.seen_at >= self.up_since], offer)
                self.drop(silent, News.MISSED)
        self.drop([one for one in self._asked(None) if self.now >= one.gone_at(self.up_since)], News.GONE)

    def drop(self, seekers: Sequence[Seeker], news: News) -> None:
        _change(seekers, places={}, news=news, **_UNASKED)
        for seeker in seekers:
            del self.seekers[seeker.pk]

    def close_offers(self) -> None:
        """Deal where all have answered. Where somebody has dropped out, the rest keep their places."""
        for offer in list(self.offers):
            people = self._asked(offer)
            if len(people) < offer.people:
                _change(people, news=News.LET_DOWN, **_UNASKED)
            elif all(map(self._is_ready, people)):
                self._deal(offer, people)
            else:
                continue
            self.offers.remove(offer)
            offer.delete()

    def make_offers(self) -> None:
        free = [
            one for one in self._asked(None) if one.held_until <= self.now and self.up_since <= one.seen_at
        ]
        if len(ids := [one.pk for one in free]) < 2:
            return
        blocks = Block.objects.filter(visitor__in=ids, other__in=ids).values_list("visitor", "other")
        for table in queues.tables(
            [place for one in free for place in one.all_places()], set(blocks), self.now
        ):
            offer = Offer.objects.create(queue=table[0].queue, people=len(table), made_at=self.now)
            self.offers.add(offer)
            _change([self.seekers[place.visitor_id] for place in table], offer=offer, news="")

    def due_at(self) -> datetime | None:
        """Return when time alone may next change something."""
        times = [offer.ends_at(self.up_since) for offer in self.offers]
        for one in self._asked(None):
            times += [one.gone_at(self.up_since), one.held_until]
            times += [place.since + queues.COMPUTERS_AFTER for place in one.all_places()]
        return min((time for time in times if time > self.now), default=None)

    def note_no_shows(self, silent: Sequence[Seeker], offer: Offer) -> None:
        """Count against each visitor and, as a cookie is free, against an address that fails another."""
        for seeker in silent:
            self._count_no_show(fingerprint(seeker.pk), queues.FREE_FOR_A_VISITOR)
        if len({one.address for one in self._asked(offer)}) > 1:
            for address in {one.address for one in silent}:
                until = self._count_no_show(address, queues.FREE_FOR_AN_ADDRESS)
                if until > self.now:
                    _change(
                        [one for one in self.seekers.values() if one.address == address], held_until=until
                    )

    def _count_no_show(self, key: str, free: int) -> datetime:
        """Return until when the next match is held back."""
        earlier = NoShows.objects.filter(key=key, expires_at__gt=self.now).first()
        count = earlier.count + 1 if earlier else 1
        until = self.now + queues.hold_after(count, free)
        NoShows(key, count, until, self.now + _NO_SHOWS_KEPT).save()
        return until

    def _asked(self, offer: Offer | None) -> list[Seeker]:
        return [one for one in self.seekers.values() if one.offer == offer]

    def _is_ready(self, seeker: Seeker) -> bool:
        """Tell whether the seeker can be dealt in. Whoever answered before an outage may have left since."""
        return seeker.accepted and seeker.seen_at >= self.up_since

    def _deal(self, offer: Offer, seekers: Sequence[Seeker]) -> None:
        setup, rng, count = queues.QUEUES[offer.queue], SystemRandom(), len(seekers)
        seats = rng.sample(range(setup.rules.seats), count)
        people = [
            Person(seat + 1, one.pk, name, face, seat, cut=one.cut, scripted=one.scripted)
            for one, (name, face), seat in zip(seekers, draw_strangers(count, rng), seats, strict=True)
        ]
        addresses = {one.address for one in seekers}
        rated = setup.rules.seats == len(addresses) == 2
        store.create(strangers.begin(setup, people, rated, offer.secret, new_secret(), self.now.timestamp()))
        Seeker.objects.filter(pk__in=[self.seekers.pop(one.pk).pk for one in seekers]).delete()
        # Each deal forgives one no-show, so that the odd one does not add up on a large network.
        forgiven = [*(fingerprint(one.pk) for one in seekers), *(addresses if len(addresses) > 1 else ())]
        NoShows.objects.filter(key__in=forgiven, count__gt=0).update(count=F("count") - 1)


def _change(seekers: Sequence[Seeker], **changes: Any) -> None:
    """Change these rows, both here and in the database."""
    if seekers:
        Seeker.objects.filter(pk__in=[one.pk for one in seekers]).update(**changes)
    for seeker in seekers:
        for name, value in changes.items():
            setattr(seeker, name, value)
