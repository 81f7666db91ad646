"""The queues under real servers: two nodes at the same moment, and a kill before the deal."""

from itertools import count

from tests.site.friends import HURRIED, Friend, stored
from tests.site.player import at_once
from tests.site.servers import Server, Sqlite, durak, wait_until

_addresses = (f"198.51.100.{number}" for number in count(1))


class Stranger(Friend):
    def __init__(self, server):
        super().__init__(server, "/people/", X_Forwarded_For=next(_addresses))
        self.ask()

    def ask(self, do=None):
        """As the page's script does. `standing` is the state of `#seek`, or "dealt"."""
        form = do and self.form(do) | {"position": self.offer or "", "cut": "0123abcd"}
        response = self.request("/people/", form)
        assert response.status in (200, 302), response.text
        if response.status == 302:
            self.standing, self.path = "dealt", response.headers["Location"]
        else:
            self.html = response.text
            self.standing = self.find(r'id="seek"[^>]*data-state="(\w+)"')
        return self

    @property
    def offer(self):
        return self.find(r'data-next-seal="(\w+)"')


def tables(database, *people):
    """For each person, the unfinished rooms that they are in."""
    sql = (
        "SELECT code FROM rooms_room room JOIN rooms_presence ON room_id = code JOIN django_session "
        "ON session_data = visitor_id WHERE NOT room.over AND session_key = '{}'"
    )
    return [[code for (code,) in database.query(sql.format(one.session_key))] for one in people]


def test_a_cancel_and_the_last_answer_on_two_nodes_deal_both_in_or_neither(site):
    for _ in range(8):
        leaving, staying = (Stranger(site.nodes[end]).ask("seek podkidnoy") for end in (0, -1))
        leaving.ask().ask("accept")
        at_once(lambda press: press[0].ask(press[1]), [(leaving, "cancel"), (staying, "accept")])
        own, others = tables(site.database, leaving, staying)
        assert own == others
        assert (leaving.standing, staying.ask().standing) == (("dealt",) * 2 if own else ("idle", "waiting"))
        staying.ask("cancel")


def test_a_cancel_and_a_newcomer_on_two_nodes_leave_the_newcomer_waiting(site):
    for _ in range(8):
        leaving, coming = Stranger(site.nodes[0]).ask("seek perevodnoy"), Stranger(site.nodes[-1])
        at_once(lambda press: press[0].ask(press[1]), [(leaving, "cancel"), (coming, "seek perevodnoy")])
        assert (leaving.ask().standing, coming.ask().standing) == ("idle", "waiting")
        assert not site.database.query("SELECT id FROM matchmaking_offer")
        coming.ask("cancel")


def test_a_crowd_that_taps_every_queue_at_once_is_dealt_one_game_each(site):
    def play(person):
        for queue in ("podkidnoy", "perevodnoy"):
            person.ask(f"seek {queue}")
        wait_until(lambda: person.ask("accept" if person.standing == "found" else None).standing == "dealt")

    people = [Stranger(site.nodes[number % len(site.nodes)]) for number in range(12)]
    at_once(play, people)
    assert tables(site.database, *people) == [[person.code] for person in people]
    assert len({person.code for person in people}) == 6


def test_a_kill_between_a_match_and_its_deal_loses_nothing_and_a_backup_keeps_the_rest(new_folder):
    with Server(new_folder(), "--workers", "1", DURAK_TRUSTED_PROXIES="127.0.0.1", **HURRIED) as server:
        first, second = (Stranger(server).ask("seek podkidnoy") for _ in range(2))
        shown, database = first.ask().ask("accept").offer, Sqlite(server.folder)
        server.kill()
        server.start()
        assert (second.ask("accept").standing, first.ask().standing) == ("found", "dealt")
        assert tables(database, first, second.ask()) == [[first.code]] * 2
        assert (first.reload().seal, len(first.cards) >= 6) == (shown, True)
        assert stored(database, first.code)["game"]["record"]["cut"] == "0123abcd/0123abcd"

        block = first.find(r'value="(block \d)"')
        first.press("resign").press("resign").press(block).press(block)
        Stranger(server).ask("seek four")
        backup, restored = server.folder / "backup.gz", new_folder()
        assert durak(server.folder, "backup", backup).returncode == 0
        assert durak(restored, "restore", backup).returncode == 0
        for table, rows in {
            "matchmaking_block": 1,
            "progress_peoplerating": 2,
            "matchmaking_seeker": 0,
        }.items():
            assert Sqlite(restored).query(f"SELECT count(*) FROM {table}") == [(rows,)]
