"""«Как обычно» at `/`: in the offer on the cloth, and in the settings."""

import pytest
from playwright.sync_api import expect

from tests.browser.sight import CONTROLS, COVERED, ON_ONE_SCREEN, OUT_OF_SIGHT


@pytest.fixture(autouse=True)
def dealt(deal_position, plain_computer):
    deal_position("hand 0: As Kh 6d 9h; hand 1: 7d 8d Th")


def assert_chosen(page):
    page.click('[data-action="settings"]')
    for rule in ("after_take", "first_five", "draw_in_turn"):
        expect(page.locator(f'#dialog [name="{rule}"]')).to_be_checked()


def test_the_offer_covers_nothing_and_can_be_taken_while_the_computer_moves(table):
    page = table.open(hurry=True).tap(table.card("As")).settle().page
    expect(page.locator("#announcer")).to_contain_text("Играть как обычно")
    for width, height in [(844, 390), (320, 568)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        assert table.come_to_rest().page.eval_on_selector_all(ON_ONE_SCREEN, OUT_OF_SIGHT) == []
        assert page.eval_on_selector_all(CONTROLS, COVERED) == []
    with table.answer_held():
        table.card("6d").click()
        table.button("preset").click()
    expect(page.locator("#notice")).to_contain_text("со следующей партии")
    assert_chosen(table.settle().page)


def test_the_settings_have_the_preset(table):
    table.open().page.click('[data-action="settings"]')
    with table.page.expect_navigation():
        table.page.click('#dialog [data-action="preset"]')
    assert_chosen(table.settle().page)
