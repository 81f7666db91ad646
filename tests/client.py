"""A visitor without a browser, who presses the buttons that the last response offered."""

from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from game.progress.models import Player, Tally
from game.solo.modes import MODES
from game.solo.store import Slot
from game.visitors import models


def session_key(client):
    """The value of the site's own cookie."""
    ours = (cookie.value for name, cookie in client.cookies.items() if name.startswith(models.COOKIE_PREFIX))
    return next(ours, "")


def drop_cookie(client):
    """As if the answer that set the site's own cookie had been lost."""
    for name in [name for name in client.cookies if name.startswith(models.COOKIE_PREFIX)]:
        del client.cookies[name]


def visitor_of(client):
    """The client's visitor as now stored, or an unsaved one."""
    key = session_key(client) or getattr(client.cookies.get("sessionid"), "value", "")
    ids = Session.objects.filter(pk=key).values("session_data")
    return models.Visitor.objects.filter(pk__in=ids).first() or models.Visitor()


class Visitor:
    def __init__(self, path="/", client=None, htmx=True, in_turn=False):
        self.path, self.client = path, client or Client()
        self.headers = {"HX-Request": "true"} if htmx else {}
        self.headers |= {"Durak-Boards": "all"} if in_turn else {}
        self.reload()

    def reload(self):
        return self._see(self.client.get(self.path))

    def post(self, do, **fields):
        """Sends anything at all, whether or not a button offers it."""
        hidden = {field["name"]: field["value"] for field in self.page.select("#board input[type=hidden]")}
        data = hidden | {"do": do} | fields
        return self._see(self.client.post(self.path, data, headers=self.headers, follow=True))

    def create(self, do="create", **fields):
        """Sends the form for a new table, with just these fields and the position that the page shows."""
        position = self.page.select_one("[name=position]")
        shown = {"gives_up": position["value"]} if position else {}
        return self._see(self.client.post(self.path, {"do": do} | shown | fields, follow=True))

    def press(self, *presses, **fields):
        for do in presses:
            assert do in self.offered, f"{do!r} is not among {self.offered}"
            self.post(do, **fields)
        return self

    def wait(self):
        while self.state == "computer":
            self.press("continue")
        return self

    def finish(self, rng):
        while self.wait().state != "over":
            playing = [do for do in self.offered if do.split()[0] not in ("resign", "undo", "hint", "preset")]
            self.press(rng.choice([do for do in playing if do != "take"] or playing))
        return self

    def choose(self, origin="", **settings):
        data = {"level": "amateur", "sort": "suit", "pace": "normal", "theme": "system"} | settings
        assert self.client.post("/settings/", data, query_params={"from": origin}).status_code == 302
        return self.reload()

    @property
    def state(self):
        return self.page.select_one("#board")["data-state"]

    @property
    def offered(self):
        buttons = self.page.select("#board button[name=do]:not([disabled], [data-action=why])")
        return [button["value"] for button in buttons]

    @property
    def stored(self):
        return self.slot.game

    @property
    def slot(self):
        return Slot(self.row, MODES[self.path.removeprefix("/en").strip("/") or "podkidnoy"])

    @property
    def row(self):
        return visitor_of(self.client)

    @property
    def history(self):
        return Player.objects.history_of(self.row)

    def tally(self, group=Tally.ALL):
        return Tally.of(self.row, self.slot.mode.name, group)

    @property
    def moves(self):
        return [str(move) for move in self.stored.record.moves]

    def cards(self, zone, kind=""):
        return [card["data-card"] for card in self.page.select(f"{zone} [data-card]{kind}")]

    def text(self, selector):
        return " ".join(word for element in self.page.select(selector) for word in element.get_text().split())

    def _see(self, response):
        self.boards = [
            BeautifulSoup(one, "html.parser") for one in response.text.split("<!-- next board -->")
        ]
        self.response, self.page = response, self.boards[-1]
        return self
