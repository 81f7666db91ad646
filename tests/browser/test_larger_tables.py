"""Three to six seats: whole games in each of the ways to play, and what must be plain at a glance."""

import pytest
from playwright.sync_api import expect

from game.engine.cards import DECKS
from tests.browser.sight import (
    CONTROLS,
    COVERED,
    HARD_TO_TAP,
    HIDDEN_INDICES,
    ON_ONE_SCREEN,
    OUT_OF_SIGHT,
    OVERLAPPING,
)
from tests.browser.table import HURRY, Table, axe_findings

SMALL, TALL, ON_ITS_SIDE, DESKTOP = SIZES = [(320, 568), (390, 844), (844, 390), (1280, 720)]
SIX_PAIRS = "7s/8s 9s/Ts Js/Qs Ks/As Qh/Kh Qd"
APART = ".felt :is(.seat .portrait, .seat .count > *, .pile, .pair, #status, #hand, .finale li, .button)"
OUT_FIRST = "hand 0: 7s; hand 1: 8s 8d Ah Kh Qh; hand 2: 9d Td Jh 6h 7h"


@pytest.fixture(autouse=True)
def foreseen(plain_computer, deal_secret):
    deal_secret("1" * 32)


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "has_touch": True, "reduced_motion": "reduce"}


def crowd(held, pairs=SIX_PAIRS):
    """Six seats and 52 cards. The visitor defends with so many, and the others share the rest."""
    stock, *cards = (str(card) for card in DECKS[52] if str(card) not in pairs)
    hands = [cards[:held], *(cards[held + seat :: 5] for seat in range(5))]
    lines = (f"hand {seat}: {' '.join(hand)}" for seat, hand in enumerate(hands))
    return f"rules: deck 52; stock: {stock}; attacker: 5; table: {pairs}; {'; '.join(lines)}"


def turn_to(table, size):
    table.page.set_viewport_size({"width": size[0], "height": size[1]})
    return table


def assert_all_in_sight(table):
    page = table.come_to_rest().page
    assert page.eval_on_selector_all(ON_ONE_SCREEN, OUT_OF_SIGHT) == [], page.viewport_size
    assert page.eval_on_selector_all(APART, OVERLAPPING) == [], page.viewport_size
    assert page.eval_on_selector_all("#board [data-card]", HIDDEN_INDICES) == [], page.viewport_size


def assert_the_ending(table, seats):
    assert table.state == "over"
    expect(table.page.locator(".finale li:visible")).to_have_count(seats)
    expect(table.page.locator('.finale li:last-child [src*="cap"]')).to_be_visible()
    assert table.errors == []


@pytest.mark.parametrize(
    ("seats", "deck", "teams", "sizes"),
    [(6, 36, False, [SMALL]), (4, 36, True, [TALL, ON_ITS_SIDE]), (3, 24, False, [DESKTOP, TALL])],
    ids=["six on a small phone", "two against two, turning the phone", "three on a desktop and a phone"],
)
def test_a_whole_game_by_touch_with_everything_in_sight(table, seats, deck, teams, sizes):
    def tap(control):
        assert_all_in_sight(table)
        control.tap()

    turn_to(table, sizes[0]).lay(seats, deck, teams, hurry=True)
    while table.state != "over":
        for size in sizes:
            turn_to(table, size).play(presses=8, gesture=tap)
    assert_the_ending(table, seats)
    for size in SIZES:
        assert_all_in_sight(turn_to(table, size))
    expect(table.page.locator("#gives-up")).to_be_hidden()
    assert table.answered(table.button("again").tap).settle().state != "over"
    expect(table.page.locator("#gives-up")).to_be_visible()


def test_a_whole_game_by_keys_is_heard_and_axe_finds_nothing(table):
    page, letters = table.page, {"keep": "k", "confirm": "g", "take": "t", "pass": "p"}
    page.add_init_script(HURRY)
    turn_to(table, TALL).page.goto(f"{table.address}/en/table/")
    assert axe_findings(page) == []
    page.locator('[name="deck"][value="24"]').press("Space")
    page.get_by_role("button", name="Two against two").press("Enter")
    table.settle().page.keyboard.press("i")
    heard = page.locator("#announcer")
    expect(heard).to_contain_text("Glasha (computer, amateur; your partner")
    page.keyboard.press("ArrowRight")
    lines = set()

    def keys(control):
        expect(page.locator("#stage :focus")).to_have_count(1)
        lines.update(heard.locator("p").all_text_contents())
        page.keyboard.press(letters.get(control.get_attribute("data-action"), "Enter"))

    table.play(presses=3, gesture=keys)
    assert axe_findings(page) == []
    assert_the_ending(table.play(gesture=keys), 4)
    for name in ("Kuzma", "Glasha", "Fyodor"):
        assert any(f"{name} leads" in line or f"{name} covers" in line for line in lines), name
    expect(heard.locator("p").last).to_contain_text("Kuzma the durak losses: 1")
    expect(table.button("again")).to_be_focused()
    page.emulate_media(color_scheme="dark")
    assert axe_findings(page) == []


