"""A session that a release stored, in any state of the board, opens as it was and plays on."""

import json

import pytest
from bs4 import BeautifulSoup
from game.progress.tallies import load_score

from game.engine.link import link_of
from game.engine.record import record_from_json
from game.solo.store import load_sitting
from tests.compatibility.conftest import SESSIONS

pytestmark = pytest.mark.django_db


def hurried(board):
    """A press that brings the end nearer: the visitor takes whatever it can."""
    order = ("continue", "keep", "confirm", "take", "pass", "target", "card", "undo")
    return next(name for action in order for name in board.buttons if name.split()[0] == action)


@pytest.mark.parametrize("name", SESSIONS)
def test_the_board_is_as_it_was_and_the_open_page_still_works(returning, name):
    saved, board = SESSIONS[name], returning(name)
    assert board.shown() == saved["shown"]
    assert set(saved["buttons"]) <= set(board.buttons)
    if "form" in saved:
        assert board.post(saved["form"]).shown() == saved["then"]


@pytest.mark.parametrize("name", [name for name, saved in SESSIONS.items() if "puzzles" not in saved["path"]])
def test_the_game_goes_on(returning, name):
    board = returning(name)
    if board.state == "over":
        seal = board.shown()["data-next-seal"]
        assert board.press("again").shown()["data-seal"] == seal
        return
    tables = set()
    for _ in range(8):
        if board.state != "over":
            board = board.press(hurried(board))
            tables.add(tuple(board.shown()["table"]))
    assert len(tables) > 1 or board.state == "over"


@pytest.mark.parametrize("name", ["won", "lost", "drawn", "resigned", "a second game, with a score"])
def test_a_finished_game_is_still_in_the_statistics(returning, client, name):
    returning(name)
    [game] = SESSIONS[name]["finished"]
    link = link_of(record_from_json(json.loads(game["record"])))
    assert f'href="/review/{link}/' in client.get("/stats/").text


def test_a_table_keeps_its_statistics_its_games_and_its_running_score(returning, client):
    name = "a third game in teams, with a running score"
    board, score = returning(name), load_score(client.session, "table")
    assert (score.of().wins, score.of("4 in teams").streak, score.of("amateur").games) == (2, 2, 2)
    links = [link_of(record_from_json(json.loads(game["record"]))) for game in SESSIONS[name]["finished"]]
    listed = BeautifulSoup(client.get("/stats/").text, "html.parser").select("#recent-games li a")
    assert [entry["href"] for entry in listed] == [f"/review/{link}/" for link in reversed(links)]
    assert board.press("resign").press("resign").state == "over"
    assert load_sitting(client.session, "table").losses == (1, 2, 1, 2)


def test_the_settings_are_as_they_were(returning, client):
    returning("every setting changed")
    checked = BeautifulSoup(client.get("/settings/").text, "html.parser").select("input[checked]")
    assert {field["name"]: field.get("value", "on") for field in checked} == {
        "level": "expert",
        "sort": "rank",
        "pace": "fast",
        "theme": "dark",
    } | dict.fromkeys(
        ("after_take", "first_five", "confirm", "four_colours", "sound", "show_discard", "show_known"), "on"
    )


def test_solved_and_tried_puzzles_are_still_marked(returning, client):
    def marks():
        page = BeautifulSoup(client.get("/puzzles/").text, "html.parser")
        return [str(page.select(f'a[href="/puzzles/{number}/"]')[-1]) for number in (1, 2, 3)]

    fresh = marks()
    returning("puzzles solved and tried")
    assert [mark != blank for mark, blank in zip(marks(), fresh, strict=True)] == [True] * 3
