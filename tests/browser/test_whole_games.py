"""Whole games against the real computer, played in each of the ways that a visitor can."""

import json

import pytest
from playwright.sync_api import expect

from game.engine.record import record_from_json
from tests.browser.table import Table

pytestmark = pytest.mark.usefixtures("computer")


@pytest.fixture
def browser_context_args(browser_context_args):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
    return {**browser_context_args, **phone, "reduced_motion": "reduce"}


def test_by_taps_with_reloads_on_the_way(table):
    hosts = set()
    table.page.emulate_media(reduced_motion="no-preference")
    table.page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    table.open(hurry=True)
    while table.play(presses=7, gesture=lambda control: control.tap()).state != "over":
        if table.page.locator("#table .laid").count():  # a reload takes half a move back
            continue
        before = table.cards("#board")
        table.page.reload()
        assert table.settle().cards("#board") == before

    table.page.click("#fair-deal summary")
    with table.page.expect_download() as download:
        table.page.click('a[data-action="record"]')
    record = record_from_json(json.loads(download.value.path().read_text()))
    assert record.replay().outcome is not None
    assert len(table.tap(table.button("again")).settle().cards("#hand")) == 6
    assert (table.errors, hosts) == ([], {table.address.split("/")[2]})


def test_by_dragging(table):
    def drag(control):
        if control.get_attribute("data-action") != "card":
            return control.click()
        covers = (control.get_attribute("data-covers") or "").split()
        place = "#table" if control.get_attribute("data-transfers") is None else '[data-drop="transfer"]'
        return control.drag_to(table.card(covers[-1]) if covers else table.page.locator(place))

    assert table.open("/perevodnoy/", hurry=True).play(gesture=drag).state == "over"
    assert table.errors == []


def test_by_keys_alone_with_the_focus_never_lost(table):
    letters = {"keep": "k", "confirm": "g", "take": "t", "pass": "p"}
    focused = table.page.locator("#stage :focus")

    def keys(control):
        expect(focused).to_have_count(1)
        action = control.get_attribute("data-action")
        if action in letters:
            return table.page.keyboard.press(letters[action])
        assert focused.get_attribute("data-action") == action
        table.page.keyboard.press("ArrowRight")
        while focused.get_attribute("data-action") == "why":
            table.page.keyboard.press("ArrowRight")
        return table.page.keyboard.press("Enter")

    table.open("/en/prostoy/", hurry=True).page.keyboard.press("ArrowRight")
    assert table.play(gesture=keys).state == "over"
    expect(table.button("again")).to_be_focused()
    assert table.errors == []


def test_with_javascript_off(live_server, new_context):
    table = Table(new_context(java_script_enabled=False).new_page(), live_server.url)
    table.page.goto(live_server.url)
    table.button("deal").click()
    assert table.play().state == "over"
    assert table.errors == []
