"""The settings keep what was chosen, whatever happens before they are saved."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import axe_findings

DARK = 'input[name="theme"][value="dark"]'


@pytest.fixture(autouse=True)
def dealt(deal_position, plain_computer):
    deal_position("hand 0: 7s 9h Ah; hand 1: 8s Kh Qd 7d")


def save(page, back):
    page.click(".save button")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.url.endswith(back)


@pytest.mark.parametrize("frame", ["dialog", "page"])
def test_a_fault_in_saving_keeps_the_choices(table, frame):
    page, message = table.open("/perevodnoy/").page, table.page.locator(".save [role=alert]")
    if frame == "dialog":
        page.click('[data-action="settings"]')
    else:
        page.goto(f"{table.address}/settings/?from=perevodnoy")
    expect(page.locator(DARK)).to_be_attached()
    page.context.set_offline(True)
    page.check(DARK)
    expect(message).to_contain_text("Нет связи")
    page.context.set_offline(False)

    table.refuse("theme=dark", times=1)
    page.click(".save button")
    expect(message).to_contain_text("Сервер занят")

    page.context.clear_cookies(name="csrftoken")
    page.click(".save button")
    expect(message).to_contain_text("устарела")
    save(page, "/perevodnoy/")


@pytest.mark.parametrize("scripts", [True, False])
def test_looking_at_the_keys_keeps_the_choices(live_server, new_context, scripts):
    page = new_context(java_script_enabled=scripts).new_page()
    page.goto(f"{live_server.url}/prostoy/")
    if not scripts:
        page.click('[data-action="deal"]')
    page.click('[data-action="settings"]')
    page.check(DARK)
    page.click(".settings summary")
    expect(page.locator(".keys")).to_be_visible()
    if scripts:
        assert axe_findings(page) == []
    save(page, "/prostoy/")
    page.close()


def test_a_change_applies_at_once_and_can_be_changed_back(table):
    page = table.open().page
    page.click('[data-action="settings"]')
    page.check(DARK)
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 32, 27)")
    for chosen in (True, False):
        page.set_checked('[name="sound"]', chosen)
        expect(page.locator("#board[data-sound]")).to_have_count(int(chosen))
    page.check('[name="sort"][value="rank"]')
    expect(page.locator("#hand [data-card]").first).to_have_attribute("data-card", "7s")
    page.check('[name="level"][value="master"]')
    expect(page.locator(".bar .level")).to_contain_text("Мастер")
    page.keyboard.press("Escape")
    assert table.tap(table.card("7s")).cards("#table")[0] == "7s"


def test_the_keys_in_english_show_no_cyrillic(table):
    table.open("/en/").page.keyboard.press("?")
    expect(table.page.locator("#dialog")).to_contain_text("Transfer")
    assert not re.search("[А-я]", table.page.inner_text("#dialog"))
