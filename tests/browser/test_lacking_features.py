"""The board in Chromium with what older browsers lack taken away."""

import pytest
from playwright.sync_api import expect

# By MDN's compatibility data, one or more of iOS 15.0, Chrome 95 and Firefox 100 has none of these.
FLOOR = """
delete Element.prototype.ariaLabel; delete Array.prototype.at; delete Array.prototype.toSorted;
delete Object.hasOwn; delete HTMLDialogElement.prototype.showModal;
delete HTMLFormElement.prototype.requestSubmit; delete SubmitEvent.prototype.submitter;
delete Navigator.prototype.locks; delete Navigator.prototype.userActivation;
delete AbortSignal.timeout; delete Document.parseHTMLUnsafe; delete window.scheduler;
"""
NOTE_AUDIO = """
window.madeIn = []; window.sounds = 0;
window.AudioContext = class extends AudioContext {
    constructor() { super(); window.context = this; madeIn.push(window.event?.type); }
    createBuffer(...how) { sounds += 1; return super.createBuffer(...how); }
};
"""


@pytest.fixture(autouse=True)
def dealt(deal_position, plain_computer):
    deal_position("hand 0: 7s 9h Ah; hand 1: 8s Kh Qd 7d")


def test_at_the_floor_the_keys_play_and_a_dialog_is_a_page_that_leads_back(table):
    table.page.add_init_script(FLOOR)
    table.open("/en/prostoy/", hurry=True)
    expect(table.page.locator("#announcer")).to_contain_text("seven of spades", ignore_case=True)
    for key in ("i", "ArrowLeft", "ArrowLeft"):
        table.page.keyboard.press(key)
    table.answered(lambda: table.page.keyboard.press("Enter")).settle()
    with table.page.expect_navigation():
        table.page.keyboard.press("?")
    table.page.get_by_role("link", name="Go back").click()
    assert table.play().page.url.endswith("/en/prostoy/")
    assert table.errors == []


@pytest.mark.parametrize("lack", ["syntax", "selectors"])
def test_below_the_floor_the_plain_forms_play(table, lack):
    if lack == "syntax":
        table.page.route(
            "**/sound*.js", lambda route: route.fulfill(content_type="text/javascript", body="?")
        )
    else:
        table.page.add_init_script("CSS.supports = () => false")
    table.page.goto(table.address)
    for control in (table.button("deal"), table.card("7s")):
        with table.page.expect_navigation():
            control.click()
    assert (table.state, table.cards("#table")) == ("visitor", ["7d"])


def test_the_sound_starts_inside_a_tap_as_ios_demands(table):
    table.page.add_init_script(NOTE_AUDIO)
    table.open().choose(sound=True).page.click("#status")
    assert table.page.evaluate("madeIn") == ["mouseup"]
    table.page.evaluate("context.resume()")  # waits for the sound device
    table.tap(table.card("7s")).settle()
    assert table.page.evaluate("sounds") > 0
