import pytest
from playwright.sync_api import expect

from game.ai import warm_up
from tests.browser.table import Table

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def computer():
    """The real computer, compiled before any page has to wait for it."""
    warm_up()


@pytest.fixture
def table(live_server, page):
    yield Table(page, live_server.url)
    # A board left open would go on playing while the database is emptied.
    page.close()
