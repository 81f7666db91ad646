"""The `bot` command: seeded answers, and bad views or pipes."""

import io
import json
import os

import pytest
from django.core.management import CommandError, call_command

from game.ai import Level
from game.engine.variants import Rules
from game.engine.view_json import view_to_json
from tests.ai.positions import choices, to_move
from tests.management.processes import manage, refusal
from tests.review.helpers import game_with_a_show

VIEWS = [view_to_json(to_move(position)) for position in choices(Rules(), [0])[::4]]


@pytest.fixture
def bot(monkeypatch):
    def ask(text, *arguments):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8"))
        call_command("bot", *arguments, stdout=(answers := io.StringIO()))
        return answers.getvalue().splitlines()

    return ask


@pytest.mark.parametrize("level", Level)
def test_a_seeded_bot_answers_a_view_alike_whatever_came_before(bot, level):
    answers = bot("\n".join(map(json.dumps, VIEWS)), "--level", level, "--seed", "7")
    assert all(answer in view["legal"] for answer, view in zip(answers, VIEWS, strict=True))
    respelled = [json.dumps({**view, "hand": view["hand"][::-1]}, sort_keys=True) for view in VIEWS[::-1]]
    assert bot("\ufeff" + "\r\n\r\n".join(respelled), "--level", level, "--seed", "7") == answers[::-1]


@pytest.mark.parametrize("level", Level)
def test_it_answers_before_and_after_a_show(bot, level):
    game = game_with_a_show(Rules(transfer=True, show_trump=True, spades_only=True, diamonds=True))
    views = [view_to_json(to_move(position)) for position in game.positions[-2:]]
    answers = bot("\n".join(map(json.dumps, views)), "--level", level)
    assert all(answer in view["legal"] for answer, view in zip(answers, views, strict=True))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack 6s", "not JSON"),
        ("[" * 100_000, "nests too deeply"),
        ("[" * 300_000, "at most 256 KB"),
        (json.dumps({**VIEWS[0], "trump": "1x"}), "not a card"),
        (json.dumps({**VIEWS[0], "opponent": 7}), "add up to 37"),
        (json.dumps({**VIEWS[0], "legal": ["take"]}), "not the list of moves"),
        (json.dumps({**VIEWS[0], "legal": []}), "not this seat's turn"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_view_gets_an_error_that_names_the_cause(bot, line, cause):
    with pytest.raises(CommandError, match=f"line 2: .*{cause}"):
        bot(f"{json.dumps(VIEWS[0])}\n{line}\n", "--level", "novice")


@pytest.mark.processes
def test_a_bad_view_ends_the_process_in_one_line_of_utf_8():
    view = json.dumps({**VIEWS[0], "trump": "туз"}, ensure_ascii=False)
    assert "туз" in refusal(manage("bot", stdin=view, PYTHONIOENCODING="ascii"))


@pytest.mark.processes
def test_a_reader_that_has_gone_ends_the_process_in_one_line():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert "Broken pipe" in refusal(manage("bot", stdin=json.dumps(VIEWS[0]), stdout=pipe))
