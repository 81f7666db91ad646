import io
import json
import shlex
import sys

import pytest
from django.core.management import CommandError, call_command

from game.engine.record_file import read_records
from game.engine.variants import Rules
from game.training.match import BotError, Pair, Summary, play_pair


def command(code):
    return shlex.join([sys.executable, "-c", f"import json, sys\nfor line in sys.stdin: {code}"])


LAST_LEGAL = command("print(json.loads(line)['legal'][-1], flush=True)")  # takes everything


def test_a_match_against_a_command_plays_each_deal_from_both_seats(tmp_path):
    path, out = tmp_path / "games.jsonl", io.StringIO()
    options = "--deals 3 --jobs 2 --variant perevodnoy --with first_five --json --records".split()  # noqa: SIM905
    call_command("match", "amateur", LAST_LEGAL, *options, str(path), stdout=out)
    with path.open("rb") as file:
        records = list(read_records(file))
    assert [record.deck for record in records[::2]] == [record.deck for record in records[1::2]]
    assert {record.rules for record in records} == {Rules(transfer=True, first_five=True)}
    assert [record.replay().result for record in records] == [0, 1] * 3
    assert json.loads(out.getvalue())["won"] == 6


def test_a_seed_repeats_the_games():
    first, again, other = (play_pair(("novice", "expert"), Rules(), seed, 0).records for seed in "aab")
    assert first == again != other


def test_the_interval_counts_a_deal_as_one_sample():
    summary = Summary.of([Pair([1, 0]), Pair([1, 1]), Pair([0.5, 0.5]), Pair([1, 1])])
    assert (summary.won, summary.drawn, summary.lost, summary.score) == (5, 2, 1, 0.75)
    assert summary.error95 == pytest.approx(0.2829, abs=1e-4)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("grandmaster", "neither a level nor a command"),
        ("", "neither a level nor a command"),
        (command("sys.exit()"), "stopped without an answer"),
        (command("print('resign', flush=True)"), "answered 'resign'"),
    ],
)
def test_a_faulty_bot_is_named(bot, cause):
    with pytest.raises(BotError, match=cause):
        play_pair(("novice", bot), Rules(), "0", 0)


def test_a_silent_bot_is_given_up(monkeypatch):
    monkeypatch.setattr("game.training.match.PATIENCE", 0.2)
    with pytest.raises(BotError, match="gave no answer"):
        play_pair(("novice", command("pass")), Rules(), "0", 0)


def test_one_deal_is_too_few_for_an_interval():
    with pytest.raises(CommandError, match="from 2 to"):
        call_command("match", "novice", "novice", "--deals", "1")
