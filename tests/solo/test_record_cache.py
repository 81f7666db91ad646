"""Remembering a game between moves must change nothing but the work done."""

from dataclasses import replace
from random import Random

import pytest

from game.engine import record_cache
from game.engine.faults import Malformed
from game.engine.position import Position
from game.engine.record import record_from_json, record_to_json
from game.engine.record_cache import recall, remember
from game.engine.variants import Rules
from tests.games import random_game

GAME = random_game(0, Rules())


@pytest.mark.parametrize("change", [{}, {"moves": GAME.moves[:4]}, {"moves": GAME.moves[:4], "resigned": 0}])
def test_the_stored_record_wins_over_the_remembered_one(change):
    remember("one name", GAME)
    data = record_to_json(replace(GAME, **change))
    assert recall("one name", data) == record_from_json(data)


def test_a_spoiled_record_is_refused_though_a_sound_one_is_remembered():
    remember("spoiled", GAME)
    with pytest.raises(Malformed):
        recall("spoiled", record_to_json(GAME) | {"moves": ["take"]})


def test_only_the_moves_made_elsewhere_are_replayed(monkeypatch):
    begun, played, play = (
        record_from_json(record_to_json(replace(GAME, moves=GAME.moves[:4]))),
        [],
        Position.play,
    )
    remember("begun", begun)
    monkeypatch.setattr(Position, "play", lambda position, move: played.append(move) or play(position, move))
    assert recall("begun", record_to_json(GAME)) == GAME
    assert tuple(played) == GAME.moves[4:]


@pytest.mark.parametrize("move", ["attack 6s 7h", "nonsense", 7])
def test_a_bad_move_after_the_remembered_ones_is_refused(move):
    begun = remember("begun", replace(GAME, moves=()))
    with pytest.raises(Malformed):
        recall("begun", record_to_json(begun) | {"moves": [move]})


def test_only_so_many_are_remembered(monkeypatch):
    monkeypatch.setattr(record_cache, "MOST_GAMES", 3)
    for name in "abcde":
        remember(name, GAME)
    assert [recall(name, record_to_json(GAME)) is GAME for name in "ea"] == [True, False]


def test_a_press_does_not_replay_the_game(visitor, monkeypatch):
    playing, played, play = visitor(), [], Position.play
    monkeypatch.setattr(Position, "play", lambda position, move: played.append(move) or play(position, move))
    moves = playing.finish(Random(0)).stored.record.moves
    assert len(moves) <= len(played) <= 3 * len(moves)
