import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from game.engine.record import Record, record_to_json
from game.engine.variants import Rules
from tests.benchmarks.cross_check import OURS, answers
from tests.games import random_game, saved_lines

ROOT = Path(__file__).parents[2]
SAVED = ROOT / "tests" / "saved" / "record-v1.json"


def run(*arguments, text=""):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)


def replay(*arguments, text=""):
    return run(ROOT / "manage.py", "replay", *arguments, text=text)


def test_it_goes_on_past_a_bad_record_and_then_exits_1():
    good = record_to_json(random_game(0, Rules()))
    done = replay("--json", "-", text=f"{json.dumps(good | {'moves': ['take']})}\n{json.dumps(good)}\n")
    bad, told = map(json.loads, done.stdout.splitlines())
    assert bad == {"error": "'take' is not legal here: it is the other player's turn", "move": 0}
    assert (len(told["views"]), done.returncode) == (2, 1)


def test_it_tells_the_game_in_words():
    done = replay(SAVED)
    assert done.returncode == 0
    assert all(words in done.stdout for words in ("Кон 2", "заходит", "бьёт", "остался в дураках"))
    assert "is the durak" in replay("--language", "en", SAVED).stdout


def test_a_missing_file_gets_a_sentence():
    assert (
        replay("nowhere.json").stderr == "CommandError: cannot read nowhere.json: No such file or directory\n"
    )


def test_it_names_the_losing_team_in_words():
    game = replace(Record.dealt(Rules(seats=4, teams=True), "secret"), resigned=3)
    done = replay("--language", "en", "-", text=json.dumps(record_to_json(game)))
    assert "Player 3 resigns.\nThe losing team: Player 1, Player 3." in done.stdout


def test_its_pipes_are_utf_8_whatever_the_systems_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    done = replay("-", text=f"{SAVED.read_text(encoding='utf-8')}\n" + '{"version": "я"}')
    assert ("Кон 2" in done.stdout, "'я'" in done.stderr) == (True, True)


def test_it_answers_a_line_before_the_next_one_comes():
    with subprocess.Popen(OURS, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(record_to_json(random_game(0, Rules()))).encode() + b"\n")
        process.stdin.flush()
        assert len(json.loads(process.stdout.readline())["views"]) == 2


def test_it_gives_the_answers_that_an_independent_program_gave():
    """The sample was written by `tests.benchmarks.cross_check --save`."""
    pinned = saved_lines("replay-answers.jsonl.gz")
    assert {row["record"]["rules"].get("seats", 2) for row in pinned if not row["answer"]["error"]} == {
        2,
        3,
        4,
        5,
        6,
    }
    assert answers(OURS, [row["record"] for row in pinned]) == [row["answer"] for row in pinned]
