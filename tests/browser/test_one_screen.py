import re

import pytest
from playwright.sync_api import expect

from tests.browser.sight import (
    CONTROLS,
    COVERED,
    HARD_TO_TAP,
    HIDDEN_INDICES,
    ON_ONE_SCREEN,
    OUT_OF_SIGHT,
    OVERLAPPING,
)
from tests.review.helpers import ACE_FIRST

SIZES = [(320, 568), (390, 664), (390, 844), (844, 390), (667, 330), (768, 1024), (1280, 720)]
CROWDED = """
    stock: 6c; attacker: 1; hand 1: Ac Ad Ah
    hand 0: 6s 6h 6d 7h 7d 7c 8h 8d 8c 9h 9d 9c Th Td Tc Jh Jd Jc Qc Kc
    table: 7s/8s 9s/Ts Js/Qs Ks/As Qh/Kh Qd
"""
HOARD = """
    stock: 6c; hand 1: Ac Ad
    hand 0: 6s 6h 6d 7s 7h 7d 7c 8s 8h 8d 8c 9s 9h 9d 9c Ts Th Td Tc Js Jh Jd Jc Qs Qh Qd Qc Ks Kh Kd
"""
TRANSFERABLE = (
    "rules: transfer; stock: 6h 6c; attacker: 1; hand 0: 8c 8h Ah Qs Kc 6d; hand 1: Td Jd 9s; table: 8s"
)


def at_each_size(table):
    for width, height in SIZES:
        table.page.set_viewport_size({"width": width, "height": height})
        yield table.come_to_rest().page


@pytest.mark.parametrize("position", [CROWDED, HOARD], ids=["20 cards and six pairs", "30 cards"])
def test_everything_is_in_sight_legible_and_easy_to_tap(table, deal_position, position):
    deal_position(position)
    for page in at_each_size(table.open("/perevodnoy/")):
        size = page.viewport_size
        assert page.eval_on_selector_all(ON_ONE_SCREEN, OUT_OF_SIGHT) == [], size
        assert page.eval_on_selector_all("#board [data-card]", HIDDEN_INDICES) == [], size
        assert page.eval_on_selector_all("#hand .card, #table .card:last-child", HARD_TO_TAP) == [], size
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), size


def test_the_buttons_keep_their_places(table, deal_position, plain_computer):
    def places(corner):
        return [
            [table.button(action).bounding_box() for action in (corner, "pass")] for _ in at_each_size(table)
        ]

    deal_position("hand 0: 9s 9d Th; hand 1: Ts Jd 6h")
    table.open()
    before = places("hint")
    table.tap(table.card("9s"))
    assert places("undo") == before
    table.tap(table.card("9d")).settle()
    assert places("hint") == before


@pytest.mark.parametrize("language", ["/", "/en/"])
def test_every_label_fits_its_button_in_a_wide_font_and_a_usual_one(table, deal_position, language):
    def check(*actions):
        assert all(table.button(action).is_visible() for action in actions)
        for font in ("DejaVu Sans", "Liberation Sans"):
            table.page.evaluate("font => document.body.style.fontFamily = font", font)
            for page in at_each_size(table):
                spilt = page.eval_on_selector_all(".felt .button", OUT_OF_SIGHT)
                assert spilt == [], (font, page.viewport_size)

    deal_position("hand 0: 9h Th; hand 1: Jd 6h Qd; table: 9s/Ts 9d; turn: 0")
    table.open(language).tap(table.card("9h"))
    check("confirm", "pass")
    deal_position("rules: transfer; attacker: 1; hand 0: 8c 9s Ah; hand 1: Td Jd Qh; table: 8s")
    table.open(f"{language}perevodnoy/").tap(table.card("8c"))
    check("target", "transfer", "take", "undo")
    table.tap(table.button("resign"))
    check("resign", "undo")


