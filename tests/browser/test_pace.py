"""Taps and the beat, at the board's real speed."""

import time
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from game.solo import views as play

pytestmark = pytest.mark.usefixtures("plain_computer")
# Notes each table shown, and when.
WATCH = """() => {
    window.shown = [];
    const stage = document.getElementById("stage");
    new MutationObserver(() => {
        const cards = [...stage.querySelectorAll("#table [data-card]")].map(card => card.dataset.card);
        if (`${cards}` !== `${shown.at(-1)?.[1] ?? ""}`) shown.push([performance.now(), cards]);
    }).observe(stage, { childList: true, subtree: true });
}"""


@pytest.fixture
def slow_connection(monkeypatch):
    replies = play.replies
    monkeypatch.setattr(play, "replies", lambda *arguments: time.sleep(0.7) or replies(*arguments))


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_covering_card_is_seen_before_the_table_clears(table, deal_position, motion):
    deal_position("hand 0: 7s Ah; hand 1: 8s Kh Qd")
    table.page.emulate_media(reduced_motion=motion)
    table.open().choose(pace="fast").page.evaluate(WATCH)
    presses = table.presses()
    table.tap(table.card("7s")).settle()
    assert presses == ["card 7s"]
    times, tables = zip(*table.page.evaluate("shown"), strict=True)
    assert tables == (["7s"], ["7s", "8s"], [], ["Qd"])
    assert min(later - earlier for earlier, later in pairwise(times)) >= 350


@pytest.mark.parametrize(
    ("position", "first"),
    [
        ("hand 0: 7s 7h 7d Ah; hand 1: 8s Kh Qd", '[data-card="7s"]'),
        ("hand 0: 7s 7h Ah; hand 1: 8s Kh Qd; table: 7d/8d", '[data-action="pass"]'),
        ("hand 0: 6c 7c Ah; hand 1: 8s Kh; table: 7s 7d; attacker: 1", '[data-card="6c"]'),
    ],
)
def test_two_taps_150_ms_apart_are_one_press(table, deal_position, position, first):
    deal_position(position)
    box = table.open().come_to_rest().page.locator(first).bounding_box()
    presses = table.presses()
    # Real input events, stamped 150 ms apart however busy this machine is.
    browser, start = table.page.context.new_cdp_session(table.page), time.time()

    def click(at):
        for kind in ("mousePressed", "mouseReleased"):
            spot = {"x": box["x"] + box["width"] - 4, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            browser.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **spot})

    table.answered(lambda: click(start))
    click(start + 0.15)
    laid = table.settle().page.locator("#table .laid, #hand .raised").all()
    table.answered(lambda: table.button("resign").press("Enter"))
    assert (len(laid) + len(presses), presses[-1]) == (2, "resign")


def test_on_a_slow_connection_a_tap_shows_at_once_and_the_next_is_not_lost(
    table, deal_position, slow_connection
):
    deal_position("hand 0: 7s 7h Ah; hand 1: 8s 8h Qd")
    both_tapped = """() => ["7s", "7h"].map(name => {
        document.querySelector(`[data-card="${name}"]`).click();
        return Boolean(document.querySelector(`#table [data-card="${name}"]`));
    })"""
    assert table.open().page.evaluate(both_tapped) == [True, True]
    expect(table.page.locator('#table span[data-card^="7"]:not(.sent)')).to_have_count(2)


def test_at_700_ms_of_latency_a_second_six_and_at_once_play_make_the_lead(
    table, deal_position, slow_connection
):
    deal_position("hand 0: 6s 6h 6d Ah; hand 1: 8s 8h Qd Kd")
    table.open().tap(table.card("6s")).page.evaluate(
        """for (const one of ['[data-card="6h"]', '[data-action="confirm"]'])
            document.querySelector(one).click()"""
    )
    expect(table.page.locator('#table span[data-card^="6"]:not(.sent)')).to_have_count(2)


def test_a_card_in_flight_can_be_tapped(table, deal_position):
    deal_position("hand 0: 7s Ah; hand 1: 8s Kh Qd")
    table.page.add_init_script(
        "const fly = Element.prototype.animate;"
        "Element.prototype.animate = function (frames, how) {"
        "  return fly.call(this, frames, { ...how, duration: 1e6 }); };"
    )
    table.open()
    assert table.page.evaluate("document.querySelector('#hand svg').getAnimations().length") > 0
    assert table.tap(table.card("Ah")).cards("#table")[0] == "Ah"


def test_cards_fly_at_each_step_of_a_bout(table, deal_position):
    deal_position("stock: 6h 6d 9d 6c; hand 0: 7s Ah 9h Th Jh Qh; hand 1: 8s Kh Qd Kd Ad Jd")
    table.page.add_init_script(
        "window.flown = []; const fly = Element.prototype.animate;"
        "Element.prototype.animate = function (...how) {"
        "  const card = this.parentElement;"
        "  const zone = card.closest('#hand, #table, #opponent')?.id ?? 'away';"
        "  flown.push(`${zone} ${card.dataset.card ?? ''}`);"
        "  return fly.apply(this, how); };"
    )
    table.open()
    assert {"hand 7s", "opponent "} <= set(table.page.evaluate("flown.splice(0)"))
    table.tap(table.card("7s")).settle()
    flown = table.page.evaluate("flown")
    assert {"table 7s", "table 8s", "hand 6h", "opponent "} <= set(flown)
    assert flown.count("away ") == 2
