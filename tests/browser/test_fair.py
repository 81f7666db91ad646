"""The browser's check of a deal, and what it remembers for it."""

from dataclasses import replace
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from game.engine.deal import dealt_hand, may_redeal, seal, shuffle
from game.engine.link import link_of, record_of
from game.engine.record import Record
from game.engine.variants import VARIANTS, Rules
from game.solo.solo_game import SoloGame
from tests.browser.table import HURRY, axe_findings
from tests.games import secret_where
from tests.review.helpers import LIMITED_TRUMPS, redealt_for, with_another_trump

pytestmark = pytest.mark.usefixtures("plain_computer")
PLAIN = secret_where(lambda deck, _: not may_redeal(dealt_hand(deck, 0)))
REDEALT = secret_where(lambda deck, _: may_redeal(dealt_hand(deck, 0)))
# As on a home network over plain http.
INSECURE = "delete Crypto.prototype.subtle; delete Crypto.prototype.randomUUID"


def findings(page):
    page.wait_for_selector("#conclusion p:visible")
    cases = "all => all.map(line => [line.parentElement.id.replace('check-', ''), line.dataset.case])"
    return dict(page.eval_on_selector_all("[data-case]:not([hidden])", cases))


def check(table, record):
    table.page.goto(f"{table.address}/fair/{link_of(record)}/")
    return findings(table.page)


def finished(table):
    return record_of(table.page.get_attribute('[data-action="verify"]', "href").split("/")[2])


@pytest.fixture
def cut_game(table):
    """The record of a second game, cut with the visitor's own word."""
    table.page.add_init_script(INSECURE)
    table.open(hurry=True).resign()
    table.page.click("#fair-deal summary")
    table.page.fill('input[name="cut"]', "ёж <b>")
    table.answered(lambda: table.page.press('input[name="cut"]', "Enter")).settle().resign()
    return finished(table)


def test_one_tap_shows_that_a_cut_deal_was_honest(table, cut_game):
    table.page.click('[data-action="verify"]')
    honest = {"conclusion": "honest", "deck": "same", "seal": "early", "cut": "same", "redeals": "none"}
    assert findings(table.page) == honest
    expect(table.page.locator("#cut")).to_have_text("ёж <b>")
    expect(table.page.locator("#seal")).to_have_text(seal(cut_game.secret))
    assert table.errors == []


def test_each_kind_of_forgery_is_caught(table, cut_game):
    deck, secret = cut_game.deck, cut_game.secret
    swapped = (*deck[:20], deck[21], deck[20], *deck[22:])
    found = check(table, replace(cut_game, deck=swapped, moves=()))
    assert (found["conclusion"], found["deck"]) == ("forged", "other")
    assert table.page.locator("#deck .misplaced").count() == 2
    for forged, part, case in (
        (replace(cut_game, secret="f" * 32), "seal", "other"),
        (Record(shuffle(PLAIN, cut_game.cut), secret=PLAIN, cut=cut_game.cut), "seal", "other"),
        (Record(shuffle(secret, "уж"), secret=secret, cut="уж"), "cut", "other"),
        (Record(shuffle(secret, "уж"), secret=secret, cut="уж"), "seal", "cards"),
        (Record(shuffle(PLAIN, "", 1), secret=PLAIN, redeals=(0,)), "redeals", "undue"),
    ):
        found = check(table, forged)
        assert (found["conclusion"], found[part]) == ("forged", case)


def test_a_site_that_changes_its_secret_after_the_cut_is_caught(table, monkeypatch):
    again = SoloGame.again
    monkeypatch.setattr(
        SoloGame, "again", lambda sitting, *rest: again(replace(sitting, next_secret=PLAIN), *rest)
    )
    table.open(hurry=True).resign().tap(table.button("again")).settle().resign()
    found = check(table, finished(table))
    assert (found["conclusion"], found["deck"], found["seal"]) == ("forged", "same", "other")


def test_a_first_deal_is_proven_unchanged_and_its_redeal_due(table, deal_secret):
    deal_secret(REDEALT)
    table.open(hurry=True).tap(table.button("redeal")).settle().resign()
    found = check(table, finished(table))
    assert found == {
        "conclusion": "unchanged",
        "deck": "same",
        "seal": "late",
        "cut": "empty",
        "redeals": "due",
    }
    assert set(table.cards(".redeal")) == set(map(str, dealt_hand(shuffle(REDEALT), 0)))


