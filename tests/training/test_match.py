"""Matches: paired deals, their interval, and the command with real processes as bots."""

import io
import json
import shlex
import sys

import pytest
from django.core.management import CommandError, call_command

from game.engine.record_file import read_records
from game.engine.variants import Rules
from game.training.match import DealResult, Summary, play_deal
from game.training.outside_bot import BotError, command_line
from tests.management.processes import manage, refusal


def command(code):
    return shlex.join([sys.executable, "-c", f"import json, sys\nfor line in sys.stdin: {code}"])


PRINT_LAST = "print(json.loads(line)['legal'][-1], flush=True)"  # takes everything


@pytest.mark.processes
def test_a_match_against_a_command_plays_each_deal_from_both_seats(tmp_path):
    path, out = tmp_path / "games.jsonl", io.StringIO()
    options = "--deals 3 --jobs 2 --variant perevodnoy --with first_five --json --records".split()  # noqa: SIM905
    call_command("match", "amateur", command(PRINT_LAST), *options, str(path), stdout=out)
    with path.open("rb") as file:
        records = list(read_records(file))
    assert [record.deck for record in records[::2]] == [record.deck for record in records[1::2]]
    assert {record.rules for record in records} == {Rules(transfer=True, first_five=True)}
    assert [record.replay().result for record in records] == [0, 1] * 3
    assert json.loads(out.getvalue())["won"] == 6


@pytest.mark.parametrize(
    ("options", "losers"), [("--seats 3 --deck 24", [0, 1, 2]), ("--seats 4 --with teams", [0, 1])]
)
@pytest.mark.processes
def test_at_a_table_the_first_player_takes_each_seat_or_team_in_turn(tmp_path, options, losers):
    path, out = tmp_path / "games.jsonl", io.StringIO()
    options = f"{options} --deals 2 --jobs 1 --json --records".split()
    call_command("match", command(PRINT_LAST), "amateur", *options, str(path), stdout=out)
    with path.open("rb") as file:
        assert [record.replay().losers[0] for record in read_records(file)] == losers * 2
    assert json.loads(out.getvalue())["durak"] == 1


def test_an_impossible_table_is_explained():
    with pytest.raises(CommandError, match="a deck of 24 is too small"):
        call_command("match", "novice", "novice", "--seats", "5", "--deck", "24")


@pytest.mark.processes
def test_a_named_game_is_played_with_further_rules(tmp_path):
    path = tmp_path / "games.jsonl"
    options = "--deals 2 --jobs 1 --variant proezdnoy --with spades_only --with diamonds --records".split()  # noqa: SIM905
    call_command("match", "amateur", "expert", *options, str(path), stdout=io.StringIO())
    with path.open("rb") as file:
        records = list(read_records(file))
    rules = Rules(transfer=True, show_trump=True, spades_only=True, diamonds=True)
    assert [(one.rules, str(one.deck[-1])[1], one.legal) for one in records] == [(rules, "d", [])] * 4


@pytest.mark.parametrize("rule", ["show_trump", "no_first_transfer"])
def test_a_rule_about_transfers_is_refused_in_a_game_without_them(rule):
    with pytest.raises(CommandError, match=f"{rule} needs a game with transfers"):
        call_command("match", "novice", "novice", "--variant", "piki", "--with", rule)


def test_a_seed_repeats_the_games():
    first, again, other = (play_deal(("novice", "expert"), Rules(), seed, 0).records for seed in "aab")
    assert first == again != other


def test_the_interval_counts_a_deal_as_one_sample():
    summary = Summary.of([DealResult([1, 0]), DealResult([1, 1]), DealResult([0.5, 0.5]), DealResult([1, 1])])
    assert (summary.won, summary.drawn, summary.lost, summary.score) == (5, 2, 1, 0.75)
    assert summary.error95 == pytest.approx(0.2829, abs=1e-4)


def match(*arguments, **options):
    return manage("match", "--deals", "2", "--jobs", "1", *arguments, **options)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        ("grandmaster", "neither a level nor a command"),
        ("", "neither a level nor a command"),
        ("'unclosed", "neither a level nor a command"),
        (command("sys.exit()"), "stopped without an answer"),
        (command("print('resign', flush=True)"), "answered 'resign'"),
        (command("sys.stdout.buffer.write(bytes([255]) * 9999)"), "not a legal move"),
    ],
)
@pytest.mark.processes
def test_a_faulty_bot_is_named(bot, cause):
    with pytest.raises(BotError, match=cause):
        play_deal(("novice", bot), Rules(), "0", 0)


@pytest.mark.processes
def test_a_bot_may_begin_with_a_byte_order_mark_and_end_its_lines_as_windows_does():
    write = "sys.stdout.buffer.write((json.loads(line)['legal'][-1] + '\\r\\n').encode('utf-8-sig'))"
    assert play_deal(("amateur", command(f"{write}; sys.stdout.flush()")), Rules(), "0", 0).points == [1, 1]


def test_on_windows_a_command_keeps_its_backslashes(monkeypatch):
    typed = r'C:\bots\new.exe --weights "D:\my nets\best.npz"'
    monkeypatch.setattr("sys.platform", "win32")
    assert command_line(typed) == typed


@pytest.mark.processes
def test_a_silent_bot_is_given_up_though_its_child_holds_the_pipe(tmp_path):
    # The child lives as long as the match does, so waiting for the pipe to close would never end.
    child = "import sys, time, pathlib\nwhile pathlib.Path(sys.argv[1]).exists(): time.sleep(0.1)"
    (running := tmp_path / "running").touch()
    arguments = [sys.executable, "-c", child, str(running)]
    start = f"import subprocess; subprocess.run({arguments!r}, stderr=subprocess.DEVNULL)"
    try:
        assert "gave no answer in 1 s" in refusal(match("novice", command(start), "--timeout", "1"))
    finally:
        running.unlink()


@pytest.mark.processes
def test_a_bot_that_outlives_its_input_is_ended_and_the_result_is_utf_8():
    lingering = command(f"{PRINT_LAST}  # бот\nimport time; time.sleep(999)")
    result = match("amateur", lingering, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")
    assert "amateur scores 1.000 ± 0.000" in result.stdout
    assert "бот" in result.stdout


@pytest.mark.processes
def test_a_killed_worker_ends_the_match():
    killer = command("import os; os.kill(os.getppid(), 9)")
    assert "was killed" in refusal(match("novice", killer))


@pytest.mark.processes
def test_a_match_that_does_not_start_leaves_the_old_records(tmp_path):
    (path := tmp_path / "games.jsonl").write_text("kept")
    assert "neither a level nor a command" in refusal(match("novice", "mater", "--records", path))
    assert path.read_text() == "kept"


@pytest.mark.processes
def test_records_that_cannot_be_written_are_named(tmp_path):
    path = tmp_path / "missing" / "games.jsonl"
    assert f"cannot use {path}" in refusal(match("novice", "novice", "--records", path))


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--deals", "1", "from 2 to"),
        ("--jobs", "0", "from 1 to"),
        ("--timeout", "nan", "from 1 to"),
        ("--variant", "poker", "invalid choice"),
        ("--seed", "\udcff", "UTF-8"),
    ],
    ids=ascii,
)
def test_a_bad_option_is_named(option, value, cause):
    with pytest.raises(CommandError, match=f"{option}: .*{cause}"):
        call_command("match", "novice", "novice", option, value)
