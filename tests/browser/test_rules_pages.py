"""The reference in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import axe_findings

PHONE = {"width": 320, "height": 568}


@pytest.mark.parametrize(
    ("path", "theme"),
    [
        ("/rules/durak/", "light"),
        ("/en/rules/perevodnoy/", "dark"),
        ("/rules/proezdnoy/", "light"),
        ("/rules/yaponsky/", "dark"),
        ("/rules/prostoy/", "dark"),
        ("/rules/table/", "light"),
        ("/rules/", "dark"),
        ("/en/faq/", "light"),
        ("/games/", "light"),
        ("/search/?q=козырь", "dark"),
        ("/rules/this-game/?seats=4", "light"),
        ("/offline/", "light"),
        ("/privacy/?erased=1", "dark"),
        ("/nowhere/", "light"),
    ],
)
def test_a_page_fits_a_small_phone_and_axe_finds_nothing(page, live_server, path, theme):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme=theme)
    page.goto(live_server.url + path)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert axe_findings(page) == []


@pytest.mark.parametrize("scripts", [True, False])
def test_a_bout_can_be_stepped_through(new_context, live_server, scripts):
    page = new_context(java_script_enabled=scripts, viewport=PHONE).new_page()
    page.goto(live_server.url + "/rules/prostoy/")
    frame = page.locator(".steps .frame:visible")
    table = frame.locator(".laid [data-card]")

    for count in (0, 2, 3, 4):
        expect(table).to_have_count(count)
        frame.get_by_text("Дальше").click()
    expect(frame).to_contain_text("Стол ушёл в отбой")
    page.keyboard.press("ArrowLeft")
    expect(table).to_have_count(4)
    page.locator(".steps > label").last.click()
    frame.get_by_text("Сначала").click()
    expect(frame).to_contain_text("вам ходить")


@pytest.mark.parametrize(
    "path",
    ["/rules/durak/", "/rules/table/", "/rules/", "/faq/", "/games/", "/privacy/", "/fair/", "/puzzles/"],
)
def test_a_page_fits_a_phone_at_200_percent(page, live_server, path):
    page.set_viewport_size({"width": 195, "height": 332})
    page.goto(live_server.url + path)
    assert page.evaluate("document.documentElement.scrollWidth") == 195


@pytest.mark.parametrize(("path", "address"), [("/search/", r"\?q=.*%BB$"), ("/rules/", "/rules/$")])
def test_results_come_as_one_types_and_are_there_after_back(page, live_server, path, address):
    page.goto(live_server.url + path)
    page.get_by_role("searchbox").press_sequentially("подкинуть когда взял")
    first = page.locator("#results a").first
    expect(first).to_have_text("Можно ли подкидывать, когда соперник берёт?")
    expect(page).to_have_url(re.compile(address))
    first.click()
    expect(page.locator(":target")).to_be_in_viewport()
    page.go_back()
    expect(first).to_have_text("Можно ли подкидывать, когда соперник берёт?")
    page.get_by_role("searchbox").fill("")
    expect(page.locator("#results li")).to_have_count(0)


def test_the_search_needs_no_script(new_context, live_server):
    page = new_context(java_script_enabled=False).new_page()
    page.goto(live_server.url + "/en/rules/")
    page.get_by_role("searchbox").fill("epaulettes")
    page.keyboard.press("Enter")
    expect(page.locator("#results a").first).to_have_attribute("href", re.compile("^/en/.*pogony$"))


def test_changing_language_keeps_the_section(page, live_server):
    page.goto(live_server.url + "/rules/durak/#redeal")
    page.click('.contents a[href="#disputes"]')
    expect(page.locator("a[hreflang]")).to_have_attribute("href", re.compile("#disputes$"))
    page.locator("a[hreflang]").dispatch_event("click")
    expect(page).to_have_url(live_server.url + "/en/rules/durak/#disputes")
    expect(page.locator("#disputes")).to_be_in_viewport()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_reload_keeps_the_place(new_context, live_server, scripts):
    page = new_context(java_script_enabled=scripts, viewport=PHONE).new_page()
    page.goto(live_server.url + "/rules/durak/")
    for diagram in page.locator(".example").all()[:6]:
        diagram.scroll_into_view_if_needed()
    heading = page.locator("#resigning")
    heading.scroll_into_view_if_needed()
    page.wait_for_timeout(1500)  # the scrolling ends, and Chromium takes a second to note the place
    place = heading.bounding_box()["y"]
    page.reload()
    expect(heading).to_be_in_viewport()
    assert heading.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_back_returns_to_the_place_from_an_anchor_and_from_another_page(new_context, live_server):
    page = new_context(viewport=PHONE).new_page()
    page.goto(live_server.url + "/rules/durak/")
    page.locator("#resigning").scroll_into_view_if_needed()
    page.wait_for_function("() => history.state?.block > 0")
    for address in "#disputes", "/faq/":
        page.evaluate("address => location.assign(address)", address)
        page.wait_for_url(lambda url, end=address: url.endswith(end))
        page.go_back()
        expect(page.locator("#resigning")).to_be_in_viewport()


def test_paper_gets_every_step_and_no_navigation(page, live_server):
    page.emulate_media(media="print")
    page.goto(live_server.url + "/rules/prostoy/")
    expect(page.locator(".steps .frame:visible")).to_have_count(5)
    expect(page.locator("nav:visible, .button:visible")).to_have_count(0)


def test_back_from_a_rule_returns_to_the_same_game(table, deal_position, plain_computer):
    deal_position("hand 0: 6s 9h Kd; hand 1: 7s Td Qh")
    hand, position = table.open().cards("#hand"), table.position

    table.page.click('#board a[href$="#first-lead"]')
    expect(table.page.locator("#first-lead")).to_be_in_viewport()
    table.page.go_back()
    assert (table.settle().cards("#hand"), table.position) == (hand, position)
