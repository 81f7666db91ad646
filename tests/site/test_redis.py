"""Two nodes whose news of rooms goes through a real Redis."""

import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import cycle

import pytest
import redis

from tests.site.conftest import SECRET_KEY, Site
from tests.site.friends import HURRIED, Friend, gather
from tests.site.servers import Server, free_port, listening, wait_until


class Redis:
    def __init__(self, program, folder):
        self.port, self.folder = free_port(), folder
        self.command = [program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, decode_responses=True)

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.folder, stdout=subprocess.DEVNULL)
        wait_until(lambda: listening(self.port))

    def kill(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def killed(self):
        self.kill()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    @contextmanager
    def refusing(self):
        self.client.execute_command("ACL SETUSER default -publish")
        try:
            yield
        finally:
            self.client.execute_command("ACL SETUSER default +publish")

    def rooms(self):
        with suppress(redis.ConnectionError):
            return self.client.pubsub_channels("durak:room:*")


@pytest.fixture(scope="module")
def broker(require, tmp_path_factory):
    broker = Redis(require(shutil.which("redis-server"), "redis-server"), tmp_path_factory.mktemp("redis"))
    broker.start()
    yield broker
    broker.kill()


@pytest.fixture(scope="module")
def with_redis(broker, cluster, new_folder):
    """The nodes start while Redis is down."""
    database = cluster.create("with_redis")
    variables = {"DURAK_SECRET_KEY": SECRET_KEY, "REDIS_URL": broker.url, **database.env, **HURRIED}
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        with broker.killed():
            nodes = [Server(new_folder(), "--workers", "1", **variables) for _ in range(2)]
            list(pool.map(stack.enter_context, nodes))
        yield Site(nodes, database)


def news_for(guest):
    """Each number once, from one stream after another."""
    last = None
    while True:
        with guest.stream() as numbers:
            for number in numbers:
                if number != last:
                    yield (last := number)


@pytest.fixture
def room(with_redis, broker):
    """The host is on one node, and a guest listens on the other."""
    wait_until(lambda: broker.rooms() == [])
    host, guest = gather([Friend(node) for node in with_redis.nodes], seats=2)
    host.sizes = cycle((3, 4))
    with closing(news_for(guest)) as numbers:
        assert next(numbers) == host.shown
        yield host, numbers


def resize(host):
    before = host.reload().shown
    assert host.press(f"seats {next(host.sizes)}").shown == before + 1


def change(host, numbers):
    resize(host)
    assert next(numbers) == host.shown


def wait_until_nobody_polls(site, broker, host, numbers):
    """A poll would find a row that is changed behind the site's back, and Redis knows nothing of it."""

    def goes_unnoticed():
        site.database.query("UPDATE rooms_room SET published_at = now(), public_version = public_version + 1")
        with broker.client.pubsub(ignore_subscribe_messages=True) as echoes:
            echoes.psubscribe("durak:worker:*")
            for _ in range(4):  # two from each node, in which time one that polls has done so twice
                wait_until(lambda: echoes.get_message(timeout=1))
        resize(host)
        told = next(numbers)
        unnoticed = told == host.shown
        while told < host.shown:
            told = next(numbers)
        return unnoticed

    wait_until(broker.rooms)
    wait_until(goes_unnoticed)


def test_news_goes_through_redis_in_place_of_polling_and_holds_no_secret(with_redis, broker, room):
    host, numbers = room
    wait_until_nobody_polls(with_redis, broker, host, numbers)
    [channel] = broker.rooms()
    with broker.client.monitor() as monitor:
        change(host, numbers)
        commands = []
        while f"PUBLISH {channel} {host.shown}" not in commands:
            commands.append(monitor.next_command()["command"])
    assert host.code not in " ".join(commands)
    assert broker.client.dbsize() == 0


@pytest.mark.parametrize("fault", [Redis.killed, Redis.frozen, Redis.refusing])
def test_rooms_go_on_without_redis_and_return_to_it(with_redis, broker, room, fault):
    host, numbers = room
    wait_until_nobody_polls(with_redis, broker, host, numbers)
    with fault(broker):
        change(host, numbers)  # before any node has noticed
        change(host, numbers)
    change(host, numbers)
    wait_until_nobody_polls(with_redis, broker, host, numbers)
    assert all("Traceback" not in node.log and host.code not in node.log for node in with_redis.nodes)
