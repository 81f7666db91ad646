"""A visitor who knows the site only through HTTP and the board's documented markup."""

import gzip
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from random import Random
from threading import Barrier
from types import SimpleNamespace
from urllib.parse import urlencode

from django.test import Client

_BUTTON = re.compile(r'<button\s[^>]*?name="do"\s+value="([^"]+)"([^>]*)>')
_NOT_PLAY = ("resign", "hint", "undo", "redeal", "stronger", "preset", "skip")


def at_once(action, items):
    barrier = Barrier(len(items))

    def run(item):
        barrier.wait()
        return action(item)

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(run, items))


class Tab:
    """What a browser remembers of one board, with no input or output of its own."""

    def __init__(self, path="/", cookies=None, seed=0):
        self.path, self.cookies, self.rng = path, {} if cookies is None else cookies, Random(seed)
        self.html = ""

    def find(self, pattern):
        found = re.search(pattern, self.html)
        return found and found[1]

    @property
    def state(self):
        return self.find(r'id="board"\s+data-state="(\w+)"')

    @property
    def position(self):
        return self.find(r'name="position"\s+value="([\d.]+)"')

    @property
    def session_key(self):
        [key] = (value for name, value in self.cookies.items() if name.startswith("durak_"))
        return key

    @property
    def seal(self):
        return self.find(r'data-seal="(\w+)"')

    @property
    def notice(self):
        return self.find(r'id="notice"[^>]*>([^<]+)')

    @property
    def cards(self):
        return re.findall(r'data-card="(\w+)"', self.html)

    @property
    def enabled(self):
        return [
            value for value, rest in _BUTTON.findall(self.html) if not re.search("disabled|data-why=", rest)
        ]

    def choose(self):
        """Any press that carries the game on, and mostly a card."""
        onward = [value for value in self.enabled if not value.startswith(_NOT_PLAY)]
        for wanted in ("target", "confirm", "card"):
            if (
                presses := [value for value in onward if value.startswith(wanted)]
            ) and self.rng.random() < 0.9:
                return self.rng.choice(presses)
        return self.rng.choice(onward)

    def form(self, do):
        return {"csrfmiddlewaretoken": self.cookies["csrftoken"], "position": self.position or "", "do": do}

    def headers(self, posting):
        headers = {"Accept-Encoding": "gzip", "Cookie": "; ".join(map("=".join, self.cookies.items()))}
        if posting:
            headers |= {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
        return headers

    def receive(self, headers, body):
        """Returns the text. Like the page's script, it keeps the old board when the answer has none."""
        for name, value in headers:
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie.strip()] = content
            elif name.lower() == "content-encoding":
                body = gzip.decompress(body)
        text = body.decode(errors="replace")
        if 'id="board"' in text:
            self.html = text
        return text


class Player(Tab):
    def __init__(self, server, path="/", cookies=None, seed=0, **extra_headers):
        super().__init__(path, cookies, seed)
        self.server = server
        self.extra_headers = {name.replace("_", "-"): value for name, value in extra_headers.items()}

    def connect(self):
        return HTTPConnection("127.0.0.1", self.server.port, timeout=30)

    def request(self, path, form=None):
        headers = self.headers(form is not None) | self.extra_headers
        with closing(self.connect()) as connection:
            if form is None:
                connection.request("GET", path, headers=headers)
            else:
                connection.request("POST", path, urlencode(form), headers)
            response = connection.getresponse()
            response.text = self.receive(response.getheaders(), response.read())
        return response

    def reload(self):
        assert self.request(self.path).status == 200
        return self

    def send(self, do=None):
        return self.request(self.path, self.form(do or self.choose()))

    def press(self, do=None):
        response = self.send(do)
        assert response.status == 200, response.text
        return self

    def deal(self):
        return self.reload().press("deal")

    def play(self, presses):
        for _ in range(presses):
            self.press()
        return self

    def finish(self):
        while self.state != "over":
            self.press()
        return self

    def twin(self, server=None):
        """Another tab of the same browser, showing the same board."""
        twin = Player(server or self.server, self.path, self.cookies, **self.extra_headers)
        twin.html = self.html
        return twin

    def sight(self):
        return self.position, self.state, self.cards

    def assert_goes_on(self):
        """The stored game is the one on the screen, and it can be played on."""
        assert self.twin().reload().sight() == self.sight()
        assert self.sight() != self.play(3).sight()


class InProcess(Player):
    """Asks Django's test client instead of a server."""

    def __init__(self, path="/", cookies=None):
        super().__init__(None, path, cookies)

    def request(self, path, form=None):
        headers = self.headers(form is not None)
        kind = headers.pop("Content-Type", "")
        answer = Client().generic(
            "POST" if kind else "GET", path, urlencode(form or {}), kind, headers=headers
        )
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in answer.cookies.values()]
        text = self.receive([*answer.items(), *cookies], answer.content)
        return SimpleNamespace(status=answer.status_code, headers=answer.headers, text=text)
