"""Ten times the input costs any reader at most twelve times the work, and an upload's work is bounded."""

import json
import sys
import tracemalloc
from contextlib import suppress
from dataclasses import replace
from io import BytesIO

import pytest

from game.engine.faults import Malformed
from game.engine.link import TooLarge, link_of, record_of
from game.engine.moves import parse_move
from game.engine.notation import parse_position
from game.engine.record import Record, record_to_json
from game.engine.record_file import MAX_UPLOAD_MOVES, read_records, read_upload
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from game.engine.view_json import view_from_json, view_to_json
from tests.games import circling_game, random_game

GAMES = (circling_game(seed, Rules(transfer=True, seats=4, deck=24)) for seed in range(100))
LONG = next(game for game in GAMES if len(game.moves) == 500)  # cards go round, and nothing is discarded
DATA = record_to_json(random_game(0, Rules()))


def work(read, argument):
    """The lines of Python run, and the bytes that each allocated, which show a copy made in C."""
    lines = allocated = 0

    def count(frame, event, _):
        nonlocal lines, allocated, before
        now, peak = tracemalloc.get_traced_memory()
        lines, allocated, before = lines + 1, allocated + max(0, peak - before), now
        tracemalloc.reset_peak()
        return count

    tracer, before = sys.gettrace(), 0
    tracemalloc.start()
    sys.settrace(count)
    try:
        with suppress(Malformed):
            read(argument)
    finally:
        sys.settrace(tracer)
        tracemalloc.stop()
    return lines, allocated


def read_file(text):
    return list(read_records(BytesIO(text.encode())))


def begun(moves):
    return replace(LONG, moves=LONG.moves[:moves])


@pytest.mark.parametrize(
    ("read", "make"),
    [
        pytest.param(read_file, lambda size: '{\n"a":\n' + "{:\n" * 10 * size, id="braces after keys"),
        pytest.param(read_file, lambda size: '{"a":\n' * size, id="records cut short"),
        pytest.param(read_file, lambda size: "{" + "\n" * 10 * size + "{\n" * size, id="blank lines"),
        pytest.param(read_file, lambda size: '{"a": "' + '\\"' * 100 * size, id="quotes"),
        pytest.param(read_file, lambda size: json.dumps(DATA | {"deck": ["6s"] * 10 * size}), id="a deck"),
        pytest.param(read_file, lambda size: json.dumps(record_to_json(begun(size)), indent=1), id="a game"),
        pytest.param(record_of, lambda size: link_of(begun(size)), id="a link"),
        pytest.param(
            view_from_json, lambda size: view_to_json(view_of(begun(size).replay(), 0)), id="a view"
        ),
        pytest.param(parse_move, lambda size: "attack" + " 6s" * 10 * size, id="a move"),
        pytest.param(
            parse_position, lambda size: "rules: " + "transfer," * size + ";seen: 6s" * size, id="a position"
        ),
    ],
)
def test_reading_is_linear(read, make):
    (lines, allocated), (more_lines, more_allocated) = (work(read, make(size)) for size in (50, 500))
    assert more_lines <= 12 * lines
    assert more_allocated <= 12 * allocated


def test_a_reader_that_joins_its_lines_again_and_again_would_be_noticed():
    def rejoin(lines):
        for end in range(len(lines)):
            "".join(lines[:end])

    assert work(rejoin, ["{:\n"] * 5000)[1] > 12 * work(rejoin, ["{:\n"] * 500)[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" " * 300_000, "at most 256 KB"),
        ('{\n"a":\n' + "{:\n" * 40_000, "at most 10000 lines"),
        ("\r" * 40_000, "at most 10000 lines"),
        ("[" + "[]," * 40_000, "as many brackets"),
        (json.dumps(DATA | {"moves": ["pass"] * 501}), "at most 500 moves"),
        (json.dumps(DATA | {"rules": {"seats": 6}, "moves": ["pass"] * 1501}), "at most 1500 moves"),
        (json.dumps(DATA | {"redeals": [0] * 40_000}), "at most 63 redeals"),
    ],
    ids=range(7),
)
def test_an_upload_past_a_limit_is_refused_before_any_work(text, cause):
    [fault], _more = read_upload(text.encode())
    assert isinstance(fault, TooLarge)
    assert cause in str(fault)
    assert work(read_upload, text.encode())[0] < 500


@pytest.mark.parametrize("spoiled", [False, True])
def test_an_upload_of_many_long_games_is_read_only_so_far(spoiled):
    data = record_to_json(begun(499))
    line = json.dumps(data | {"moves": data["moves"] + ["dance"] * spoiled}) + "\n"
    records, more = read_upload((line * 30).encode())
    assert (len(records), more) == (MAX_UPLOAD_MOVES // 500, True)
    assert all(isinstance(record, Record) != spoiled for record in records)


def test_a_fault_quotes_little_of_a_large_value():
    nested = [[[[[[0] * 6] * 6] * 6] * 6] * 6] * 6
    [fault], _more = read_upload(json.dumps({"version": nested}).encode())
    assert len(str(fault)) < 400
