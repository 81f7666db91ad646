import pytest

from game.engine.faults import Malformed
from game.engine.seat_view import view_of
from game.engine.view_json import view_from_json, view_to_json
from tests.games import after

VIEW = view_to_json(view_of(after("hand 0: 7s 9d; hand 1: 8s Ah", "attack 7s"), 1))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hand": ["8s", "Zz"]}, "'Zz' is not a card"),
        ({"hand": ["8s", "7s"]}, "7s is in two places"),
        ({"opponent": 5}, "add up to 40"),
        ({"known": []}, "whole hand"),
        ({"seat": 2}, "'seat' must be seat 0 or 1"),
        ({"stock": "many"}, "'stock' must be a whole number"),
        ({"table": ["7s"]}, "list of pairs"),
        ({"legal": ["take"]}, "'legal' is not the list"),
        ({"taking": True}, "'after_take'"),
        ({"history": [[0, 7]]}, "must be text"),
        ({"lead": "age"}, "'lead' must be one of"),
    ],
)
def test_a_bad_view_is_refused_with_its_cause(change, cause):
    with pytest.raises(Malformed, match=cause):
        view_from_json(VIEW | change)


def test_a_later_versions_keys_are_ignored():
    assert view_from_json(VIEW | {"mood": "calm"}) == view_from_json(VIEW)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"counts": [1, 2]}, "an entry for each seat"),
        ({"counts": [1, "two", 1]}, "whole number"),
        ({"shown": [[], ["Td"], []]}, "do not fit 'hand'"),
        ({"shown": [["9d"], [], ["9d"]]}, "9d is in two places"),
        ({"shown": [["9d", "Td"], [], []]}, "less than|more cards in 'shown'"),
        ({"shown": [["2d"], [], []]}, "not in a deck of 36"),
        ({"out": [2]}, "lists of seats"),
        ({"out": [[2]]}, "could still play"),
        ({"place": 2}, "do not fit the seats"),
        ({"defender": 3}, "a seat from 0 to 2"),
        ({"history": [[0, "pass"]] * 2001}, "at most 2000 entries"),
    ],
)
def test_a_bad_view_of_a_larger_table_is_refused_with_its_cause(change, cause):
    view = view_to_json(view_of(after("hand 0: 7s 9d; hand 1: 8s Ah; hand 2: Td", "attack 7s"), 1))
    with pytest.raises(Malformed, match=cause):
        view_from_json(view | change)
