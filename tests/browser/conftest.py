from threading import get_ident

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect

from game.ai import warm_up
from tests.browser.table import Table
from tests.site.servers import wait_until

expect.set_options(timeout=15_000)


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


@pytest.fixture
def no_replies(monkeypatch):
    """An answer holds the visitor's move alone, as when the computer is busy. `continue` brings the rest."""
    monkeypatch.setattr("game.solo.computer.MOST_STEPS", 0)


@pytest.fixture
def table(live_server, page):
    yield Table(page, live_server.url)
    # A board left open would go on playing while the database is emptied.
    page.close()
