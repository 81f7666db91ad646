"""The same visit in Chromium, WebKit and Firefox 100."""

from contextlib import ExitStack

import pytest

from game.engine.deal import dealt_hand, may_redeal
from tests.browser import engines
from tests.browser.sight import HIDDEN_INDICES, ON_ONE_SCREEN, OUT_OF_SIGHT
from tests.browser.table import HURRY, PLAYING, SETTLED
from tests.games import secret_where

pytestmark = pytest.mark.usefixtures("plain_computer")
UPRIGHT, ON_ITS_SIDE = (450, 844), (844, 390)
# Half a move changes the marked cards, and not the position's number.
POSITION = """[...document.querySelectorAll("input[name=position], .laid, .raised")]
    .map(one => one.value).join()"""
NOTE_ERRORS = """() => {
    window.errors = [];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)));
}"""
AT_REST = "() => !document.getAnimations().some(one => one.playState === 'running')"


@pytest.fixture(params=["chromium", "webkit", "firefox"])
def visit(request, live_server, transactional_db, browser):
    """Opens the first page in a browser of the test's own."""
    with ExitStack() as browsers:

        def start(scripts=True):
            if request.param == "chromium":
                context = browsers.enter_context(browser.new_context(java_script_enabled=scripts))
                engine = engines.ByPlaywright(context.new_page())
            else:
                engine = browsers.enter_context(getattr(engines, request.param)(scripts))
            engine.goto(live_server.url)
            return engine

        yield start


def play(engine, presses=1000):
    for _ in range(presses):
        engine.wait_for(SETTLED)
        control, position = engine.evaluate(
            f"all => [all.find(one => document.querySelector(one)) ?? null, {POSITION}]", PLAYING
        )
        if control is None:
            break
        engine.click(control)
        engine.until(f"before => !document.querySelector('.sent') && {POSITION} !== before", position)
    engine.wait_for(SETTLED)


def at_fault(engine, selector, probe):
    engine.until(AT_REST)
    return engine.evaluate(f"selector => ({probe})([...document.querySelectorAll(selector)])", selector)


def turn_to(engine, size):
    """The cloth must fill the new screen, with every card readable."""
    engine.resize(*size)
    engine.evaluate("() => scrollTo(0, 0)")
    engine.until(
        "() => Math.abs(document.querySelector('.felt').getBoundingClientRect().bottom - innerHeight) < 6"
    )
    assert at_fault(engine, ON_ONE_SCREEN, OUT_OF_SIGHT) == []
    assert at_fault(engine, "#board [data-card]", HIDDEN_INDICES) == []


def test_a_whole_game_with_a_turn_of_the_screen_its_review_and_the_check_of_its_deal(
    visit, deal_secret, computer
):
    deal_secret(secret_where(lambda deck, _: not may_redeal(dealt_hand(deck, 0))))
    engine = visit()
    engine.evaluate(NOTE_ERRORS)
    engine.wait_for(SETTLED)
    engine.evaluate(f"() => {{ {HURRY} }}")
    for size in (UPRIGHT, ON_ITS_SIDE, UPRIGHT):
        turn_to(engine, size)
        play(engine, presses=3)
    play(engine)
    engine.wait_for('#board[data-state="over"]')
    assert engine.evaluate("() => window.errors") == []
    check_of_the_deal = engine.evaluate("() => document.querySelector('[data-action=verify]').href")

    engine.click('[data-action="review"]')
    engine.wait_for("#turning-points[data-done]")
    engine.evaluate("() => document.querySelector('#viewer').scrollIntoView({ behavior: 'instant' })")
    engine.click("#step-first")  # it has opened on the costliest move
    engine.wait_for('#board[data-at="0"]')
    engine.click("#step-on")
    engine.wait_for('#board[data-at="1"] #table [data-card]')
    assert at_fault(engine, "#board [data-card]", HIDDEN_INDICES) == []

    engine.goto(check_of_the_deal)
    engine.wait_for("#conclusion .passed:not([hidden])")


def test_without_javascript_the_first_page_offers_the_deal(visit):
    engine = visit(scripts=False)
    assert engine.text(".talk") == "Можно сдавать."
    assert engine.text('[data-action="deal"]') == "Раздать карты"
    engine.click('[data-action="deal"]')
    engine.wait_for("#hand [data-card]")
