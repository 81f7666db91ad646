import re

import pytest
from playwright.sync_api import expect

from game.engine.cards import spell
from game.engine.link import record_of
from game.engine.variants import Rules
from game.throttling import queues
from tests.browser.table import axe_findings
from tests.review.helpers import ACE_FIRST, GIVES_A_RANK, SAFE_COVER, address, ending, short_game, text_of

pytestmark = pytest.mark.usefixtures("computer")
DONE = "#turning-points[data-done]"


def at(page, moves):
    expect(page.locator("#board")).to_have_attribute("data-at", str(moves))


def test_from_a_hint_and_a_finished_game_through_its_review_to_a_replayed_move(table, deal_position):
    deal_position(ACE_FIRST)
    page = table.open(hurry=True).page
    table.tap(table.button("hint"))
    expect(page.locator(".advice")).to_contain_text("ход будет ваш, и вы выйдете")
    expect(page.locator("#hand .advised")).to_have_attribute("data-card", "Ac")
    table.tap(table.card("7d")).settle()

    expect(page.locator("game-accuracy")).to_have_text("Точность — 0%, 1 ошибка.")
    page.click('[data-action="review"]')
    page.click("#step-last")
    at(page, 3)
    page.click("#turning-points a")
    at(page, 0)
    expect(page.locator("#comment .verdict")).to_contain_text("Зевок")

    page.click('[data-action="line"]')
    expect(page.locator("#line[data-ended]")).to_contain_text("Вы выигрываете")
    expect(page.locator("#hand [data-card]")).to_have_count(0)
    page.click("#leave-line")
    expect(page.locator("#hand [data-card]")).to_have_count(2)

    page.click('[data-action="replay"]')
    table.settle().tap(table.card("Ac")).play()
    assert page.url.endswith("/practice/")
    expect(page.locator("#status")).to_contain_text("Победа")
    table.open()
    expect(page.locator("#status")).to_contain_text("Вы остались в дураках")
    assert table.errors == []


def test_a_review_opens_on_its_costliest_move_and_asks_for_a_better_one(table, deal_position):
    deal_position(SAFE_COVER)
    page = table.page
    page.goto(table.address + address(ending(*GIVES_A_RANK)))
    at(page, 3)
    page.click("#memory summary")
    page.click("#step-back")
    at(page, 2)
    expect(page.locator("#memory dl")).to_be_visible()
    page.click("#step-on")
    page.click('[data-action="better"]')
    table.settle().card("Ac").click()
    expect(page.locator("#remarks")).to_contain_text("Верно!")
    table.come_to_rest()
    assert axe_findings(page) == []
    assert table.errors == []


def test_a_busy_server_gives_the_accuracy_only_after_a_tap(table, deal_position, monkeypatch):
    monkeypatch.setattr(type(queues.ANALYSIS), "__len__", lambda queue: 1)
    deal_position(ACE_FIRST)
    page = table.open(hurry=True).page
    with page.expect_response("**/accuracy/*") as refusal:
        table.tap(table.card("7d")).settle()
    assert refusal.value.json() == {"busy": True}
    page.click('[data-action="accuracy"]')
    expect(page.locator("game-accuracy")).to_have_text("Точность — 0%, 1 ошибка.")


def test_a_shared_link_opens_in_a_clean_browser_and_works_by_keyboard(table, deal_secret, browser):
    deal_secret("1" * 32)
    table.open(hurry=True).play(presses=5).resign()
    link = table.page.get_attribute('[data-action="review"]', "href")
    record = record_of(link.split("/")[2])

    with browser.new_context() as clean:
        page = clean.new_page()
        page.goto(table.address + link)
        page.wait_for_selector(DONE)
        assert page.locator("#moves .sign").count() > 0
        for key, moves in (("End", len(record.moves)), ("Home", 0), ("ArrowRight", 1), ("ArrowRight", 2)):
            page.keyboard.press(key)
            at(page, moves)
        shown = page.eval_on_selector_all(
            "#opponent [data-card]", "all => all.map(card => card.dataset.card)"
        )
        assert set(shown) == set(spell(record.positions[2].hands[1]))
        expect(page.locator("#moves [aria-current]")).to_have_attribute("data-at", "2")

        page.press("#step-cards", "Enter")
        expect(page.locator("#opponent [data-card]")).to_have_count(0)
        expect(page.locator("#step-cards")).to_be_focused()
        page.press("#scrub", "ArrowLeft")
        expect(page).to_have_url(re.compile(r"\?cards=hidden&at=1&seat=0$"))
        page.reload()
        at(page, 1)
        assert not any(cookie["name"].startswith("durak_") for cookie in clean.cookies())


