"""A short, seeded share of what fuzz.py does for minutes."""

from random import Random

import pytest

from tests.site.parsers import PARSERS, mutated


@pytest.mark.parametrize("parser", PARSERS)
def test_spoiled_input_is_refused_in_words_or_read_faithfully(parser):
    (check, samples), rng = PARSERS[parser], Random(0)
    for sample in samples():
        check(sample)
        for _ in range(30):
            check(mutated(mutated(sample, rng), rng))