def test_a_whole_game_without_javascript(live_server, new_context):
    table = Table(new_context(java_script_enabled=False).new_page(), live_server.url)
    assert_the_ending(turn_to(table, SMALL).lay(3, 24).play(), 3)


@pytest.mark.parametrize(("held", "pairs"), [(20, SIX_PAIRS), (33, SIX_PAIRS), (44, "Qd")])
def test_six_seats_and_a_large_hand_share_one_screen(table, deal_position, held, pairs):
    deal_position(crowd(held, pairs))
    table.lay(6, 52)
    for size in (*SIZES[1:], (360, 640), (768, 1024), SMALL):
        assert_all_in_sight(turn_to(table, size))
        assert table.page.eval_on_selector_all("#hand .card", HARD_TO_TAP) == [], size
    cover = table.page.locator('#hand [data-action="card"]:enabled').last
    name = cover.get_attribute("data-card")
    assert name not in table.answered(cover.tap).cards("#hand")


def test_in_a_wide_font_the_piles_words_keep_off_the_table(table):
    page = turn_to(table, SMALL).lay(4, 52, hurry=True).page
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
    stock, middle = (page.locator(zone).bounding_box() for zone in ("#stock .count", ".middle"))
    assert stock["x"] + stock["width"] <= middle["x"] + 0.5


@pytest.mark.parametrize(("zoom", "font_size"), [(2, 16), (1, 32)], ids=["200%", "32 px"])
def test_in_large_text_six_seats_scroll_and_nothing_is_covered(table, deal_position, zoom, font_size):
    page = turn_to(table, (390 // zoom, 844 // zoom)).page
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    deal_position(crowd(20))
    for step in (lambda: table.lay(6, 52), table.resign):
        step().come_to_rest()
        expect(page.locator("html")).to_have_css("font-size", f"{font_size}px")
        assert page.eval_on_selector_all(CONTROLS, COVERED) == []
        assert page.eval_on_selector_all(APART, OVERLAPPING) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_seats_go_clockwise_and_a_card_flies_from_the_one_that_threw_it(table, deal_position):
    deal_position("hand 0: 7s 9h; hand 1: 8s Ah Kd; hand 2: Td; hand 3: Jd; hand 4: Qd; hand 5: 7d Ks")
    table.page.emulate_media(reduced_motion="no-preference")
    # Notes the seat nearest to where each flight begins.
    table.page.add_init_script("""
        window.flown = {};
        const fly = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            const flight = fly.apply(this, how), from = this.getBoundingClientRect();
            const far = seat => {
                const to = seat.querySelector(".portrait").getBoundingClientRect();
                return Math.hypot(to.x - from.x, to.y - from.y);
            };
            const [seat] = [...document.querySelectorAll("[data-seat]")].sort((a, b) => far(a) - far(b));
            flown[this.parentElement.dataset.card] ??= seat.dataset.seat;
            return flight;
        };""")
    page = turn_to(table, DESKTOP).lay(6, hurry=True).page
    boxes = [seat.bounding_box() for seat in page.locator("[data-seat]").all()]
    assert [box["x"] for box in boxes] == sorted(box["x"] for box in boxes)
    assert min(boxes[0]["y"], boxes[4]["y"]) > boxes[2]["y"] + boxes[2]["height"]
    expect(page.locator(".own")).to_have_text("вы ходите")
    expect(page.locator('[data-seat="1"] .part')).to_have_text("отбивается")
    table.tap(table.card("7s")).settle()
    assert page.evaluate("[flown['8s'], flown['7d']]") == ["1", "5"]


def test_one_who_is_out_skips_to_the_result_while_the_others_move(table, deal_position):
    deal_position(OUT_FIRST)
    presses = table.lay(3).presses()
    table.tap(table.card("7s"))
    expect(table.page.locator(".own")).to_have_text("1-е место")
    table.page.keyboard.press("e")
    assert_the_ending(table.settle(), 3)
    assert presses[-1] == "skip"


def test_the_form_explains_an_impossible_table_and_sets_the_usual_rules_in_place(table):
    page = turn_to(table, SMALL).page
    page.goto(f"{table.address}/table/")
    page.click("#house-rules summary")
    page.uncheck('[name="after_take"]')
    page.check('[name="seats"][value="5"]')
    page.get_by_role("button", name="Как обычно").click()
    expect(page.locator('[name="after_take"]')).to_be_checked()
    page.check('[name="deck"][value="24"]')
    with page.expect_request("**/table/") as request:
        page.click('[data-action="create"]')
    assert "scripted" in request.value.post_data
    expect(page.get_by_role("alert")).to_contain_text("нужно 30")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_the_statistics_fit_a_small_phone(table, deal_position):
    deal_position(OUT_FIRST.replace("hand 0: 7s", "hand 0: 7s 9s"))
    turn_to(table, SMALL).lay(3, 36, False, hurry=True).tap(table.button("hint")).settle().resign()
    with table.page.expect_navigation():
        table.page.click("#score")
    expect(table.page.get_by_role("rowheader", name="С подсказками")).to_be_visible()
    assert table.page.evaluate("document.documentElement.scrollWidth") == SMALL[0]
