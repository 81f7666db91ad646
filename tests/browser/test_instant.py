"""The visitor's own card moves without waiting for the server."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("plain_computer")
THREE_SIXES = "hand 0: 6s 6h 6d Ah; hand 1: 8s 8h Qd Kd"
KEPT = "#board :is(.bar a#score, #scoreboard h2, [data-seal], .game-rules)"


def hit(table, *names):
    for name in names:
        (table.card(name) if len(name) == 2 else table.button(name)).press("Enter")


def test_laying_and_taking_back_need_no_request_and_the_lead_needs_one(table, deal_position):
    deal_position(THREE_SIXES)
    presses = table.open(hurry=True).presses()
    hit(table, "6d", "6s")
    assert table.cards("#table") == ["6d", "6s"]
    expect(table.page.locator("#announcer")).to_contain_text(table.page.inner_text("#status"))
    hit(table, "undo", "6h", "6d")
    assert (table.cards("#table"), presses) == (["6h"], [])
    with table.answer_held():
        hit(table, "6s", "confirm")
        assert (sorted(table.cards("#table")), table.state) == (["6h", "6s"], "visitor")
    expect(table.page.locator(".sent")).to_have_count(0)
    assert (table.settle().page.locator(KEPT).count(), presses, table.errors) == (4, ["confirm"], [])


def test_a_lost_answer_returns_the_card_and_the_retry_makes_the_same_move(table, deal_position):
    deal_position("hand 0: 8s 6c Ah; hand 1: Ks Kd; table: 7s 7d; attacker: 1")
    table.open().refuse("do=target", times=1, status=500)
    hit(table, "6c", "7d")
    expect(table.page.locator("#fault")).to_be_visible()
    expect(table.page.locator("#hand .raised")).to_have_attribute("data-card", "6c")
    assert table.tap(table.page.locator("#fault button")).pairs() == [["7s"], ["7d", "6c"]]


def test_a_reload_while_the_replies_are_shown_gives_the_final_position(table, deal_position):
    deal_position("hand 0: 7s Ah; hand 1: 8s Kh Qd")
    table.open().tap(table.card("7s"))
    assert table.page.locator(KEPT).count() == 4
    table.page.reload()
    assert (table.state, table.cards("#table")) == ("visitor", ["Qd"])
