from contextlib import ExitStack
from datetime import timedelta
from random import Random
from threading import get_ident

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect

from game.ai import warm_up
from game.rooms.state import timing
from tests.browser.table import Table
from tests.site.servers import wait_until

expect.set_options(timeout=15_000)
# Polls five times as often, and takes two quick taps for two.
HURRY = """
const later = setTimeout;
window.setTimeout = (action, ms, ...rest) => later(action, [1000, 2000].includes(ms) ? ms / 5 : ms, ...rest);
const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) * 40; } });
"""


@pytest.fixture(scope="session")
def computer():
    """The real computer, compiled before any page has to wait for it."""
    warm_up()


@pytest.fixture(autouse=True)
def last_requests_answered():
    """A page closes before its last request has ended, which would then meet the emptying of the database."""
    running = set()

    def begun(**_):
        running.add(get_ident())

    def ended(**_):
        running.discard(get_ident())

    request_started.connect(begun)
    request_finished.connect(ended)
    yield
    wait_until(lambda: not running)
    request_started.disconnect(begun)
    request_finished.disconnect(ended)


@pytest.fixture(autouse=True)
def seeded_first_deals(request, monkeypatch):
    """A test meets the same cards in every run, so that a rare deal cannot fail it by chance."""
    rng = Random(request.node.name)
    monkeypatch.setattr("game.solo.solo_game.new_secret", lambda: rng.randbytes(16).hex())


@pytest.fixture
def no_replies(monkeypatch):
    """An answer holds the visitor's move alone, as when the computer is busy. `continue` brings the rest."""
    monkeypatch.setattr("game.solo.computer.MOST_STEPS", 0)


@pytest.fixture
def table(live_server, page):
    yield Table(page, live_server.url)
    # A board left open would go on playing while the database is emptied.
    page.close()


@pytest.fixture
def short_pauses(monkeypatch):
    for name, seconds in {
        "NO_LEAD": 0.1,
        "RELOAD": 0,
        "BEAT": 0.1,
        "ROUND": (0.1, 0.2),
        "SILENCE": 60,
    }.items():
        monkeypatch.setattr(timing, name, seconds)
    # A busy machine must not look like an outage.
    monkeypatch.setattr("game.rooms.live.presence.OUTAGE", timedelta(minutes=5))
    # Nor may it let one address's presses overtake each other.
    monkeypatch.setattr("game.throttling.admission.LONGEST_TURN", 60)


@pytest.fixture
def newcomer(live_server, browser, short_pauses):
    """Opens an address in a browser of its own."""
    with ExitStack() as contexts:

        def arrive(address, script=HURRY, **options):
            options = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce"} | options
            context = contexts.enter_context(browser.new_context(**options))
            context.add_init_script(script)
            table = Table(context.new_page(), live_server.url)
            table.page.goto(address if address.startswith("http") else live_server.url + address)
            return table

        yield arrive
