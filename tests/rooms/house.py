"""Rooms without a browser or a server: people who press buttons, and a time that the test moves."""

import re
from datetime import UTC, datetime, timedelta
from functools import cached_property

from bs4 import BeautifulSoup
from django.http import HttpResponse
from django.test import Client
from django.utils.crypto import get_random_string

from game.board.wording import RULE_NAMES
from game.engine.notation import parse_position
from game.engine.variants import variant_of
from game.rooms import models, store
from game.rooms.live import presence
from game.rooms.state import timing
from game.visitors.models import Installation
from tests.client import Visitor

NAMES = ["Аня", "Боря", "Вера", "Гриша", "Даша", "Егор"]
PLAYING = ("keep", "card", "target", "transfer", "show", "confirm", "take", "pass")


class Guest(Visitor):
    """With `connected`, their stream is open."""

    connected = True

    def __init__(self, path, client=None, htmx=True, visiting=True):
        self.path, self.client, self.response = path, client or Client(), HttpResponse()
        self.headers = {"HX-Request": "true"} if htmx else {}
        if visiting:
            self.reload()
        else:  # the cookie that the page would have set
            self.client.cookies["csrftoken"] = get_random_string(32)

    def post(self, do, **fields):
        data = {"do": do, "position": self.position} | fields
        return self._see(self.client.post(self.path, data, headers=self.headers, follow=True))

    @property
    def offered(self):
        buttons = re.findall(r'<button[^>]*name="do"\s+value="(.*?)"([^>]*)>', self.response.text)
        return [do for do, rest in buttons if not re.search(r"\sdisabled", rest)]

    def look(self):
        """As the page's script does."""
        return self._see(self.client.get(self.path, headers={"HX-Request": "true"}))

    def _see(self, response):
        self.response = response
        vars(self).pop("page", None)
        return self

    @cached_property
    def page(self):
        """Parsed only when it is read, which most are not."""
        return BeautifulSoup(self.response.text, "html.parser")

    def attribute(self, name, selector="#board"):
        element = self.page.select_one(selector)
        return element and element.get(name)

    @property
    def position(self):
        return "".join(re.findall(r'name="position" value="(.*?)"', self.response.text))

    @property
    def playing(self):
        return [do for do in self.offered if do.split()[0] in PLAYING]

    @property
    def countdown(self):
        return self.text("#countdown b") and int(self.text("#countdown b"))


class House:
    """One room, with a scheduler that is never late."""

    def __init__(self, monkeypatch):
        self.now, self.people, self.code = datetime(2030, 1, 1, tzinfo=UTC), [], None
        monkeypatch.setattr("django.utils.timezone.now", lambda: self.now)
        monkeypatch.setattr(presence, "_last_read", None)
        Installation.objects.update_or_create(pk=1, defaults={"clock_checked_at": self.now})

    def open(self, name=NAMES[0], htmx=True, **fields):
        host = Guest("/friends/", htmx=htmx, visiting=False).create(
            name=name, **fields, **({"scripted": ""} if htmx else {})
        )
        host.path = host.response.redirect_chain[-1][0]
        self.code, self.people = host.path.split("/")[-2], [host]
        return host

    def stranger(self, **options):
        return Guest(f"/room/{self.code}/", **options)

    def join(self, name=None, cut="", **options):
        name = NAMES[len(self.people) % len(NAMES)] if name is None else name
        self.people.append(self.stranger(visiting=False, **options).post("join", name=name, cut=cut))
        return self.people[-1]

    def gather(self, people, **fields):
        self.open(**fields)
        for _ in range(people - 1):
            self.join()
        return [*(person.look() for person in self.people[:-1]), self.people[-1]]

    def deal(self, people, **fields):
        """Up to the first lead."""
        self.gather(people, **fields)[0].press("start")
        return self.wait((timing.NO_LEAD if people > 1 else timing.BEAT) + 0.01)

    def fields_for(self, text):
        rules = parse_position(text).rules
        switches = {rule: "on" for rule in RULE_NAMES if getattr(rules, rule)}
        return {"seats": rules.seats, "variant": variant_of(rules), **switches}

    def look(self):
        return [person.look() if person.connected else person for person in self.people]

    def wait(self, seconds):
        end = self.now + timedelta(seconds=seconds)
        self._note_streams()
        while self.now < end:
            due = self.row.due_at
            step = max(15, seconds / 20)  # a day's absence need not be lived through
            self.now = max(self.now, min(filter(None, (due, end, self.now + timedelta(seconds=step)))))
            models.Heartbeat.objects.update(beat_at=self.now)
            self._note_streams()
            if (due := self.row.due_at) and due <= self.now:
                store.catch_up(self.code)
                assert not models.Room.objects.filter(code=self.code, due_at__lte=self.now).exists()
        return self.look()

    def round(self):
        return self.wait(timing.ROUND[1] + 0.01)

    def outage(self, seconds):
        self.now += timedelta(seconds=seconds)
        store._cache.clear()
        presence.up_since(self.now)

    def _note_streams(self):
        pages = "".join(person.response.text for person in self.people if person.connected)
        presence.note_present(re.findall('data-ticket="(.*?)"', pages))

    @property
    def row(self):
        return models.Room.objects.get(code=self.code)

    @property
    def room(self):
        return store.read(self.code, self.row.state)

    @property
    def moves(self):
        return [str(move) for move in self.room.game.record.moves]
