"""No press that was meant is dropped, and none that was not is played."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.usefixtures("plain_computer")
THREE_SIXES = "hand 0: 6s 6h 6d Ah; hand 1: 8s 8h Qd Kd"
LED_NINE = "hand 0: 9c Js Ah; hand 1: Kh Kd Qd; table: 9s; attacker: 1"


def hit(table, *names):
    """Presses cards and buttons by key, so that no two of them can pass for a double tap."""
    for name in names:
        (table.card(name) if len(name) == 2 else table.button(name)).press("Enter")


def hit_in_turn(table, *names):
    for name in names:
        table.answered(lambda name=name: hit(table, name))


@pytest.mark.parametrize(
    ("position", "answered", "meanwhile", "sent"),
    [
        (THREE_SIXES, ["6s"], ["6h", "confirm", "6d"], ["confirm"]),
        (THREE_SIXES, ["6s", "6h"], ["undo", "confirm", "Ah"], ["confirm"]),
        (THREE_SIXES, [], ["hint", "6s", "6h", "confirm"], ["hint", "confirm"]),
        (THREE_SIXES, [], ["Ah", "6s"], ["card Ah"]),
        (LED_NINE, [], ["Js", "take"], ["card Js"]),
        (LED_NINE, [], ["take", "take", "Js"], ["take"]),
        ("hand 0: Js Jh Ad; hand 1: Kh; table: 9s 9h; attacker: 1", [], ["Js", "Jh"], ["card Js"]),
    ],
)
def test_presses_made_while_an_answer_is_awaited(
    table, deal_position, computer, no_replies, position, answered, meanwhile, sent
):
    deal_position(position)
    hit_in_turn(table.open(hurry=True), *answered)
    presses = table.presses()
    with (
        table.page.expect_request(lambda request: "do=continue" in (request.post_data or "")),
        table.answer_held(),
    ):
        hit(table, *meanwhile)
    table.settle()
    assert [press for press in presses if press != "continue"] == sent


def test_an_impatient_second_press_does_not_answer_the_question_about_resigning(table, deal_position):
    deal_position(THREE_SIXES)
    presses = table.open().presses()
    with table.answer_held():
        hit(table, "resign", "resign")
    table.tap(table.button("undo"))
    assert presses == ["resign", "undo"]


@pytest.mark.parametrize("position", ["hand 0: 6s 6h Ah; hand 1: 8s 8h Qd", THREE_SIXES])
def test_with_the_confirming_tap_both_sixes_are_led(table, deal_position, position):
    deal_position(position)
    hit_in_turn(table.open().choose(confirm=True), "6s", "6h", "confirm")
    expect(table.page.locator('#table span[data-card^="6"]:not(.sent)')).to_have_count(2)


@pytest.mark.parametrize("rules", ["", "rules: transfer; "])
def test_with_the_confirming_tap_the_card_raised_last_covers(table, deal_position, rules):
    deal_position(rules + LED_NINE)
    hit_in_turn(table.open("/perevodnoy/" if rules else "/").choose(confirm=True), "9c", "Js")
    expect(table.page.locator("#hand :is(.raised, .armed)")).to_have_attribute("data-card", "Js")
    table.tap(table.page.get_by_role("button", name="Отбить", exact=True))
    assert table.pairs() == [["9s", "Js"]]


@pytest.mark.parametrize(
    ("card", "label", "key", "pairs"),
    [("9h", "Перевести", "f", [["9s"], ["9h"]]), ("Js", "Отбить", "c", [["9s", "Js"]])],
)
def test_the_keys_follow_the_label_of_the_middle_button(
    table, deal_position, no_replies, card, label, key, pairs
):
    deal_position("rules: transfer; hand 0: 9h Js Ah; hand 1: Kh Kd Qd; table: 9s; attacker: 1")
    hit_in_turn(table.open("/perevodnoy/").choose(confirm=True), card)
    expect(table.page.locator(".buttons .primary")).to_have_text(label)
    table.refuse("do=continue", times=1, status=500, retry_after="")  # the table stays as the visitor left it
    table.answered(lambda: table.page.keyboard.press(key))
    assert (table.state, table.pairs()) == ("computer", pairs)


def test_the_take_that_ends_a_lost_game_needs_no_press(table, deal_position):
    deal_position("hand 0: 6h 7h; hand 1: As; attacker: 1")
    assert table.open(hurry=True).state == "over"


def test_a_level_chosen_in_practice_changes_only_the_practice(table):
    level = table.page.locator("#board .level")
    table.open("/prostoy/", hurry=True).play(presses=1).resign()
    table.page.click('[data-action="review"]')
    table.page.click("#replay-here")
    table.page.wait_for_url("**/practice/")
    table.settle().choose(level="novice")
    assert table.page.url.endswith("/practice/")
    expect(level).to_contain_text("Новичок")
    table.open("/")
    expect(level).to_contain_text("Любитель")


def test_a_click_on_skip_outlasts_a_computers_move(table, deal_position):
    deal_position("hand 0: 7s; hand 1: 8s 8d Ah Kh Qh; hand 2: 9d Td Jh 6h 7h")
    page = table.lay(3).tap(table.card("7s")).page
    skip = table.button("skip")
    skip.wait_for()
    presses = table.presses()
    skip.hover()
    page.mouse.down()
    page.wait_for_timeout(2000)  # a slow click, longer than the pause between two moves
    page.mouse.up()
    assert table.settle().state == "over"
    assert "skip" in presses


def test_an_unplayable_card_says_why_by_tap_and_by_keys_with_no_request(table, deal_position):
    deal_position("hand 0: 8s Js Ah; hand 1: Kh Kd Qd; table: Ts; attacker: 1")
    page, presses = table.open().page, table.presses()
    table.card("Ah").click()
    expect(page.locator("#why")).to_have_text("Не та масть: нужны пики или козырь.")
    page.locator("#stage").press("ArrowRight")
    expect(table.card("Js")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(page.locator("#why")).to_have_text("Восьмёрка младше десятки.")
    expect(page.locator("#announcer")).to_contain_text("Восьмёрка младше десятки.")
    hit_in_turn(table, "Js")
    assert presses[0] == "card Js"
    expect(page.locator("#why")).to_be_hidden()
