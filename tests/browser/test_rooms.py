"""People in a room, each in a browser of their own. This server has no streams, so the pages poll."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from game.engine.record import record_from_json
from game.engine.variants import NAMED_GAMES
from game.rooms.state import timing
from tests.browser import engines
from tests.browser.sight import ON_ONE_SCREEN, OUT_OF_SIGHT, OVERLAPPING
from tests.browser.table import axe_findings

pytestmark = pytest.mark.usefixtures("plain_computer", "short_pauses")
FOUR = "hand 0: 7s 7h; hand 1: 8s 8h Ad; hand 2: 7d Qh; hand 3: 6h Kd"
THREE = "hand 0: 7s 7h Kh; hand 1: 8s 8h 9d Ah; hand 2: 7d Qh"
TWO = "hand 0: 7s Ks; hand 1: 8s 9h"
# A stream that says what the test tells it to, so that a page hears nothing until then.
STREAM = """
window.EventSource = class extends EventTarget {
  constructor(address) {
    super();
    Object.assign(window, { stream: this, address });
    window.tell = (data) => this.dispatchEvent(new MessageEvent("message", { data }));
    setTimeout(() => tell(0));
  }
  close() { this.closed = true; }
};
"""


def make_room(host, seats, name="Аня"):
    host.page.fill('[name="name"]', name)
    with host.page.expect_navigation():
        host.page.click('[data-action="create"]')
    host.page.click(f'[value="seats {seats}"]')
    host.page.wait_for_selector(f'[value="seats {seats}"][aria-pressed="true"]')
    return host.page.get_attribute("#room-link", "href")


def join(guest, name):
    guest.page.fill('[name="name"]', name)
    guest.page.press('[name="name"]', "Enter")
    guest.page.wait_for_selector('[data-action="leave"]')
    return guest


def until(table, state):
    table.page.wait_for_selector(f'#board[data-state="{state}"]')
    return table


def play_out(tables):
    for _ in range(1000):
        if all(table.state == "over" for table in tables):
            return
        for table in tables:
            if table.state == "visitor":
                table.tap(table.next_control())
        tables[0].page.wait_for_timeout(50)
    pytest.fail("the game has not ended")


def at_fault(table, selector, probe):
    return table.come_to_rest().page.eval_on_selector_all(selector, probe)


def test_three_people_and_a_computer_from_the_link_to_the_rematch(newcomer, deal_position):
    deal_position(FOUR)
    anya = newcomer("/friends/", permissions=["clipboard-read", "clipboard-write"])
    link = make_room(anya, 4)
    anya.page.click("[data-copy]")
    expect(anya.page.locator("[data-copy]")).to_have_text("Скопировано")
    assert anya.page.evaluate("navigator.clipboard.readText()") == link

    # Another's arrival leaves a half-typed name, and its keyboard, alone.
    vera = newcomer(link, viewport={"width": 320, "height": 568})
    vera.page.type('[name="name"]', "Ве")
    borya = join(newcomer(link), "Ш" * 20)
    expect(vera.page.locator(".places")).to_contain_text("ШШ")
    vera.page.keyboard.type("ра\n")
    expect(anya.page.locator('[data-seat="2"] b')).to_have_text("Вера")
    assert axe_findings(anya.page) == []

    people = [anya, borya, vera]
    anya.button("start").click()
    until(anya, "visitor")
    anya.page.click(".phrases summary")
    anya.page.click('[value="say hello"]')
    expect(vera.page.locator('[data-seat="0"] .says')).to_have_text("Привет!")
    expect(vera.page.locator("#announcer")).to_contain_text("Аня: Привет!")
    assert at_fault(vera, ON_ONE_SCREEN, OUT_OF_SIGHT) == []
    assert at_fault(vera, ".seat .count b, #status", OVERLAPPING) == []
    assert axe_findings(vera.page) == []
    play_out(people)
    score = anya.page.locator(".finale .times").all_inner_texts()
    assert sorted(score) == ["0", "0", "0", "1"]

    for person in people:
        person.button("again").click()
    for seat, person in enumerate(people):
        expect(person.page.locator('#board:not([data-state="over"])')).to_have_attribute(
            "data-you", str(seat)
        )
    # This server's answer to a stream is the only error.
    assert [error for person in people for error in person.errors if "404" not in error] == []


def test_each_browser_checks_its_own_cut_and_its_own_cards(newcomer, monkeypatch):
    monkeypatch.setattr("game.engine.record.may_redeal", lambda hand: False)
    anya = newcomer("/friends/")
    borya = join(newcomer(make_room(anya, 2)), "Боря")
    anya.button("start").click()
    borya.page.wait_for_selector("#hand [data-card]")
    hand = borya.cards("#hand")
    borya.resign()
    for person in (anya, borya):
        until(person, "over").page.click("#fair-deal summary")
        person.page.click('[data-action="verify"]')
        expect(person.page.locator('#conclusion [data-case="honest"]')).to_be_visible()
        expect(person.page.locator('[data-case="among"]')).to_be_visible()
    assert sorted(borya.cards('h2:has-text("Ваш") + .cards')) == sorted(hand)

    # Had this browser sent another cut, the site would have dropped it.
    borya.page.evaluate("""() => {
        const [entry] = JSON.parse(localStorage["durak.seals.1"]);
        localStorage["durak.seals.1"] = JSON.stringify([{ ...entry, cuts: ["another"] }]);
    }""")
    borya.page.reload()
    expect(borya.page.locator('#conclusion [data-case="forged"]')).to_be_visible()


def test_a_stream_brings_the_news_and_no_tap_is_lost_to_it(newcomer, deal_position):
    deal_position(THREE)
    anya = newcomer("/friends/")
    link = make_room(anya, 3)
    borya, vera = (
        join(newcomer(link), "Боря"),
        join(newcomer(link, STREAM, reduced_motion="no-preference"), "Вера"),
    )
    ticket = vera.page.get_attribute("#board", "data-ticket")
    assert vera.page.evaluate("address") == f"/room-events/{ticket}?boards=ru"
    anya.button("start").click()
    until(anya, "visitor").tap(anya.card("7s")).tap(anya.button("confirm"))
    until(borya, "visitor").tap(borya.card("8s"))
    assert vera.state == "lobby"

    # A hidden tab calls its person to the table.
    vera.page.evaluate(
        "Object.defineProperty(document, 'hidden', { value: true, configurable: true }); tell(99)"
    )
    until(vera, "visitor")
    assert "Ваш ход!" in vera.page.title()
    vera.page.evaluate("delete document.hidden")

    # The round ends while her finger is on the card.
    until(anya, "visitor").card("7h").click()
    until(borya, "visitor")
    vera.card("7d").hover()
    vera.page.mouse.down()
    with vera.page.expect_response("**/?have=*"):
        vera.page.evaluate("tell(100)")
    vera.page.mouse.up()
    expect(vera.card("7d")).to_have_class(re.compile("raised"))
    assert vera.cards("#table") == ["7s", "8s", "7h"]


@pytest.mark.parametrize(("clock", "told"), [(0, []), (30, []), (15, ["begin"])])
def test_a_laid_card_needs_no_answer_and_only_a_short_clock_is_told_of_it(
    newcomer, deal_position, clock, told
):
    deal_position("hand 0: 7s 7h Kh; hand 1: 8s 8h 9d")
    anya = newcomer("/friends/", STREAM)  # a page without one tells of the card whenever it polls
    anya.page.click("#room-rules > summary")
    anya.page.check(f'[name="clock"][value="{clock}"]')
    make_room(anya, 2)
    anya.button("start").click()
    anya.page.wait_for_function(
        "() => board.dataset.state === 'visitor' || (tell(Number(board.dataset.shown) + 1), false)",
        polling=100,
    )
    sent = anya.presses()
    assert (
        anya.card("7s").evaluate("card => (card.click(), document.querySelectorAll('#table .laid').length)")
        == 1
    )
    if told:
        anya.page.evaluate(
            "const now = performance.now.bind(performance); performance.now = () => now() + 10000; 0"
        )
        anya.page.wait_for_selector('#board[data-timed="7s//"]')
    anya.tap(anya.button("confirm"))
    assert (sent, anya.cards("#table")[0]) == ([*told, "confirm"], "7s")


def test_a_page_that_polls_tells_of_a_laid_card_in_its_next_poll(newcomer, deal_position):
    deal_position("hand 0: 7s 7h Kh; hand 1: 8s 8h 9d")
    anya = newcomer("/friends/")
    anya.page.click("#room-rules > summary")
    anya.page.check('[name="clock"][value="30"]')
    make_room(anya, 2)
    anya.button("start").click()
    until(anya, "visitor").card("7s").click()
    anya.page.wait_for_selector('#board[data-timed="7s//"]')
    assert not anya.page.locator("#countdown.short").count()


def test_a_dropped_connection_says_so_and_recovers_with_the_press_that_it_swallowed(newcomer, deal_position):
    deal_position(TWO)
    anya = newcomer("/friends/")
    make_room(anya, 2)
    anya.button("start").click()
    until(anya, "visitor").page.context.set_offline(True)
    expect(anya.page.locator("#connection")).to_be_visible()
    anya.card("7s").click()
    expect(anya.page.locator("#fault")).to_be_visible()
    anya.page.context.set_offline(False)
    expect(anya.page.locator("#hand [data-card='7s']")).to_have_count(0)
    expect(anya.page.locator("#connection:visible, #fault:visible")).to_have_count(0)


def test_over_plain_http_only_the_latest_tab_keeps_a_stream_and_the_others_still_hear(newcomer):
    anya = newcomer("/friends/", STREAM)
    link = make_room(anya, 3)
    second = anya.page.context.new_page()
    second.goto(link)
    anya.page.wait_for_function("() => stream.closed")
    assert not second.evaluate("stream.closed")
    join(newcomer(link), "Боря")
    expect(anya.page.locator(".places")).to_contain_text("Боря")


def test_the_host_confirms_a_removal_and_the_guests_page_closes(newcomer):
    anya = newcomer("/friends/")
    borya = join(newcomer(make_room(anya, 2)), "Боря")
    anya.button("remove").click()
    expect(anya.button("cancel")).to_be_focused()
    assert axe_findings(anya.page) == []
    anya.button("remove").click()
    expect(borya.page.locator("h1")).to_have_text("Эта комната для вас закрыта")


def test_without_scripts_the_others_move_arrives_by_reloading(newcomer, deal_position):
    deal_position(f"{TWO}; attacker: 1")
    anya = newcomer("/friends/", java_script_enabled=False)
    make_room(anya, 2)
    anya.button("start").click()
    until(anya, "visitor")
    assert (anya.cards("#table"), anya.page.locator('meta[http-equiv="refresh"]').count()) == (["8s"], 0)


def test_a_game_between_webkit_and_firefox_100(live_server, transactional_db, deal_position):
    deal_position(TWO)
    state = "() => document.querySelector('#board').dataset.state"
    with engines.webkit(scripts=True) as anya, engines.firefox(scripts=True) as borya:
        anya.goto(f"{live_server.url}/friends/")
        anya.click("#room-rules > summary")
        anya.click('[name="seats"][value="2"]')
        anya.click('[data-action="create"]')
        borya.goto(anya.until("() => document.querySelector('#room-link')?.href"))
        for engine, action in ((borya, "join"), (anya, "start")):
            anya.wait_for('[data-seat="1"]:not(.vacant)' if action == "start" else "#board")
            engine.wait_for("#stage:not([hx-disable])")
            engine.click(f'[data-action="{action}"]')
        for engine, card in ((anya, "7s"), (borya, "8s"), (borya, "9h")):
            engine.wait_for(f'[data-state="visitor"] [value="card {card}"]:enabled')
            engine.click(f'[value="card {card}"]')
        for engine, result in ((anya, "lost"), (borya, "won")):
            engine.wait_for(f".felt.{result}")
            assert engine.evaluate(state) == "over"


@pytest.mark.parametrize("name", NAMED_GAMES)
def test_a_whole_game_of_each_named_game(newcomer, name, monkeypatch):
    monkeypatch.setattr("game.engine.record.may_redeal", lambda hand: False)
    monkeypatch.setattr(timing, "BEAT", 0)
    monkeypatch.setattr(timing, "ROUND", (0, 0))
    anya = newcomer(f"/friends/?variant={name}&seats=2&deck=24")
    anya.page.fill('[name="name"]', "Аня")
    anya.page.click('[data-action="create"]')
    anya.button("start").click()
    anya.play_through()
    record = record_from_json(anya.page.request.get(anya.page.url + "record/").json())
    assert record.rules == replace(NAMED_GAMES[name], deck=24)
    assert [error for error in anya.errors if "404" not in error] == []  # this server has no streams
