import json
from io import BytesIO

import pytest

from game.engine.record import Record, record_to_json
from game.engine.record_file import RECORD_LIMIT, read_records
from game.engine.variants import Rules
from tests.games import random_game

GAME = random_game(0, Rules())
DATA = record_to_json(GAME)
LINE = json.dumps(DATA)
SHOUTED = DATA | {
    "deck": [f" {card.upper().replace('T', '10')} " for card in DATA["deck"]],
    "moves": [f" {move.upper().replace(' ', '  ')}" for move in DATA["moves"]],
}


def read(text):
    return list(read_records(BytesIO(text if isinstance(text, bytes) else text.encode())))


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        json.dumps(DATA, indent=2),
        json.dumps(DATA, indent=0),
        json.dumps(DATA, indent="\t").replace("\n", "\r\n"),
        json.dumps(DATA, indent=0).replace('": {', '":\n{').replace("\n", "\n\n"),
        f"\ufeff{LINE}\r\n",
        f"\n\n  {LINE}  \n \n",
        json.dumps(SHOUTED),
        json.dumps(DATA | {"note": 'a "quoted" { bracket ['}, indent=1),
    ],
    ids=range(9),
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(text):
    assert read(text) == [GAME]
    assert read(f"{text}\n{text.lstrip(chr(0xFEFF))}") == [GAME, GAME]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (LINE[:-30], "not JSON"),
        (LINE[: LINE.index('"moves":') + 8], "not JSON"),
        ("hello", "not JSON"),
        ("[1]", "must be a JSON object"),
        ("[" * 100_000, "nests too deeply"),
        ("9" * 10_000, "far too long"),
        ('{"moves": []}', "'deck' is missing"),
        (json.dumps(DATA | {"version": 2}), "unknown version 2"),
        (json.dumps(DATA | {"version": "1"}), "'version' must be a whole number"),
        (json.dumps(DATA | {"rules": {"jokers": True}}), "unknown rule 'jokers'"),
        (json.dumps(DATA | {"rules": {"transfer": "yes"}}), "'transfer' must be true or false"),
        (json.dumps(DATA | {"deck": DATA["deck"][1:]}), "36 cards, not 35"),
        (json.dumps(DATA | {"deck": ["6s"] * 36}), "6s twice"),
        (json.dumps(DATA | {"first": True}), "'first' must be seat 0 or 1"),
        (json.dumps(DATA | {"rules": {"deck": 52}}), "52, not 36"),
        (json.dumps(DATA | {"deck": ["2s", *DATA["deck"][1:]]}), "2s is not in a deck of 36"),
        (json.dumps(DATA | {"rules": {"seats": 3}, "dealer": 3}), "'dealer' must be a seat from 0 to 2"),
        (json.dumps(DATA | {"redeals": [0] * 2001}), "at most 2000 entries"),
        (f"{LINE},", "not JSON"),
        (json.dumps(DATA, indent=1).replace('"first"', "first"), "breaks off at line 47"),
        (json.dumps(DATA | {"resigned": 0}), "already over"),
        (json.dumps(DATA | {"moves": ["pass"] * 2001}), "at most 2000 moves"),
        (json.dumps(DATA | {"cut": "\ud800"}), "'cut' must be text"),
        (json.dumps(DATA | {"note": "x" * 3 * RECORD_LIMIT}), "at most 256 KB"),
        (json.dumps(DATA | {"note": ["x"] * RECORD_LIMIT}, indent=1), "at most 256 KB"),
    ],
    ids=range(25),
)
def test_a_broken_record_gets_its_cause_and_the_next_is_still_read(text, cause):
    fault, following = read(f"{text}\n{LINE}\n")
    assert cause in str(fault)
    assert following == GAME


@pytest.mark.parametrize(("text", "cause"), [(b"", "no record"), (LINE.encode("utf-16"), "not UTF-8")])
def test_a_file_that_holds_no_text_gets_one_fault(text, cause):
    [fault] = read(text)
    assert cause in str(fault)


@pytest.mark.parametrize(
    ("moves", "index"),
    [([*DATA["moves"][:3], "dance"], 3), ([*DATA["moves"][:2], None], 2), (["take", "dance"], 0)],
)
def test_the_first_bad_move_is_named(moves, index):
    [fault] = read(json.dumps(DATA | {"moves": moves}))
    assert fault.index == index


def test_text_after_an_indented_record_does_not_cost_the_record():
    game, fault = read(f"{json.dumps(DATA, indent=1)}\nhello\n")
    assert (game, "not JSON" in str(fault)) == (GAME, True)


def test_only_the_deck_and_moves_are_required():
    assert read(json.dumps({"deck": DATA["deck"], "moves": []})) == [Record(GAME.deck)]


def test_an_endless_record_is_refused_without_reading_on():
    file = BytesIO(b'{"deck": "' + b"x" * 50 * RECORD_LIMIT)
    records = read_records(file)
    assert "at most" in str(next(records))
    assert file.tell() < 2 * RECORD_LIMIT
