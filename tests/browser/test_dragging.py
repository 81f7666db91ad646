"""Where a dragged card lands says what is played, and a drag that is called off plays nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import centre

LED_NINE = "rules: transfer; hand 0: 9c 9h Js Ah; hand 1: Kh Kd Qd; table: 9s; attacker: 1"


@pytest.fixture
def browser_context_args(browser_context_args):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
    return {**browser_context_args, **phone, "reduced_motion": "reduce"}


@pytest.fixture
def deal(table, deal_position, plain_computer, no_replies):
    def opened(position):
        deal_position(position)
        # The computer never answers, so the table stays as the visitor left it.
        table.refuse("do=continue", times=1, status=500, retry_after="")
        table.open("/perevodnoy/")

    return opened


def lift(table, name, to):
    table.page.mouse.move(*centre(table.card(name)))
    table.page.mouse.down()
    table.page.mouse.move(*to, steps=3)


def drop(table, name, to):
    lift(table, name, to)
    table.answered(table.page.mouse.up)


def beside_the_lead(table):
    lead = table.card("9s").bounding_box()
    return lead["x"] + lead["width"] + 25, lead["y"] + lead["height"] / 2


def test_a_trump_dropped_beside_the_lead_asks(table, deal):
    deal(LED_NINE)
    drop(table, "9c", beside_the_lead(table))
    expect(table.page.locator("#status")).to_contain_text("или перевести?")
    assert table.cards("#table") == ["9s"]


@pytest.mark.parametrize("raised", [False, True])
def test_a_trump_dropped_on_the_lead_covers(table, deal, raised):
    deal(LED_NINE)
    if raised:
        table.tap(table.card("9c"))
    drop(table, "9c", centre(table.card("9s")))
    assert table.pairs() == [["9s", "9c"]]


@pytest.mark.parametrize(("card", "raised"), [("9h", False), ("9c", True)])
def test_a_card_dropped_beside_the_lead_transfers(table, deal, card, raised):
    deal(LED_NINE)
    if raised:
        table.tap(table.card(card))
    drop(table, card, beside_the_lead(table))
    assert table.pairs() == [["9s"], [card]]


def test_a_tap_on_the_transfer_place_transfers_with_the_raised_card(table, deal):
    deal(LED_NINE)
    table.tap(table.card("9c")).tap(table.page.locator(".transfer-place"))
    assert table.pairs() == [["9s"], ["9c"]]


def test_a_trump_dropped_on_the_transfer_place_transfers(table, deal):
    deal(LED_NINE)
    drop(table, "9c", centre(table.page.locator('[data-drop="transfer"]')))
    assert table.pairs() == [["9s"], ["9c"]]


@pytest.mark.parametrize(
    ("lying", "card", "place", "why"),
    [
        ("8s", "9d", '[data-drop="transfer"]', "Перевести можно только восьмёркой."),
        ("8s", "8c", '[data-card="8s"]', "Не та масть: нужны пики или козырь."),
        ("8s 8h", "Kh", '[data-card="8s"]', "Не та масть: нужны пики или козырь."),
        ("8s", "7s", '[data-card="8s"]', "Семёрка младше восьмёрки."),
    ],
)
def test_a_drop_that_would_mean_another_move_goes_back_with_the_reason(table, deal, lying, card, place, why):
    deal(f"rules: transfer; stock: 6d; hand 0: 9d 8c Kh 7s; hand 1: Ks Kd Qd; table: {lying}; attacker: 1")
    presses = table.presses()
    lift(table, card, centre(table.page.locator(place)))
    table.page.mouse.up()
    expect(table.page.locator("#why")).to_have_text(why)
    expect(table.page.locator(".aloft, .pressed")).to_have_count(0)
    table.tap(table.button("take"))
    assert presses[0] == "take"


def test_the_card_follows_the_finger(table, deal):
    deal(LED_NINE)
    (x, y), picture = centre(table.card("Js")), table.card("Js").locator("svg")
    lift(table, "Js", (x + 30, y - 100))
    before = centre(picture)
    table.page.mouse.move(x - 20, y - 200)
    assert centre(picture) == pytest.approx((before[0] - 50, before[1] - 100), abs=12)


def back_on_the_hand(table):
    table.page.mouse.move(*centre(table.card("6h")), steps=3)


def escape(table):
    table.page.keyboard.press("Escape")


def off_the_cloth(table):
    table.page.mouse.move(195, 2)


def over_the_bar(table):
    table.page.mouse.move(*centre(table.page.locator(".bar")))


def over_the_side_column(table):
    table.page.set_viewport_size({"width": 667, "height": 330})
    table.page.mouse.move(*centre(table.page.locator("#status")))


def mouse(table, kind, **details):
    x, y = centre(table.page.locator("#table"))
    event = {"type": kind, "x": x, "y": y, **details}
    table.page.context.new_cdp_session(table.page).send("Input.dispatchMouseEvent", event)


def release_lost_then_a_move(table):
    mouse(table, "mouseMoved", button="none", buttons=0)


def release_lost_then_a_click(table):
    mouse(table, "mousePressed", button="left", buttons=1, clickCount=1)


@pytest.mark.parametrize(
    "call_off",
    [
        back_on_the_hand,
        escape,
        off_the_cloth,
        over_the_bar,
        over_the_side_column,
        release_lost_then_a_move,
        release_lost_then_a_click,
    ],
)
def test_a_drag_is_called_off(table, deal, call_off):
    deal("hand 0: 6s 6h Ah; hand 1: 8s 8h Qd")
    presses = table.tap(table.card("6s")).presses()
    lift(table, "6h", centre(table.page.locator("#table")))
    call_off(table)
    table.page.mouse.up()
    expect(table.page.locator(".aloft, .droppable, .pressed")).to_have_count(0)
    table.tap(table.button("confirm"))
    assert presses[0] == "confirm"


def test_a_second_finger_calls_the_drag_off(table, deal):
    deal(LED_NINE)
    presses, browser = table.presses(), table.page.context.new_cdp_session(table.page)

    def touch(kind, *controls):
        points = [dict(zip("xy", centre(one), strict=True), id=i) for i, one in enumerate(controls)]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", table.card("Js"))
    touch("touchMove", table.card("9s"))
    expect(table.page.locator(".aloft")).to_have_count(1)
    touch("touchStart", table.card("9s"), table.button("take"))
    touch("touchEnd")
    table.answered(table.card("9c").tap)
    assert (presses, table.cards("#table")) == ([], ["9s"])


@pytest.mark.parametrize("dropped_in_time", [True, False])
def test_a_drag_begun_before_the_last_answer_came_is_not_lost(table, deal, computer, dropped_in_time):
    deal("hand 0: 6h Ah; hand 1: 8s 8h Qd")
    with table.answer_held():
        table.button("hint").click()
        lift(table, "6h", centre(table.page.locator(".middle")))
        if dropped_in_time:
            table.page.mouse.up()
    if not dropped_in_time:
        expect(table.page.locator(".advice")).to_have_count(1)
        table.page.mouse.up()
    expect(table.page.locator('#table span[data-card="6h"]:not(.sent)')).to_have_count(1)
