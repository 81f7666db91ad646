"""Strangers, each in a browser of their own, from the tap to the rematch."""

import pytest
from playwright.sync_api import expect

from game.matchmaking.models import Block
from tests.browser.sight import ON_ONE_SCREEN, OUT_OF_SIGHT
from tests.browser.table import axe_findings
from tests.browser.test_rooms import FOUR, TWO, at_fault, play_out

pytestmark = pytest.mark.usefixtures("plain_computer")
HIDDEN = "Object.defineProperty(document, 'hidden', { get: () => !window.seen });"


def standing(table, state):
    table.page.wait_for_selector(f'#seek[data-state="{state}"]')
    return table


def seek(table, queue="podkidnoy"):
    table.page.click(f'[data-action="seek"][value="seek {queue}"]')
    return table


def dealt(*tables):
    for table in tables:
        table.page.wait_for_url("**/room/*/")
        table.page.wait_for_selector("#hand [data-card]")
    assert len({table.page.url.split("/")[-2] for table in tables}) == 1
    return sorted(tables, key=lambda table: table.page.get_attribute("#board", "data-you"))


def rematch(tables):
    for table in tables:
        table.button("again").click()
    for table in tables:
        table.page.wait_for_selector('#board:not([data-state="over"])')


def test_two_meet_while_one_plays_a_computer_and_play_again(newcomer, deal_position):
    deal_position(TWO)
    anya = newcomer("/", viewport={"width": 320, "height": 568}).settle()
    hand, link = anya.cards("#hand"), anya.page.locator('header a[href="/people/"]').first
    expect(link).to_be_in_viewport(ratio=1)
    link.click()
    standing(seek(anya), "waiting")
    expect(anya.page.locator('[data-live="podkidnoy"]')).to_have_text("ждут: 1 · играют: 0")
    expect(anya.page.locator('[data-action="cancel"]')).to_be_in_viewport(ratio=1)
    assert axe_findings(anya.page) == []
    anya.page.click('[data-action="computer"]')
    standing(anya.settle(), "waiting")
    assert at_fault(anya, ON_ONE_SCREEN, OUT_OF_SIGHT) == []

    borya = seek(newcomer("/en/people/"))
    expect(standing(anya, "found").page.locator("#seek-news")).to_have_text("Соперник найден. Играть?")
    assert axe_findings(anya.page) == []
    anya.page.wait_for_timeout(500)  # a question that has just come takes no tap
    anya.page.click('[data-action="accept"]')
    people = dealt(anya, borya)
    play_out(people)
    assert at_fault(anya, ON_ONE_SCREEN, OUT_OF_SIGHT) == []
    assert axe_findings(anya.page) == []
    rematch(people)
    play_out(people)

    for _ in range(2):
        anya.tap(anya.page.locator('[data-action="block"]'))
    assert Block.objects.count() == 1
    for person in people:
        standing(seek(person), "waiting")
    anya.page.goto(anya.address)
    assert anya.settle().cards("#hand") == hand
    anya.page.click('#seek [data-action="cancel"]')
    expect(anya.page.locator("#seek")).to_be_hidden()
    # This server's answer to a stream is the only error.
    assert [error for person in people for error in person.errors if "404" not in error] == []


def test_four_meet_while_one_plays_a_computer_and_play_again(newcomer, deal_position):
    deal_position(FOUR)
    people = [newcomer("/people/") for _ in range(4)]
    busy = standing(seek(people[0], "four"), "waiting")
    deal_position(TWO)
    busy.page.click('[data-action="computer"]')
    busy.settle()
    deal_position(FOUR)
    for person in people[1:]:
        seek(person, "four")
    standing(busy, "found").page.wait_for_timeout(500)
    busy.page.keyboard.press("Tab")
    busy.page.keyboard.press("Enter")
    people = dealt(*people)
    assert len(set(people[0].page.locator(".seat .count b").all_inner_texts())) == 3
    play_out(people)
    rematch(people)


def test_each_checks_the_deal_and_a_hidden_page_answers_only_when_it_is_looked_at(newcomer, monkeypatch):
    monkeypatch.setattr("game.engine.record.may_redeal", lambda hand: False)
    anya, borya = standing(seek(newcomer("/people/", HIDDEN)), "waiting"), seek(newcomer("/people/"))
    expect(anya.page).to_have_title("● Соперник найден. Играть?")
    expect(borya.page.locator("#seek-status")).to_have_text("Соперник найден. Ждём ответа…")
    expect(borya.page.get_by_text("Никого нет?")).to_be_hidden()
    with anya.page.expect_response("**/people/?waiting"):
        expect(anya.page.locator('[data-action="accept"]')).to_be_enabled()
    anya.page.evaluate("window.seen = true; document.dispatchEvent(new Event('visibilitychange'))")
    dealt(anya, borya)
    borya.resign()
    for person in (anya, borya):
        person.page.goto(person.address + person.page.get_attribute('[data-action="verify"]', "href"))
        expect(person.page.locator('[data-case="honest"]')).to_be_visible()


def test_an_answer_that_is_lost_on_its_way_back_still_leads_to_the_table(newcomer):
    anya = standing(seek(newcomer("/people/")), "waiting")

    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        route.fetch(max_redirects=0)
        return route.abort()

    anya.page.route("**/people/*", lose)
    borya = seek(newcomer("/people/"))
    dealt(anya, borya)


def test_without_javascript_from_the_tap_to_the_cards(newcomer):
    plain = standing(seek(newcomer("/people/", java_script_enabled=False)), "waiting")
    other = seek(newcomer("/people/"))
    standing(plain, "found").page.fill('[name="cut"]', "слово")
    plain.page.click('[data-action="accept"]')
    dealt(plain, other)