@pytest.mark.parametrize("position", [TRANSFERABLE, CROWDED], ids=["6 cards", "20 cards"])
@pytest.mark.parametrize(("zoom", "font_size"), [(1, 16), (2, 16), (1, 32)], ids=["plain", "200%", "32 px"])
def test_in_large_or_wide_text_the_board_scrolls_and_nothing_is_covered(
    table, deal_position, position, zoom, font_size
):
    page = table.page
    page.set_viewport_size({"width": 390 // zoom, "height": 664 // zoom})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": font_size}})
    deal_position(position)
    table.open("/perevodnoy/").come_to_rest()
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
    expect(page.locator("html")).to_have_css("font-size", f"{font_size}px")
    assert page.eval_on_selector_all(CONTROLS, COVERED) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click(".menu summary")
    assert page.eval_on_selector_all(".menu a", COVERED) == []


def test_a_notice_and_a_fault_cover_nothing(table, deal_position):
    deal_position(CROWDED)
    table.open("/perevodnoy/").page.goto(f"{table.address}/perevodnoy/?notice=stale")
    expect(table.page.locator("#notice")).to_be_visible()
    for page in at_each_size(table):
        assert page.eval_on_selector_all(ON_ONE_SCREEN, OUT_OF_SIGHT) == [], page.viewport_size
        assert page.eval_on_selector_all(CONTROLS, COVERED) == [], page.viewport_size
        page.evaluate("scrollTo(0, 0)")

    page.context.set_offline(True)
    table.button("take").click()
    expect(page.locator("#fault")).to_be_visible()
    for page in at_each_size(table):
        assert page.eval_on_selector_all(CONTROLS, COVERED) == [], page.viewport_size


def test_a_browser_older_than_the_floor_gets_whole_cards_and_working_buttons(table, deal_position):
    def without_newer_css(route):
        styles = route.fetch().text().replace("not (aspect-ratio: 1)", "(color: red)")
        for feature in ("aspect-ratio", "clamp(", "min(", "max(", ":is(", "inset:", "-inline:", "-block:"):
            styles = styles.replace(feature, f"-unknown-{feature}")
        route.fulfill(body=styles, content_type="text/css")

    table.page.set_viewport_size({"width": 390, "height": 664})
    table.page.route("**/*.css", without_newer_css)
    deal_position(CROWDED)
    page = table.open("/perevodnoy/").come_to_rest().page
    assert page.eval_on_selector_all(CONTROLS, COVERED) == []
    assert all(table.card(name).locator("svg").bounding_box()["width"] >= 48 for name in ("7c", "Qd"))
    assert "7c" in table.tap(table.card("7c")).cards("#table")


def test_the_accuracy_is_in_sight_and_moves_nothing_when_it_comes(
    table, deal_position, computer, monkeypatch
):
    def places():
        for page in at_each_size(table):
            assert page.eval_on_selector_all(f"{ON_ONE_SCREEN}, game-accuracy", OUT_OF_SIGHT) == []
            yield [page.locator(part).bounding_box() for part in (".finale", "#hand", ".buttons")]

    monkeypatch.setattr("game.throttling.queues.MASTER_MOVES", ["another visitor"])
    deal_position(ACE_FIRST)
    table.open(hurry=True).tap(table.card("7d")).settle()
    before = list(places())
    table.page.click('[data-action="accuracy"]')
    expect(table.page.locator("game-accuracy")).to_contain_text("Точность")
    assert list(places()) == before


def test_a_hint_names_its_figures_and_keeps_punctuation_with_its_cards(table, deal_position, computer):
    widths_with_an_orphan = """words => Array.from({ length: 200 }, (_, step) => 120 + step).filter(width => {
        words.style.width = `${width}px`;
        return [...words.querySelectorAll(".chip")].some(chip => {
            const mark = new Range();
            mark.setStart(chip.nextSibling, 0);
            mark.setEnd(chip.nextSibling, 1);
            return /[.,]/.test(mark) && mark.getBoundingClientRect().left < chip.getBoundingClientRect().left;
        });
    })"""
    deal_position(ACE_FIRST)
    words = table.open().tap(table.button("hint")).page.locator(".advice p")
    expect(words).to_contain_text("При лучшей игре:")
    assert words.evaluate(widths_with_an_orphan) == []


SMALL_TEXT = """all => all.filter(one => one.offsetWidth > 1
    && parseFloat(getComputedStyle(one).fontSize) < 11
    && [...one.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim())
).map(one => one.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_the_trump_is_large_no_text_is_tiny_and_the_buttons_stay_to_the_end(
    table, deal_secret, plain_computer, seats
):
    def check(page):
        assert page.eval_on_selector_all(".masthead *, #board *", SMALL_TEXT) == [], page.viewport_size
        assert page.eval_on_selector_all(".buttons .button", OUT_OF_SIGHT) == [], page.viewport_size

    deal_secret("1" * 32)
    table.lay(seats, deck=52, hurry=True)
    for page in at_each_size(table):
        check(page)
        trump = page.locator("#stock [data-card]").bounding_box()["width"]
        assert trump >= (60 if page.viewport_size["height"] > 700 else 42), page.viewport_size
    for page in at_each_size(table.resign()):
        check(page)


def test_a_wide_screen_has_the_score_and_the_moves_beside_the_cloth(table, deal_position, plain_computer):
    deal_position("hand 0: 7s 9h Ah; hand 1: 8s Kh Qd")
    page = table.open(hurry=True).tap(table.card("7s")).settle().page
    expect(page.locator(".side-panel:visible")).to_have_count(0)
    page.set_viewport_size({"width": 1920, "height": 1080})
    expect(page.locator(".scoreboard li:visible")).to_have_text(["Вы 0", "Кузьма 0"])
    expect(page.locator(".moves li:visible").last).to_contain_text("Вы ходите с 7")
    assert page.eval_on_selector_all(".side-panel", OUT_OF_SIGHT) == []
    assert page.eval_on_selector_all(".side-panel, .felt", OVERLAPPING) == []


def test_the_fair_deal_is_folded_and_stays_open_across_moves(table, deal_position, plain_computer):
    deal_position("hand 0: 7s 9h Ah; hand 1: 8s Kh Qd")
    seal = table.open(hurry=True).page.locator("[data-seal]")
    expect(seal).to_be_hidden()
    table.page.locator("#board").get_by_text("Честная раздача").click()
    table.tap(table.card("7s")).settle().resign()
    for part in ("[data-seal]", '[name="cut"]', '[data-action="record"]'):
        expect(table.page.locator(f"#fair-deal {part}")).to_be_visible()


def test_a_phones_header_is_one_line(table):
    table.open().page.set_viewport_size({"width": 390, "height": 844})
    expect(table.page.locator(".strapline")).to_be_hidden()


def test_an_unplayable_trump_keeps_its_colours(table, deal_position):
    deal_position("hand 0: 7c Kc Ah; hand 1: Kh Kd Qd; table: Tc; attacker: 1")
    picture = table.open().card("7c").locator("svg")
    expect(picture).to_have_css("filter", "none")
    expect(picture).to_have_css("box-shadow", re.compile("100px inset"))