@pytest.mark.parametrize(("seats", "deck"), [(4, 24), (3, 52)])
def test_a_table_s_deal_is_checked_against_the_hand_that_was_seen(table, seats, deck):
    page = table.page
    page.add_init_script(HURRY)
    page.goto(f"{table.address}/table/")
    for name, value in (("seats", seats), ("deck", deck)):
        page.locator(f'#setup [name="{name}"][value="{value}"]').dispatch_event("click")
    page.click('[data-action="create"]')
    table.settle().resign().tap(table.button("again")).play(presses=4).resign()
    record = finished(table)
    honest = {"conclusion": "honest", "deck": "same", "seal": "early", "cut": "same", "redeals": "none"}
    assert (record.rules.seats, record.rules.deck, record.dealer) == (seats, deck, 0)
    assert check(table, record) == honest
    found = check(table, replace(record, dealer=1, moves=()))
    assert (found["conclusion"], found["deck"], found["seal"]) == ("forged", "same", "cards")


def test_a_redeal_at_a_table_is_checked_by_the_order_of_the_deal(table):
    record = redealt_for(1, Rules(seats=5, deck=52), dealer=2)
    assert check(table, record)["redeals"] == "due"
    assert set(table.cards(".redeal")) == set(map(str, record.hand_dealt(1, redeals=0)))
    for forged in (replace(record, dealer=None), replace(record, redeals=(4,))):
        assert check(table, forged)["redeals"] == "undue"


def test_a_turned_up_card_of_limited_suits_is_checked(table):
    for rules in LIMITED_TRUMPS:
        for record in (Record.dealt(rules, PLAIN, "ёж"), redealt_for(rules.seats - 1, rules)):
            found = check(table, record)
            assert (found["conclusion"], found["deck"]) == ("unseen", "same")
            found = check(table, with_another_trump(record))
            assert (found["conclusion"], found["deck"]) == ("forged", "other")
            assert table.page.locator("#deck .misplaced").count() == 2
        assert found["redeals"] == "due"


def test_another_browser_asks_for_the_seal(table):
    assert check(table, Record(shuffle(PLAIN), secret=PLAIN))["conclusion"] == "unseen"
    for typed, conclusion in ((seal(REDEALT), "forged"), (f" {seal(PLAIN).upper()} ", "unchanged")):
        table.page.fill("#kept-seal", typed)
        assert findings(table.page)["conclusion"] == conclusion


def test_whatever_is_typed_as_a_seal_gets_an_answer(table):
    check(table, Record(shuffle(PLAIN), secret=PLAIN))
    kept = seal(PLAIN)
    for typed, answer, conclusion in (
        (kept[:-1], "short", "unseen"),
        (kept + "0", "malformed", "unseen"),
        ("печать", "malformed", "unseen"),
        (f"{kept[:32]} {kept[32:]}", "same", "unchanged"),
        (seal(REDEALT), "other", "forged"),
        ("", None, "unseen"),
    ):
        table.page.fill("#kept-seal", typed)
        found = findings(table.page)
        assert (found.get("typed"), found["conclusion"]) == (answer, conclusion)


def test_an_edited_game_is_not_vouched_for(table, cut_game):
    check(table, replace(cut_game, rules=VARIANTS["perevodnoy"], first=0, moves=(), resigned=1))
    expect(table.page.locator("#conclusion b:visible")).to_have_text("Колоду тасовали честно")
    expect(table.page.locator("#scope")).to_be_in_viewport()
    expect(table.page.locator("#scope")).to_contain_text("Правила, кто ходил первым, сами ходы, кто сдался")


def test_erasing_forgets_the_seals_and_back_does_not_repeat_the_news(table):
    def as_over_plain_http(route):
        response = route.fetch(max_redirects=0)
        route.fulfill(response=response, headers=response.headers | {"clear-site-data": ""})

    table.page.route("**/erase/", as_over_plain_http)
    page = table.open(hurry=True).page
    page.wait_for_function("() => localStorage.length")
    page.goto(f"{table.address}/privacy/")
    page.click(".erase summary")
    page.click(".erase button")
    expect(page.locator("#erased")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    table.open().page.wait_for_function("() => localStorage.length")
    page.go_back()
    expect(page.locator(".erase")).to_be_visible()
    assert (page.locator("#erased").count(), page.evaluate("localStorage.length")) == (0, 1)


def test_the_browsers_sha256_is_the_real_one(table):
    texts = [*("x" * size for size in range(200)), "ёж🃏" * 40]
    table.page.goto(f"{table.address}/fair/")
    script = "async texts => texts.map((await import('/static/review/sha256.js')).sha256)"
    assert table.page.evaluate(script, texts) == [sha256(text.encode()).hexdigest() for text in texts]


@pytest.mark.parametrize(("scheme", "width", "prefix"), [("light", 320, ""), ("dark", 1280, "/en")])
def test_the_pages_pass_axe_and_fit_the_screen(table, scheme, width, prefix):
    page = table.page
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    forged = Record(shuffle(PLAIN), secret=PLAIN, cut="x" * 64, redeals=(0,))
    for path in ("/fair/", f"/fair/{link_of(forged)}/"):
        page.goto(table.address + prefix + path)
        assert axe_findings(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == width
