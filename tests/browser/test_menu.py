import pytest
from playwright.sync_api import expect

from tests.browser.table import axe_findings

PHONE = {"width": 390, "height": 664}


def test_the_header_is_small_and_its_menu_works_by_keys(table, plain_computer):
    page = table.page
    page.set_viewport_size(PHONE)
    table.open().come_to_rest()
    assert page.locator(".masthead").bounding_box()["height"] <= PHONE["height"] / 13
    button, panel = page.locator(".menu summary"), page.locator(".menu-panel")
    button.press("Enter")
    page.keyboard.press("Tab")
    expect(panel.locator("a").first).to_be_focused()
    assert axe_findings(page) == []
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(button).to_be_focused()


@pytest.mark.parametrize("path", ["/perevodnoy/", "/en/rules/durak/"])
def test_without_javascript_the_menu_leads_everywhere_and_the_settings_lead_back(
    live_server, new_context, path
):
    page = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    page.goto(live_server.url + path)
    page.click(".menu summary")
    for end in ("/games/", "/friends/", "/rules/", "/stats/"):
        expect(page.locator(f'.menu a[href$="{end}"]')).to_be_in_viewport()
    page.mouse.click(5, PHONE["height"] - 5)
    expect(page.locator(".menu-panel")).to_be_hidden()

    page.click(".menu summary")
    page.click('.menu a[href*="/settings/"]')
    page.click(".save button")
    expect(page).to_have_url(live_server.url + path)


@pytest.mark.parametrize("path", ["/", "/perevodnoy/"])
def test_on_a_desktop_the_links_to_the_boards_are_whole_in_a_wide_font(table, plain_computer, path):
    table.page.set_viewport_size({"width": 1280, "height": 720})
    table.open(path).page.evaluate("document.body.style.fontFamily = 'DejaVu Sans'")
    assert table.page.locator(".boards").evaluate("nav => nav.scrollWidth <= nav.clientWidth")
    assert table.page.locator(".masthead").bounding_box()["height"] <= 48
