"""Each fault gets a plain message and a way on, and the game is as it was."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.table import Table, axe_findings

POSITION = "hand 0: 7s 9h Ah; hand 1: 8s Kh Qd 7d"


@pytest.fixture(autouse=True)
def dealt(deal_position, plain_computer):
    deal_position(POSITION)


def retry(table, message):
    expect(table.page.locator("#fault")).to_contain_text(message)
    table.tap(table.page.locator("#fault button"))
    expect(table.page.locator("#fault")).to_be_hidden()


def test_offline(table):
    table.open().page.context.set_offline(True)
    table.card("7s").click()
    expect(table.page.locator("#fault")).to_be_visible()
    assert axe_findings(table.page) == []
    table.page.context.set_offline(False)
    retry(table, "Нет связи")
    assert sorted(table.settle().cards("#hand")) == ["9h", "Ah"]


def test_an_aborted_request(table):
    table.open().page.route("**/", lambda route: None, times=1)
    with table.page.expect_request("**/"):
        table.card("7s").click()
    table.page.evaluate("htmx.trigger('#stage', 'htmx:abort')")
    retry(table, "Нет связи")
    assert sorted(table.settle().cards("#hand")) == ["9h", "Ah"]


def test_a_new_press_takes_the_place_of_the_one_that_failed(table):
    table.open().refuse("do=card", times=1, status=500)
    table.card("7s").click()
    expect(table.page.locator("#fault")).to_be_visible()
    with table.answer_held():
        table.card("Ah").press("Enter")
        expect(table.page.locator("#fault")).to_be_hidden()
    expect(table.page.locator("#table [data-card=Ah]")).to_be_visible()


@pytest.mark.parametrize(("press", "status"), [("deal", 429), ("continue", 503), ("hint", 503)])
def test_a_busy_server_is_asked_again_without_the_visitor(table, computer, no_replies, press, status):
    refused = table.refuse(f"do={press}", times=2, status=status)
    table.open(hurry=True).tap(table.button("hint"))
    expect(table.page.locator(".advice")).to_be_visible()
    assert table.tap(table.card("7s")).settle().cards("#table") == ["7d"]
    assert len(refused) == 2
    expect(table.page.locator("#fault")).to_be_hidden()


@pytest.mark.parametrize(
    ("press", "retry_after", "asked"), [("continue", "1", 4), ("continue", "60", 1), ("card", "1", 1)]
)
def test_a_server_that_stays_busy_is_left_to_the_visitor(table, no_replies, press, retry_after, asked):
    refused = table.refuse(f"do={press}", times=asked, retry_after=retry_after)
    table.open(hurry=True).card("7s").click()
    expect(table.page.locator("#fault button")).to_be_visible()
    assert len(refused) == asked
    retry(table, "Сервер занят")


def test_the_wait_for_a_busy_server_is_announced_and_a_move_ends_it(table):
    refused = table.open().refuse("do=hint", times=9, retry_after="20")
    table.button("hint").click()
    expect(table.page.locator("#fault")).to_contain_text("Повторим через")
    expect(table.page.locator("#fault button")).to_be_hidden()
    table.card("7s").press("Enter")
    expect(table.page.locator("#fault")).to_be_hidden()
    assert len(refused) == 1


def test_a_notice_outlives_the_computers_steps_until_the_next_move(table, no_replies):
    other = Table(table.open().page.context.new_page(), table.address).open(hurry=True)
    table.refuse("do=continue", times=1, status=500, retry_after="")  # the game stays at the computer's turn
    table.tap(table.card("7s"))
    assert other.tap(other.card("9h")).settle().cards("#table") == ["7d"]
    expect(other.page.locator("#notice")).to_be_visible()
    expect(other.page.locator("#announcer p", has_text="ушла вперёд")).to_have_count(1)
    other.tap(other.button("take"))
    expect(other.page.locator("#notice")).to_have_count(0)
    other.page.close()


def test_a_notice_is_closed_in_place(table):
    table.open().open("/?notice=stale").page.evaluate("window.stayed = true")
    table.page.click("#notice [data-dismiss]")
    expect(table.page.locator("#notice")).to_have_count(0)
    assert table.page.evaluate("window.stayed && document.activeElement.id") == "stage"


def test_the_log_says_that_the_session_is_gone(table):
    table.open().page.context.clear_cookies(name=re.compile("^durak_"))
    table.page.click('[data-action="log"]')
    expect(table.page.locator("#dialog")).to_contain_text("Раздать карты")
    expect(table.page.locator("#fault")).to_be_hidden()


def test_a_time_out_after_the_move_was_stored_does_not_play_it_twice(table):
    table.open().page.evaluate("htmx.config.timeout = 300")
    table.page.route("**/", lambda route: route.fetch(), times=1)
    table.card("7s").click()
    expect(table.page.locator("#fault")).to_be_visible()
    table.page.evaluate("htmx.config.timeout = 10000")
    retry(table, "долго не отвечает")
    assert sorted(table.settle().cards("#hand")) == ["9h", "Ah"]


def test_a_500_in_the_computers_turn(table, monkeypatch):
    table.open()
    with monkeypatch.context() as broken:
        broken.setattr("game.solo.solo_game.choose", lambda *view: 1 / 0)
        table.card("7s").click()
        expect(table.page.locator("#fault")).to_be_visible()
    retry(table, "что-то сломалось")
    assert table.settle().cards("#table") == ["7d"]


def test_the_log_failing_too_does_not_take_the_games_retry(table):
    page = table.open().page
    page.context.set_offline(True)
    table.card("7s").click()
    expect(page.locator("#fault")).to_be_visible()
    page.click('[data-action="log"]')
    expect(page.locator("#fault button")).to_be_focused()
    page.context.set_offline(False)
    table.tap(page.locator("#fault button"))
    assert "7s" not in table.cards("#hand")


def test_an_expired_csrf_token(table):
    table.open().page.context.clear_cookies(name="csrftoken")
    table.card("7s").click()
    expect(table.page.locator("#notice")).to_contain_text("Повторите")
    assert table.tap(table.card("9h")).cards("#table")[0] == "9h"


def test_blocked_cookies_are_explained_once_with_no_loop(table, settings):
    # No browser keeps a cookie that is meant for another site.
    settings.CSRF_COOKIE_DOMAIN = settings.SESSION_COOKIE_DOMAIN = "elsewhere.invalid"
    posts = []
    table.page.on("request", lambda request: request.method == "POST" and posts.append(request))
    table.page.goto(table.address)
    expect(table.page.locator("#notice")).to_contain_text("cookie")
    assert (table.page.locator(".automatic").count(), Session.objects.count()) == (0, 0)

    settings.CSRF_COOKIE_DOMAIN = settings.SESSION_COOKIE_DOMAIN = None
    table.page.get_by_role("link", name="Раздать карты").click()
    assert (len(table.settle().cards("#hand")), len(posts)) == (3, 2)


def test_a_second_tab_on_the_same_variant_cannot_play_over_the_first(table):
    other = Table(table.open(hurry=True).page.context.new_page(), table.address).open()
    table.tap(table.card("7s")).settle()
    other.tap(other.card("9h"))
    expect(other.page.locator("#notice")).to_contain_text("уже ушла вперёд")
    assert other.cards("#board") == table.cards("#board")


def test_tabs_opened_together_share_a_session_and_lose_no_move(table):
    context = table.page.context
    table.page.goto(f"{table.address}/robots.txt")
    table.page.evaluate("for (const path of ['/', '/perevodnoy/']) open(path)")
    while len(context.pages) < 3:
        table.page.wait_for_timeout(50)
    tabs = [Table(page, table.address).settle() for page in context.pages[1:]]
    assert Session.objects.count() == 1
    for tab, card in zip(tabs, ("7s", "9h"), strict=True):
        tab.card(card).click()
    for tab, left in zip(tabs, (["9h", "Ah"], ["7s", "Ah"]), strict=True):
        expect(tab.page.locator("#hand [data-card]")).to_have_count(2)
        tab.settle().page.reload()
        assert sorted(tab.settle().cards("#hand")) == left
        tab.page.close()


def test_a_rule_opens_from_the_board_and_back_returns_to_the_game(table):
    before = table.open(hurry=True).tap(table.card("Ah")).settle().cards("#board")
    table.page.click("#remarks a")
    expect(table.page.locator("#no-throw-in-after-take")).to_be_in_viewport()
    table.page.go_back()
    assert table.settle().cards("#board") == before
    table.page.click('.masthead a[lang="en"]')
    expect(table.page.locator("#status")).to_have_text("Your turn.")
    assert table.cards("#board") == before


def test_an_expired_csrf_token_in_a_puzzle(table, computer):
    table.open("/puzzles/1/").page.context.clear_cookies(name="csrftoken")
    table.button("hint").click()
    expect(table.page.locator("#fault")).to_contain_text("устарела")
    with table.page.expect_navigation():
        table.page.click("#fault button")
    with table.settle().page.expect_response(lambda response: response.request.method == "POST") as answer:
        table.button("hint").click()
    assert answer.value.ok
    expect(table.settle().page.locator("#fault")).to_be_hidden()
