import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from game.engine.cards import DECK
from game.engine.record import record_to_json
from game.engine.variants import ALL_RULES, Rules
from tests.games import random_game

ROOT = Path(__file__).parents[2]
REFEREE = ROOT.parent / "shared" / "referee" / "replay.py"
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


def whole_cut_and_spoiled(record, rng):
    whole = record_to_json(record)
    moves, at = whole["moves"], rng.randrange(len(record.moves))
    stray = rng.choice([rng.choice(moves), f"attack {rng.choice(DECK)}", "take", "pass", "beat 6s", "fold"])
    yield whole
    yield whole | {"moves": moves[:at], "resigned": rng.choice([None, None, 0, 1])}
    yield whole | {"moves": [*moves[:at], stray, *moves[at + 1 :]]}
    yield whole | rng.choice(
        [
            {"rules": whole["rules"] | {rng.choice(list(whole["rules"])): rng.random() < 0.5}},
            {"deck": rng.sample(whole["deck"], rng.choice([35, 36]))},
            {"first": rng.choice([0, 1, 2])},
            {"moves": [*moves, "pass"]},
            {"resigned": 0},
        ]
    )


@pytest.mark.skipif(not REFEREE.exists(), reason="the independent referee is not beside this checkout")
def test_it_agrees_with_an_independent_referee():
    rng = Random(0)
    games = [random_game(seed, rules) for seed in range(40) for rules in ALL_RULES]
    text = "".join(f"{json.dumps(data)}\n" for game in games for data in whole_cut_and_spoiled(game, rng))

    def answers(done):
        return [{**line, "error": "error" in line} for line in map(json.loads, done.stdout.splitlines())]

    ours, theirs = answers(replay("--json", "-", text=text)), answers(run(REFEREE, text=text))
    assert len(ours) == 2560
    for mine, other in zip(ours, theirs, strict=True):
        assert mine == other
