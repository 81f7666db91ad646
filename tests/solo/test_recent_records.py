"""What makes a move cheap must change nothing: remembered replays, and stencils."""

import gc
import tracemalloc
from dataclasses import replace

import pytest
from django.utils import translation
from django.utils.safestring import SafeString

from game.board import stencil
from game.engine.faults import Malformed
from game.engine.link import link_of
from game.engine.position import Position
from game.engine.record import record_from_json, record_to_json
from game.engine.variants import ALL_RULES, Rules
from game.solo.recent_records import recall
from tests.games import random_game


def after(record, moves, **changes):
    return record_to_json(replace(record, moves=record.moves[:moves], **changes))


@pytest.mark.parametrize("rules", ALL_RULES[::3])
def test_a_recalled_record_is_the_stored_one_whatever_was_recalled_before(rules):
    game, other = random_game(0, rules), random_game(1, rules)
    steps = [after(game, moves) for moves in (0, 1, 4, 4, 2, 9)]
    steps += [after(game, 9, resigned=0), after(game, 12, resigned=0), after(other, 12), record_to_json(game)]
    for data in steps:
        recalled, read = recall("one name", data), record_from_json(data)
        assert recalled == read
        assert (recalled.latest, recalled.choices) == (read.positions[-2:], read.choices)


@pytest.mark.parametrize("move", ["attack 6s 7s", "nonsense", 5, []])
def test_a_bad_move_after_the_remembered_ones_is_still_refused(move):
    data = after(random_game(0, Rules()), 4)
    recall("spoiled", data)
    with pytest.raises(Malformed):
        recall("spoiled", data | {"moves": [*data["moves"], move]})


def test_each_move_of_a_game_is_replayed_once(monkeypatch):
    game, played, play = random_game(0, Rules()), [], Position.play
    monkeypatch.setattr(Position, "play", lambda position, move: played.append(move) or play(position, move))
    for moves in range(len(game.moves) + 1):
        record = recall("counted", after(game, moves))
    assert len(record.choices) == len(game.moves)
    assert tuple(played) == game.moves


def test_a_remembered_game_stays_small_even_once_its_link_is_made():
    games = [record_to_json(random_game(seed, Rules())) for seed in range(10)]
    tracemalloc.start()
    for number, data in enumerate(games):
        link_of(recall(f"small {number}", data))
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert size / len(games) < 60_000


def test_a_stencil_gives_what_its_template_would():
    shape = {"slot": "prostoy", "variant": "prostoy", "may_resign": True, "any_draws": False}
    for language in ("ru", "en"):
        for level in ("<b>\"'&\0level\0 %s {0}", SafeString("<b>bold</b>"), ""):
            for score in ({}, {"wins": "0", "draws": "0", "losses": "12"}):
                with translation.override(language):
                    filled = stencil.fill("solo/bar.html", language, shape, level=level, **score)
                    assert filled == stencil.render("solo/bar.html", **shape, level=level, **score)
