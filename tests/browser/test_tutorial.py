"""The lessons in a real browser."""

import pytest
from playwright.sync_api import expect

from game.tutorial.lessons import FIRST_GAME, LESSONS
from tests.browser.sight import HIDDEN_INDICES, ON_ONE_SCREEN, OUT_OF_SIGHT
from tests.browser.table import HURRY, axe_findings, centre

WANTED = '#board :is([data-action="card"], .buttons button:not([data-action="undo"])):enabled'


def begin(table, address):
    table.page.add_init_script(HURRY)
    table.page.emulate_media(reduced_motion="reduce")
    table.page.goto(table.address + address)
    return table.page


def answered(page, gesture):
    before = page.get_attribute("#board form", "action")
    gesture()
    expect(page.locator("#board form")).not_to_have_attribute("action", before)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_every_step_fits_a_small_phone(table, lesson):
    table.page.set_viewport_size({"width": 320, "height": 568})
    page = begin(table, "/learn/" if lesson is FIRST_GAME else f"/learn/{lesson.name}/")
    while True:
        for card in page.locator("#hand [data-why]").all()[:1]:
            card.click()
            expect(page.locator("#why")).to_have_text(card.get_attribute("data-why"))
        assert page.eval_on_selector_all(f"{ON_ONE_SCREEN}, #remarks", OUT_OF_SIGHT) == [], page.url
        assert page.eval_on_selector_all("#hand .card", HIDDEN_INDICES) == [], page.url
        if table.state == "over":
            break
        answered(page, page.locator(WANTED).last.click)
    assert axe_findings(page) == []
    assert table.errors == []


@pytest.mark.usefixtures("plain_computer")
def test_the_first_game_is_played_by_keys_and_leads_to_a_real_one(table):
    page, sent = begin(table, "/learn/"), table.presses()
    assert axe_findings(page) == []
    page.keyboard.press("ArrowRight")
    while table.state != "over":
        expect(page.locator("#board button:focus")).to_have_count(1)
        answered(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator("#announcer")).to_contain_text("Теперь вы умеете играть")
    assert sent.count("continue") == sum(not step.task for step in FIRST_GAME.steps[:-1])
    with page.expect_navigation():
        page.keyboard.press("n")
    expect(page.locator(".level")).to_contain_text("Новичок")
    expect(page.locator("#learn-offer")).to_have_count(0)


def test_a_dragged_card_covers_and_a_reload_keeps_the_step(table):
    page = begin(table, "/learn/?step=6")
    page.mouse.move(*centre(table.card("Qd")))
    page.mouse.down()
    page.mouse.move(*centre(table.card("Td")), steps=4)
    answered(page, page.mouse.up)
    page.reload()
    assert (page.url, table.pairs()) == (f"{table.address}/learn/?step=7", [["Td", "Qd"]])


@pytest.mark.usefixtures("computer", "plain_computer")
@pytest.mark.parametrize(
    ("secret", "remark"), [(0x2, "младший козырь"), (0x8F, "Козырей нет"), (0x533, "одной масти")]
)
def test_the_offer_leaves_the_table_on_the_screen_and_goes_with_the_first_game(
    table, deal_secret, secret, remark
):
    deal_secret(f"{secret:032x}")
    table.page.set_viewport_size({"width": 320, "height": 568})
    page = table.open(hurry=True).come_to_rest().page
    expect(page.locator("#remarks")).to_contain_text(remark)
    expect(page.locator("#learn-offer a")).to_be_in_viewport(ratio=1)
    expect(page.locator(".felt")).to_be_in_viewport(ratio=1)
    table.resign()
    expect(page.locator("#learn-offer")).to_have_count(0)
