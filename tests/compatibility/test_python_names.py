"""The manual's Python example runs as it is, and the names that the manual shows exist."""

import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from game.engine.cards import FULL_DECK, RANKS, parse_card
from game.engine.position import Outcome
from tests.games import after

MANUAL = (Path(__file__).parents[2] / "docs/compatibility.md").read_text(encoding="utf-8")


def test_the_names_that_the_manual_shows_exist():
    rows = re.findall(r"^\| `((?:game|durak_site)\.\S+)` \| (.+) \|$", MANUAL, re.MULTILINE)
    names = [f"{module}:{name}" for module, listed in rows for name in re.findall(r"`(\w+)", listed)]
    assert {"game.ai:choose", "durak_site.wsgi:application"} < set(names)
    for name in names:
        resolve_name(name)  # raises if it is gone


@pytest.mark.processes
def test_the_manuals_example_runs_without_django():
    example = re.search(r"```python\n(.+?)```", MANUAL, re.DOTALL)[1]
    code = f"import sys; sys.modules['django'] = None\n{example}"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert re.match(r"(0|1|draw) \['attack ", printed)


def test_cards_are_numbered_from_the_two_of_spades():
    assert tuple(range(52)) == FULL_DECK
    assert (parse_card("2s"), parse_card("6s"), RANKS[parse_card("Jd").rank]) == (0, 16, "J")


def test_result_names_the_winner_of_two_and_refuses_a_larger_table():
    two, three = after("hand 0: 7s; hand 1: 8s"), after("hand 0: 7s; hand 1: 8s; hand 2: 9s")
    assert (two.result, two.resign(0).result, two.resign(0).outcome) == (None, 1, Outcome(losers=(0,)))
    assert three.resign(2).outcome == Outcome(losers=(2,))
    with pytest.raises(ValueError, match="use `outcome`"):
        _ = three.result
