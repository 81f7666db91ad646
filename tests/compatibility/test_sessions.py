"""A session that a release stored, in any state of the board, opens as it was and plays on."""

import json
from datetime import date
from random import Random

import pytest
from bs4 import BeautifulSoup

from game.engine.link import link_of, record_of
from game.engine.record import record_from_json, record_to_json
from game.progress.models import Tally
from game.puzzles.progress import load_progress
from game.solo.store import games_in_progress
from game.visitors.models import UnreadableValue
from tests.client import Visitor, visitor_of
from tests.compatibility.conftest import SESSIONS
from tests.release_1 import old_browser, sample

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
    board, tallies = returning(name), {tally.group: tally for tally in Tally.objects.filter(kind="table")}
    assert (tallies["all"].wins, tallies["4 in teams"].streak, tallies["amateur"].games) == (2, 2, 2)
    links = [link_of(record_from_json(json.loads(game["record"]))) for game in SESSIONS[name]["finished"]]
    listed = BeautifulSoup(client.get("/stats/").text, "html.parser").select("#recent-games li a")
    assert [entry["href"] for entry in listed] == [f"/review/{link}/" for link in reversed(links)]
    assert board.press("resign").press("resign").state == "over"
    assert Visitor("/table/", client).stored.losses == (1, 2, 1, 2)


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


def test_a_session_with_three_games_opens_whole(plain_computer):
    client = old_browser(sample("session-v1"))
    board = Visitor("/", client)
    assert (board.row.sort, board.tally().games) == ("rank", 2)
    assert games_in_progress(board.row) == {"podkidnoy", "perevodnoy"}
    assert len(board.cards("#table .pair:has(.laid)")) == 1
    assert Visitor("/prostoy/", client).state == "over"
    assert Visitor("/perevodnoy/", client).finish(Random(0)).state == "over"
    assert not UnreadableValue.objects.exists()


@pytest.mark.parametrize(("version", "rung"), [(1, 6), (2, 4)])
def test_puzzle_progress_opens_whole(version, rung):
    visitor = visitor_of(old_browser({"puzzles": sample(f"puzzle-progress-v{version}")}))
    assert load_progress(visitor) == ({1, 7, 540}, {7, 12}, rung)


def test_accuracy_finds_its_game_and_mistakes_keep_their_dates():
    accuracy = sample("accuracy-v1")
    record = json.dumps(record_to_json(record_of(accuracy.pop("for the link"))))
    values = {"accuracy": accuracy, "mistakes": sample("mistakes-v1")}
    visitor = visitor_of(old_browser(values, [{"record": record, "level": "expert", "hints": 0}]))
    assert visitor.player_set.values_list("accuracy", "mistakes").get() == (82, {"gives_a_rank": 2})
    assert visitor.mistakes.values_list("due", "solved").get() == (date(2027, 1, 2), 1)


@pytest.mark.parametrize(
    "key", ["preferences", "score:podkidnoy", "streak", "accuracy", "mistakes", "puzzles", "rooms", "unknown"]
)
@pytest.mark.parametrize(
    "value", [None, "rubbish\0", {"version": 99}, {"version": 1, "level": "god"}], ids=str
)
def test_a_value_that_cannot_be_read_is_kept_and_costs_nothing_else(key, value):
    client = old_browser(sample("session-v1") | {key: value})
    kept = UnreadableValue.objects.get()
    assert (kept.key, json.loads(kept.value)) == (key, value)
    assert Visitor("/prostoy/", client).state == "over"


def test_a_session_or_a_finished_game_that_cannot_be_read_is_kept():
    client = old_browser('{"game:podk', [{"record": "[", "level": "expert", "hints": 0}])
    kept = dict(visitor_of(client).unreadablevalue_set.values_list("key", "value"))
    assert (kept["unreadable"], json.loads(kept["finished game"])["record"]) == ('{"game:podk', "[")
