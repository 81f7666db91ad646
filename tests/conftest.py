import gc
import os
import shutil

import pytest

from game.engine.link import record_of
from game.engine.notation import parse_position
from tests.client import Visitor

# Playwright runs an event loop in the tests' thread, where Django would otherwise refuse to query.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
gc.set_threshold(50_000)  # parsed pages are many small objects, and the default collects far too often

PROCESS_FIXTURES = {"new_folder", "require", "extracted"}
PROCESS_PATHS = ("tests/site/installed_wheel.py",)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """Marks the slower tiers, and leaves them out unless `-m` or a path is given."""
    for item in items:
        # `site` asks for its servers only as it runs.
        lazy = item.nodeid.startswith("tests/site/") and "site" in item.fixturenames
        if item.nodeid.startswith("tests/browser/") or "browser" in item.fixturenames:
            item.add_marker("browser")
        elif lazy or item.nodeid.startswith(PROCESS_PATHS) or PROCESS_FIXTURES & set(item.fixturenames):
            item.add_marker("processes")
    if not (config.option.markexpr or config.option.file_or_dir):
        config.option.markexpr = "not browser and not processes"
    # The slow files go first, so that no process is left with one while the others are idle.
    items.sort(key=lambda item: item.path.parent.name not in ("site", "browser"))


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    # The shell is the same Chromium with no window around it, which makes each test much cheaper.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("The browser tests need Chromium on PATH: on Debian, `apt-get install chromium`.")
    return {**browser_type_launch_args, "executable_path": path}


@pytest.fixture
def deal_position(monkeypatch):
    """Makes every deal come out as a position written as text."""

    def deal(text):
        position = parse_position(text)
        monkeypatch.setattr("game.review.links.recall_link", record_of)
        monkeypatch.setattr("game.engine.record.opening", lambda *deal: position)
        monkeypatch.setattr("game.solo.solo_game.may_redeal", lambda hand: False)
        monkeypatch.setattr("game.engine.record.may_redeal", lambda hand: False)
        return position

    return deal


@pytest.fixture
def deal_secret(monkeypatch):
    """Makes a variant's first deal come from this secret."""
    return lambda secret: monkeypatch.setattr("game.solo.solo_game.new_secret", lambda: secret)


@pytest.fixture
def plain_computer(monkeypatch):
    """A computer that can be foreseen: it lays its cheapest card if it can, and keeps every hand."""

    def cheapest(view, rng, level):
        def cost(move):
            return not move.laid, [(card.suit == view.trump.suit, card) for card in move.laid]

        return min(view.legal, key=cost)

    monkeypatch.setattr("game.solo.solo_game.choose", cheapest)
    monkeypatch.setattr("game.solo.solo_game.wants_redeal", lambda *deal: False)
    monkeypatch.setattr("game.rooms.store.choose", cheapest)
    monkeypatch.setattr("game.rooms.state.dealing.wants_redeal", lambda *deal: False)


@pytest.fixture
def visitor(db, plain_computer):
    """Opens a page and deals."""
    return lambda *arguments, **options: Visitor(*arguments, **options).press("deal")


@pytest.fixture
def seated(visitor, deal_position):
    """A visitor in seat 0 of a position written as text."""

    def seat(text, *arguments, **options):
        deal_position(text)
        return visitor(*arguments, **options)

    return seat
