"""Coverage-guided fuzzing of the project's own parsers. Whatever it finds belongs in test_parsers.py.

uv run --with atheris python -m tests.site.fuzz PARSER -max_total_time=180
"""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import atheris

with atheris.instrument_imports(include=["game"]):
    from tests.site.parsers import PARSERS, mutated


def mutate(data, most, seed):
    return mutated(data, Random(seed))[:most] if seed % 3 else atheris.Mutate(data, most)


if __name__ == "__main__":
    check, samples = PARSERS[sys.argv[1]]
    with TemporaryDirectory() as corpus:
        for number, sample in enumerate(samples()):
            Path(corpus, str(number)).write_bytes(sample)
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", *sys.argv[2:]], check, custom_mutator=mutate)
        atheris.Fuzz()
