"""People in a room of a real server, who know it only through HTTP."""

import json
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from tests.site.player import Player
from tests.site.servers import ROOT

HURRIED = {"DJANGO_SETTINGS_MODULE": "tests.site.hurried", "PYTHONPATH": str(ROOT)}
PLAY = ("keep", "card", "target", "transfer", "confirm", "take", "pass", "again")


class InRoom:
    """What a `Tab` reads from a room's board."""

    @property
    def enabled(self):
        return [press for press in super().enabled if press.startswith(PLAY)]

    @property
    def mark(self):
        """The deal, its moves, and this person's presses."""
        return tuple(map(int, self.position.split(".")))

    @property
    def shown(self):
        return int(self.find(r'data-shown="(\d+)"'))

    @property
    def stream_path(self):
        return "/room-events/" + self.find(r'data-ticket="([^"]+)"')

    def headers(self, posting):
        return super().headers(posting) | ({"HX-Request": "true"} if self.state else {})


class Friend(InRoom, Player):
    @property
    def code(self):
        return self.path.split("/")[-2]

    @contextmanager
    def stream(self):
        """Yields the numbers that it tells."""
        with closing(self.connect()) as connection:
            connection.request("GET", self.stream_path, headers=self.extra_headers)
            connection.sock.settimeout(10)  # shorter than a ping, so that a stream that tells nothing fails
            response = connection.getresponse()
            assert (response.status, response.headers["Content-Type"]) == (200, "text/event-stream")
            events = (line for line in response if line not in (b"\n", b"data:\n"))
            yield (int(line.removeprefix(b"data: ")) for line in events if not line.startswith(b"event:"))


def gather(friends, **table):
    """The first makes a room, and the others sit down in it."""
    host, *guests = friends
    host.request("/friends/")
    created = host.request("/friends/", host.form("create") | {"name": "Аня", "scripted": "", **table})
    for friend in friends:
        friend.path = created.headers["Location"]
    for number, guest in enumerate(guests):
        guest.reload().request(guest.path, guest.form("join") | {"name": f"Гость {number}"})
    return [friend.reload() for friend in friends]


def play_on(friends):
    """Each presses what they can, or looks again."""
    for friend in friends:
        friend.press() if friend.enabled else friend.reload()


def stored(database, code):
    return json.loads(database.query(f"SELECT state FROM rooms_room WHERE code = '{code}'")[0][0])


class TimedDefence:
    """A room with a clock, in which a person must cover or take. It can be put back to that moment."""

    def __init__(self, nodes, database):
        friends = gather([Friend(nodes[0]), Friend(nodes[-1])], seats=2, variant="prostoy", clock=15)
        friends[0].press("start")
        while not (defenders := [friend for friend in friends if "take" in friend.reload().enabled]):
            play_on([friend for friend in friends if friend.state != "waiting"][:1])
        self.defender, self.database = defenders[0], database
        self._room = stored(database, self.defender.code)

    def wind(self, seconds):
        """Leaves so long on the clock."""
        end, game = time.time() + seconds, self._room["game"]
        game["clock_from"] = game["since"] = end - 15
        game["inputs"] = [one | {"since": end - 15} for one in game["inputs"]]
        due, now = (datetime.fromtimestamp(moment, UTC).replace(tzinfo=None) for moment in (end, time.time()))
        self.database.query("UPDATE rooms_heartbeat SET up_since = '2001-01-01 00:00:00'")
        self.database.query(f"UPDATE rooms_presence SET seen_at = '{now}'")
        self.database.query(
            f"UPDATE rooms_room SET state = '{json.dumps(self._room)}', version = version + 1, "
            f"due_at = '{due}', leased_until = NULL WHERE code = '{self.defender.code}'"
        )

    def outcome(self):
        """The moves made since, and how many of them by the clock."""
        room = stored(self.database, self.defender.code)
        moves = room["game"]["record"]["moves"][len(self._room["game"]["record"]["moves"]) :]
        return moves, sum(person["timeouts"] for person in room["people"])
