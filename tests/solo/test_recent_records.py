"""Remembering a game between moves must change nothing but the work done."""

from dataclasses import replace
from random import Random

import pytest

from game.engine.faults import Malformed
from game.engine.position import Position
from game.engine.record import record_from_json, record_to_json
from game.engine.variants import Rules
from game.solo import recent_records
from game.solo.recent_records import recall, remember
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


def test_only_so_many_are_remembered(monkeypatch):
    monkeypatch.setattr(recent_records, "MOST_GAMES", 3)
    for name in "abcde":
        remember(name, GAME)
    assert [recall(name, record_to_json(GAME)) is GAME for name in "ae"] == [False, True]


def test_a_press_does_not_replay_the_game(visitor, monkeypatch):
    playing, played, play = visitor(), [], Position.play
    monkeypatch.setattr(Position, "play", lambda position, move: played.append(move) or play(position, move))
    moves = playing.finish(Random(0)).stored.record.moves
    assert len(moves) <= len(played) <= 3 * len(moves)
