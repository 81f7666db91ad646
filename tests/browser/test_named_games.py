"""The named games in a browser: choosing one, showing a trump, and a whole game of each."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from game.engine.record import record_from_json
from game.engine.variants import NAMED_GAMES
from tests.browser.sight import ON_ONE_SCREEN, OUT_OF_SIGHT, OVERLAPPING
from tests.browser.table import Table, axe_findings
from tests.review.helpers import address, game_with_a_show

pytestmark = pytest.mark.usefixtures("plain_computer")
SHORT_GAMES = f"{81:032x}"  # a secret with which each game below is short, and a trump is shown
THREE_USES = "rules: proezdnoy; hand 0: 8c 8h Ah; hand 1: 9s Kd Qd; table: 8s; attacker: 1"
SPILLING = "all => all.filter(box => box.scrollWidth > box.clientWidth).map(box => box.textContent)"


@pytest.fixture
def browser_context_args(browser_context_args):
    phone = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
    return {**browser_context_args, **phone, "reduced_motion": "reduce"}


@pytest.fixture
def defending(table, deal_position, no_replies):
    """The computer's answer never comes, so the table stays as the visitor left it."""
    deal_position(THREE_USES)
    table.page.route(
        "**/perevodnoy/", lambda route: "=continue" in (route.request.post_data or "") or route.fallback()
    )
    return table.open("/perevodnoy/", hurry=True)


def by_taps(table):
    table.tap(table.card("8c"))
    assert table.page.locator(".buttons .primary").all_inner_texts() == ["Отбить", "Перевести", "Показать"]
    assert table.page.eval_on_selector_all(ON_ONE_SCREEN, OUT_OF_SIGHT) == []
    assert table.page.eval_on_selector_all(".buttons .button, [data-drop]", OVERLAPPING) == []
    assert table.page.eval_on_selector_all("[data-drop] span", SPILLING) == []
    assert axe_findings(table.page) == []
    table.button("show").tap()


def by_its_place(table):
    table.tap(table.page.locator('[data-drop="show"]'))
    table.page.tap('[data-drop="show"]')


def by_dragging(table):
    table.card("8h").drag_to(table.page.locator('[data-drop="show"]'))
    expect(table.page.locator("#why")).to_have_text("Показать можно только козырь того же достоинства.")
    table.card("8c").drag_to(table.page.locator('[data-drop="show"]'))


def by_keys(table):
    table.answered(lambda: table.card("8c").press("Enter"))
    table.page.keyboard.press("o")


@pytest.mark.parametrize("gesture", [by_taps, by_its_place, by_dragging, by_keys])
def test_a_shown_trump_is_held_out_and_returns_to_the_hand(defending, gesture):
    page, sent = defending.page, defending.presses()
    gesture(defending)
    page.wait_for_selector('.ghost.suit-c[data-held-out="показан"]')
    expect(page.locator("#announcer")).to_contain_text("Вы показываете восьмёрку треф и переводите.")
    expect(page.locator(".ghost")).to_have_count(0)
    assert (defending.cards("#table"), sorted(defending.cards("#hand"))) == (["8s"], ["8c", "8h", "Ah"])
    assert [press.split()[0] for press in sent if press != "continue"] == ["show"]
    assert defending.errors == []


def test_the_trump_moves_before_the_answer_and_returns_if_that_is_lost(defending):
    held = []
    defending.tap(defending.card("8c")).page.route("**/perevodnoy/", lambda route: held.append(route))
    defending.button("show").tap()
    expect(defending.page.locator('#table [data-card="8c"][data-held-out="показан"]')).to_be_visible()
    defending.page.wait_for_timeout(50)  # Playwright calls the route's handler only while it waits
    held[0].abort()
    expect(defending.page.locator('#hand .raised[data-card="8c"]')).to_be_visible()
    expect(defending.button("show")).to_be_enabled()


def test_among_several_seats_a_spoken_word_leaves_the_shown_trump_in_sight(table):
    record = game_with_a_show(replace(NAMED_GAMES["proezdnoy"], seats=4))
    table.page.route("**/analysis/**", lambda route: route.abort())
    table.page.goto(table.address + address(record, query=f"?at={len(record.moves)}&cards=hidden"))
    expect(table.page.locator(".corners ~ .says")).to_have_text("Проездной")
    for width, height in ((320, 568), (1280, 720)):
        table.page.set_viewport_size({"width": width, "height": height})
        assert table.page.eval_on_selector_all(".corners .card, .says", OVERLAPPING) == []


def test_a_games_own_rules_are_ticked_while_it_is_chosen(table):
    page = table.page
    page.goto(table.address + "/table/")
    expect(page.locator('[name="diamonds"]')).to_be_hidden()
    page.click("#house-rules summary")
    page.check('[value="yaponsky"]')
    expect(page.locator('[name="diamonds"]')).to_be_checked()
    page.check('[value="perevodnoy"]')
    page.check('[name="no_first_transfer"]')
    page.click('[data-action="link"]')
    usual = "after_take=on&first_five=on&draw_in_turn=on"
    link = f"{table.address}/table/?variant=perevodnoy&seats=4&{usual}&no_first_transfer=on"
    expect(page.locator("#table-link .shared")).to_have_text(link)
    expect(page.locator("#table-link .shared")).to_be_in_viewport()
    assert axe_findings(page) == []


@pytest.mark.parametrize("path", ["/table/", "/friends/"])
@pytest.mark.parametrize(("scripted", "name"), [(True, "Японский дурак"), (False, "Дурак с проездным")])
def test_a_links_summary_names_the_game_that_its_button_deals(live_server, new_context, path, scripted, name):
    page = new_context(java_script_enabled=scripted).new_page()
    page.goto(f"{live_server.url}{path}?variant=proezdnoy&seats=2")
    if path == "/friends/":
        page.click("#room-rules > summary")
    page.check('[value="yaponsky"]')
    expect(page.locator("#linked-table b")).to_have_text(name)
    page.click(".linked button")
    expect(page.locator("#board")).to_contain_text(name)
    page.close()


def test_without_javascript_a_link_deals_and_a_trump_is_shown(live_server, new_context, deal_position):
    deal_position(THREE_USES)
    table = Table(new_context(java_script_enabled=False).new_page(), live_server.url)
    table.page.goto(f"{live_server.url}/table/?variant=proezdnoy&seats=2")
    table.page.click('[data-action="deal"]')
    table.tap(table.card("8c")).tap(table.button("show"))
    assert (table.pairs(), "8c" in table.cards("#hand")) == ([["8s", "9s"]], True)


@pytest.mark.parametrize("name", NAMED_GAMES)
def test_a_whole_game_alone(table, name, deal_secret):
    deal_secret(SHORT_GAMES)
    table.follow(f"/table/?variant={name}&seats=2&deck=24")
    record = record_from_json(
        table.play_through().page.request.get(table.address + "/game/table/record/").json()
    )
    assert (record.rules, table.errors) == (replace(NAMED_GAMES[name], deck=24), [])
    assert any(move.verb == "show" for move in record.moves) == (name == "proezdnoy")
