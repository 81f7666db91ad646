"""The `replay` command."""

import io
import json
import subprocess
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from game.engine.record import Record, record_to_json
from game.engine.variants import Rules
from tests.benchmarks.cross_check import OURS, comparable
from tests.games import SAVED, random_game, saved_lines
from tests.management.processes import manage
from tests.review.helpers import game_with_a_show, text_of

RECORD = (SAVED / "record-v1.json").read_text(encoding="utf-8")


@pytest.fixture
def replay(monkeypatch):
    """Run the command on a text, and return its output and its exit status."""

    def run(text, *options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8"))
        try:
            call_command("replay", *options, "-", stdout=(output := io.StringIO()))
        except SystemExit as stop:
            return output.getvalue(), stop.code
        return output.getvalue(), 0

    return run


def test_it_goes_on_past_a_bad_record_and_then_exits_1(replay):
    good = record_to_json(random_game(0, Rules()))
    output, status = replay(f"{json.dumps(good | {'moves': ['take']})}\n{json.dumps(good)}\n", "--json")
    bad, told = map(json.loads, output.splitlines())
    assert bad == {"error": "'take' is not legal here: it is the other player's turn", "move": 0}
    assert (len(told["views"]), status) == (2, 1)


def test_it_tells_the_game_in_words(replay):
    output, status = replay(RECORD)
    assert status == 0
    assert all(words in output for words in ("Кон 2", "ходит с", "бьёт", "остался в дураках"))
    assert "is the durak" in replay(RECORD, "--language", "en")[0]


def test_it_tells_a_show_and_keeps_the_trump_in_the_hand(replay):
    game = game_with_a_show()
    seat, (_, (trump,)) = game.replay().history[-1]
    views = json.loads(replay(text_of(game), "--json")[0])["views"]
    assert str(trump) in set(views[seat]["hand"]).intersection(views[1 - seat]["known"])
    assert f"Player {seat} shows" in replay(text_of(game), "--language", "en")[0]


def test_it_refuses_a_turned_up_card_that_the_rules_forbid(replay):
    game = record_to_json(Record.dealt(Rules(diamonds=True), "secret"))
    game["deck"].sort(key=lambda card: card == "6s")
    output, status = replay(json.dumps(game), "--json")
    error = {"error": "diamonds are always trumps here, so 6s cannot be turned up", "move": None}
    assert (json.loads(output), status) == (error, 1)


def test_a_missing_file_gets_a_sentence():
    with pytest.raises(CommandError, match=r"^cannot use nowhere\.json: No such file or directory$"):
        call_command("replay", "nowhere.json")


def test_it_names_the_losing_team_in_words(replay):
    game = replace(Record.dealt(Rules(seats=4, teams=True), "secret"), resigned=3)
    output, _ = replay(json.dumps(record_to_json(game)), "--language", "en")
    assert "Player 3 resigns.\nThe losing team: Player 1, Player 3." in output


@pytest.mark.processes
def test_its_pipes_are_utf_8_whatever_the_systems_code_page():
    done = manage("replay", "-", stdin=f"{RECORD}\n" + '{"version": "я"}', PYTHONIOENCODING="cp1252")
    assert ("Кон 2" in done.stdout, "'я'" in done.stderr, done.returncode) == (True, True, 1)


@pytest.mark.processes
def test_it_answers_a_line_before_the_next_one_comes():
    with subprocess.Popen(OURS, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(record_to_json(random_game(0, Rules()))).encode() + b"\n")
        process.stdin.flush()
        assert len(json.loads(process.stdout.readline())["views"]) == 2


def test_it_gives_the_answers_that_an_independent_program_gave(replay):
    """The sample was written by `tests.benchmarks.cross_check --save`."""
    pinned = saved_lines("replay-answers.jsonl.gz")
    tables = {row["record"]["rules"].get("seats", 2) for row in pinned if not row["answer"]["error"]}
    assert tables == {2, 3, 4, 5, 6}
    output, _ = replay("\n".join(json.dumps(row["record"]) for row in pinned), "--json")
    assert comparable(output) == [row["answer"] for row in pinned]
