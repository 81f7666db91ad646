"""Puzzles in a real browser."""

from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from game.engine.moves import parse_move
from game.puzzles.collection import Grade, Puzzle, puzzles
from tests.browser.table import axe_findings

pytestmark = pytest.mark.usefixtures("computer")


@pytest.fixture(autouse=True)
def _first_puzzle(monkeypatch):
    """The ace must go first: anything else is covered by the computer's last card."""
    puzzle = Puzzle(1, Grade.EASY, True, "hand 0: 7d Ac; hand 1: Kc", (), parse_move("attack Ac"))
    monkeypatch.setitem(puzzles(), 1, puzzle)


def standing(page, expected):
    expect(page.locator("#board")).to_have_attribute("data-puzzle", expected)


def test_a_puzzle_is_failed_and_then_solved_by_keyboard(table):
    page = table.open("/puzzles/1/", hurry=True).page
    assert table.cards("#opponent") == ["Kc"]
    table.card("7d").click()
    standing(page, "failed")
    expect(page.locator("#refutation")).to_contain_text("Фёдор отбивается")
    expect(page.locator("#status")).to_contain_text("в дураках")

    with page.expect_navigation():
        page.keyboard.press("n")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#opponent [data-card]")).to_have_count(2)
    expect(table.card("7d")).to_be_focused()
    page.keyboard.press("Enter")
    standing(page, "solved")
    expect(page.locator("#announcer")).to_contain_text("Задача решена")

    page.goto(f"{table.address}/puzzles/")
    expect(page.locator("#progress")).to_contain_text("Решено: 1 из")
    assert table.errors == []


def test_a_reload_or_another_language_keeps_the_attempt_and_its_hint(table):
    page = table.open("/puzzles/1/", hurry=True).page
    table.button("hint").click()
    expect(page.locator("#remarks")).to_contain_text("Верный ход")
    english = page.get_attribute("a[hreflang]", "href")
    page.reload()
    expect(page.locator("#remarks")).to_contain_text("Верный ход")
    page.goto(urljoin(page.url, english))
    expect(page.locator("#remarks")).to_contain_text("The right move")
    table.card("Ac").click()
    expect(page.locator("#opponent [data-card]")).to_have_count(2)
    table.settle().page.reload()
    assert table.cards("#hand") == ["7d"]
    page.click('[data-action="restart"]')
    expect(page.locator("#hand [data-card]")).to_have_count(2)


def test_the_longest_hand_of_any_puzzle_is_in_sight_on_a_small_phone(table):
    longest = max(puzzles().values(), key=lambda puzzle: len(puzzle.position.hands[1]))
    table.page.set_viewport_size({"width": 320, "height": 568})
    table.open(f"/puzzles/{longest.number}/")
    boxes = [picture.bounding_box() for picture in table.page.locator("#opponent .card svg").all()]
    assert 0 <= boxes[0]["x"] < boxes[-1]["x"] + boxes[-1]["width"] <= 320
    assert boxes[1]["x"] - boxes[0]["x"] > 0.35 * boxes[0]["width"]


@pytest.mark.parametrize(("scheme", "width", "prefix"), [("light", 320, ""), ("dark", 1280, "/en")])
def test_the_pages_pass_axe_and_fit_the_screen(table, scheme, width, prefix):
    page = table.page
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    table.open(f"{prefix}/puzzles/1/", hurry=True).card("7d").click()
    expect(page.locator("#board")).to_have_attribute("data-state", "over")
    assert axe_findings(page) == []
    page.goto(f"{table.address}{prefix}/puzzles/")
    page.locator("summary").last.click()
    assert axe_findings(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == width