def test_a_broken_connection_is_reported_and_the_analysis_goes_on_after_a_retry(table):
    page = table.page
    page.route("**/analysis/*", lambda route: route.abort(), times=1)
    page.goto(table.address + address(short_game(4)))
    expect(page.locator("#fault:visible")).to_contain_text("Нет связи")
    page.click("#fault button")
    page.wait_for_selector(DONE)
    expect(page.locator("#comment[data-pending], #fault:visible")).to_have_count(0)


def test_a_busy_server_is_asked_again_and_no_error_is_shown(table):
    page = table.page
    for status in (429, 503):
        refusal = {"status": status, "headers": {"Retry-After": "1"}}
        page.route("**/analysis/*", lambda route, _, refusal=refusal: route.fulfill(**refusal), times=1)
    page.goto(table.address + address(short_game(4)))
    page.wait_for_selector(DONE)
    expect(page.locator("#fault")).to_be_hidden()


def test_taps_made_offline_do_not_pile_up(table):
    page = table.page
    page.goto(table.address + address(short_game(8), query="?at=0"))
    page.wait_for_selector(DONE)
    page.reload()  # forgets any position that was fetched ahead
    page.route("**/position/*", lambda route: route.abort())
    for step in ("on", "on", "on", "cards", "on"):
        with page.expect_event("requestfailed"):
            page.click(f"#step-{step}")
        expect(page.locator("#fault:visible")).to_contain_text("Нет связи")
        expect(page.locator("#scrub")).to_have_value("0")
    page.unroute("**/position/*")
    page.click("#step-on")
    at(page, 1)
    expect(page.locator("#opponent [data-card]")).to_have_count(len(short_game(1).replay().hands[1]))
    expect(page.locator("#fault")).to_be_hidden()


def test_changing_language_keeps_the_move(table):
    page = table.page
    page.goto(table.address + address(short_game(4), query="?seat=1"))
    page.click("#step-last")
    expect(page).to_have_url(re.compile("at=4"))
    page.locator("a[hreflang=en]").first.dispatch_event("click")
    expect(page.locator("#whose")).to_contain_text("Player 2")
    at(page, 4)


def test_a_table_s_game_is_stepped_through_from_another_seat(table):
    page, record = table.page, short_game(12, rules=Rules(seats=6, deck=52, teams=True))
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(table.address + address(record))
    page.click('#seats a[href$="seat=3"]')
    page.wait_for_selector(DONE)
    page.keyboard.press("End")
    at(page, 12)
    hands = [set(spell(hand)) for hand in record.replay().hands]
    assert (set(table.cards("#hand")), set(table.cards('[data-hand="5"]'))) == (hands[3], hands[5])
    table.come_to_rest()
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.click("#step-cards")
    expect(page.locator("#hands")).to_be_hidden()
    assert table.errors == []


def test_without_javascript_an_upload_is_analysed_and_stepped_through(live_server, browser):
    record = short_game(12)
    with browser.new_context(java_script_enabled=False, reduced_motion="reduce") as context:
        page = context.new_page()
        page.goto(f"{live_server.url}/review/")
        file = {"name": "game.json", "mimeType": "application/json", "buffer": text_of(record).encode()}
        page.set_input_files("[type=file]", file)
        page.click(".upload button")
        page.click(".unscripted")
        page.wait_for_selector(DONE)
        page.click("#step-first")
        page.click("#step-on")
        at(page, 1)


@pytest.mark.parametrize(("scheme", "width", "prefix"), [("light", 320, ""), ("dark", 1280, "/en")])
def test_the_review_passes_axe_and_fits_the_screen(table, deal_position, scheme, width, prefix):
    deal_position(ACE_FIRST)
    page = table.page
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for path in ("/review/", address(ending("attack 7d", "beat 7d Kc", "pass"))):
        page.goto(table.address + prefix + path)
        expect(page.locator("progress, #comment[data-pending]")).to_have_count(0)
        assert axe_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
    assert table.errors == []
