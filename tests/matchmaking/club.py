"""The queues without a browser or a server: strangers who press buttons, and a time that the test moves."""

from datetime import timedelta
from itertools import count

from django.test import Client

from game.rooms.models import Heartbeat
from game.rooms.state import timing
from tests.client import visitor_of
from tests.rooms.house import Guest, House


class Stranger(Guest):
    """Follows the site from the queues to a room and back."""

    def __init__(self, address, path="/people/", **options):
        super().__init__(path, Client(REMOTE_ADDR=address), visiting=False, **options)

    def reload(self):
        return self._see(self.client.get(self.path, follow=True))

    def look(self):
        return self._see(self.client.get(self.path, headers=self.headers, follow=True))

    def seek(self, queue="podkidnoy"):
        self.path = self.path.partition("room/")[0].removesuffix("people/") + "people/"
        return self.post(f"seek {queue}")

    def _see(self, response):
        self.path = response.request["PATH_INFO"]
        return super()._see(response)

    @property
    def state(self):
        return self.attribute("data-state", "#seek, #board")

    @property
    def id(self):
        return visitor_of(self.client).pk

    @property
    def seat(self):
        return int(self.attribute("data-you"))


class Club(House):
    """Once a match is dealt, it is that room's `House`."""

    def __init__(self, monkeypatch):
        super().__init__(monkeypatch)
        self._addresses = (f"192.0.2.{number}" for number in count(1))

    def arrive(self, address=None, **options):
        return Stranger(address or next(self._addresses), **options)

    def linger(self, seconds, *people):
        """Lets time pass, while these people's pages keep asking."""
        end = self.now + timedelta(seconds=seconds)
        while self.now < end:
            self.now = min(end, self.now + timedelta(seconds=10))
            Heartbeat.objects.update(beat_at=self.now)
            for person in people:
                person.look()

    def match(self, *people, queue="podkidnoy", lingering=0):
        """Up to the first lead. Returns the people in the order of their seats."""
        people = [person.seek(queue) for person in people or (self.arrive(), self.arrive())]
        self.linger(lingering, *people)
        for person in people:
            person.look().press("accept")
        self.people = sorted((person.look() for person in people), key=lambda person: person.seat)
        self.code = people[0].path.split("/")[-2]
        return self.wait(timing.NO_LEAD + timing.RELOAD + 0.01)
