"""A short, seeded share of what fuzz.py does for minutes."""

from random import Random

import pytest

from game.engine.link import link_of, record_of
from game.engine.record import record_from_json, record_to_json
from game.engine.variants import Rules
from tests.games import random_game
from tests.site.parsers import PARSERS, mutated


@pytest.mark.parametrize("parser", PARSERS)
def test_spoiled_input_is_refused_in_words_or_read_faithfully(parser):
    (check, samples), rng = PARSERS[parser], Random(0)
    for sample in samples():
        check(sample)
        for _ in range(30):
            check(mutated(mutated(sample, rng), rng))


@pytest.mark.parametrize("stray", [{"cut": "word"}, {"redeals": [1]}])
def test_a_record_without_its_secret_is_written_back_as_it_was_read(stray):
    data = record_to_json(random_game(0, Rules())) | {"secret": None} | stray
    record = record_from_json(data)
    assert record == record_from_json(record_to_json(record)) == record_of(link_of(record))
