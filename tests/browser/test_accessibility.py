import pytest
from playwright.sync_api import expect

from game.engine.deal import dealt_hand, may_redeal
from tests.browser.table import axe_findings
from tests.games import secret_where

pytestmark = pytest.mark.usefixtures("plain_computer")
DEFENDING = "rules: transfer; stock: 6h 6c; hand 0: 8c 8h Ah Qs; hand 1: Td Jd 9s 9h; table: 8s; attacker: 1"


@pytest.fixture
def browser_context_args(browser_context_args):
    return {**browser_context_args, "viewport": {"width": 390, "height": 844}}


def check(table, state):
    for scheme in ("light", "dark"):
        table.page.emulate_media(color_scheme=scheme)
        assert axe_findings(table.come_to_rest().page) == [], (state, scheme)


def test_axe_finds_nothing_while_dealing_and_at_a_redeal(table, deal_secret, monkeypatch):
    deal_secret(secret_where(lambda deck, again: may_redeal(deck[6:12]) and may_redeal(dealt_hand(again, 0))))
    wants = iter([True])
    monkeypatch.setattr("game.solo.solo_game.wants_redeal", lambda *deal: next(wants, False))
    held = []
    table.page.route(
        "**/", lambda route: route.continue_() if route.request.method == "GET" else held.append(route)
    )
    table.page.goto(table.address)
    check(table, "dealing")
    held.pop().continue_()
    expect(table.page.locator("#redeal-proof")).to_be_visible()
    check(table, "redeal")


def test_axe_finds_nothing_in_play_or_after_it(table, deal_position, computer, no_replies):
    deal_position(DEFENDING)
    check(table.open("/perevodnoy/"), "defending")
    check(table.tap(table.button("hint")), "hint")
    check(table.tap(table.card("8c")), "cover or transfer")
    check(table.tap(table.button("transfer")), "laying")

    held = []
    table.page.route(
        "**/",
        lambda route: held.append(route) if "continue" in route.request.post_data else route.continue_(),
    )
    check(table.tap(table.button("confirm")), "computer")
    held.pop().continue_()
    table.page.unroute("**/")

    for dialog in ("log", "settings"):
        table.settle().page.click(f'[data-action="{dialog}"]')
        expect(table.page.locator("#dialog .dialog")).to_be_visible()
        check(table, dialog)
        table.page.keyboard.press("Escape")
    check(table.tap(table.button("resign")), "resigning")
    check(table.tap(table.button("resign")), "over")
    table.page.goto(f"{table.address}/stats/")
    check(table, "statistics")
    assert table.errors == []


def test_a_screen_reader_hears_cards_moves_and_the_turn(table, deal_position):
    deal_position("stock: Kd 6s; hand 0: 7h Qs; hand 1: 8h 9d Td Jd Qd Ad 6d")
    table.open(hurry=True)
    expect(table.page.get_by_role("button", name="дама пик, козырь")).to_be_visible()
    table.tap(table.card("7h")).settle()
    heard = table.page.locator("#announcer")
    expect(heard).to_contain_text("Кузьма бьёт семёрку червей восьмёркой червей.")
    expect(heard).to_contain_text("Вам пришли: король бубен; шестёрка пик, козырь.")
    expect(heard.locator("p").last).to_have_text("Кузьма ходит с шестёрки бубен. Отбивайтесь или берите.")
    table.page.keyboard.press("i")
    expect(heard.locator("p").last).to_contain_text("На столе; шестёрка бубен. Ваши карты; король бубен;")


def test_the_list_of_keys_opens_and_a_russian_letter_on_it_works(table, deal_position):
    deal_position(DEFENDING)
    table.open().page.keyboard.press("?")
    expect(table.page.locator("#dialog .keys")).to_contain_text("Беру")
    russian = table.page.locator('#dialog dt:has(+ dd:text-is("Беру")) kbd').last.inner_text()
    table.page.keyboard.press("Escape")
    table.answered(lambda: table.page.locator("#stage").dispatch_event("keydown", {"key": russian.lower()}))
    assert "8s" in table.cards("#hand")


def test_nothing_is_told_by_colour_alone_or_by_a_font(table, deal_position):
    deal_position(DEFENDING)
    table.page.emulate_media(color_scheme="dark")
    page = table.open().come_to_rest().page
    assert not set(page.content()) & set("♠♥♦♣")
    # Four shapes for the suits, a star for a trump, and height for what can be played.
    assert table.card("Ah").locator('use[href$="#face-Ah"]').count() == 1
    assert [table.card(name).locator('use[href$="#trump"]').count() for name in ("8c", "8h")] == [1, 0]
    tops = {name: table.card(name).locator("svg").bounding_box()["y"] for name in ("8h", "Ah")}
    assert tops["8h"] < tops["Ah"] - 5
    assert (
        table.card("Ah").locator("svg").evaluate("card => getComputedStyle(card).color") == "rgb(192, 32, 42)"
    )
    expect(page.locator("#status")).to_contain_text("Отбивайтесь")


def test_settings_apply_without_losing_the_game(table, deal_position):
    deal_position("hand 0: 7d Ah; hand 1: 8s Kh Qd")
    table.page.add_init_script(
        "window.sounds = 0; const start = AudioBufferSourceNode.prototype.start;"
        "AudioBufferSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };"
    )
    before = table.open(hurry=True).cards("#hand")
    assert table.choose(theme="dark", four_colours=True, sound=True, confirm=True).cards("#hand") == before
    expect(table.page.locator("body")).to_have_css("background-color", "rgb(20, 32, 27)")
    expect(table.card("7d").locator("svg")).to_have_css("color", "rgb(21, 88, 176)")
    assert table.tap(table.card("7d")).cards("#table") == []
    assert table.tap(table.card("7d")).settle().page.evaluate("sounds") > 0
    assert table.errors == []
