"""Every Python name of the first release is there, means the same, and is listed in docs/compatibility.md."""

import json
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

from game.engine.bout import Bout
from game.engine.cards import Card
from game.engine.seat_view import SeatView, view_of
from tests.compatibility.python_names import describe
from tests.games import SAVED, after

PROMISE = (Path(__file__).parents[2] / "docs/compatibility.md").read_text(encoding="utf-8")
RELEASED = json.loads((SAVED / "python-names-v1.json").read_text(encoding="utf-8"))
SITE = {"durak_site.settings": set(), "durak_site.wsgi": {"application"}}


def breaches(old, new, name):
    """How a program written against `old` could fail with `new`."""
    if old.get("value") != new.get("value") and "value" in old:
        yield f"{name} has another value"
    if "parameters" in old:
        count, parameters = len(old["parameters"]), new.get("parameters", [])
        if parameters[:count] != old["parameters"] or not all("=" in added for added in parameters[count:]):
            yield f"{name} takes other arguments"
    if not set(old.get("bases", ())) <= set(new.get("bases", ())):
        yield f"{name} has lost a base class"
    for member, was in old.get("members", {}).items():
        if member in new.get("members", {}):
            yield from breaches(was, new["members"][member], f"{name}.{member}")
        else:
            yield f"{name}.{member} is gone"


@pytest.mark.parametrize("module", RELEASED)
def test_each_name_keeps_its_value_and_its_signature(module):
    names = vars(import_module(module))
    today = {"members": {name: describe(names[name]) for name in RELEASED[module] if name in names}}
    assert list(breaches({"members": RELEASED[module]}, today, module)) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [(6, 5), (lambda seat: 0, lambda place: 0), (lambda seat: 0, lambda seat, more: 0), (SeatView, Bout)],
)
def test_a_changed_name_would_be_noticed(old, new):
    assert list(breaches(describe(old), describe(new), "name"))


def test_values_built_with_the_released_arguments_mean_what_they_did():
    assert (str(Card(0)), Card(0).rank, Card(35).rank, Card(35).suit) == ("6s", 0, 8, 3)
    assert [Bout((), 0, (), seat, False, (0, 0), False).defender for seat in (0, 1)] == [1, 0]
    view = view_of(after("stock: 6h 6c; hand 0: 7s 9d; hand 1: 8s Ah", "attack 7s"), 1)
    keys = RELEASED["game.engine.seat_view"]["SeatView"]["parameters"]
    built = SeatView(*(getattr(view, key.partition("=")[0]) for key in keys))
    assert (built, built.turn, built.counts) == (view, 1, (1, 2))


def test_the_manual_lists_just_these_names():
    rows = re.findall(r"^\| `((?:game|durak_site)\S+)` \| (.+) \|$", PROMISE, re.MULTILINE)
    listed = {module: set(re.findall("`(.+?)`", names)) for module, names in rows}
    assert listed == {module: set(names) for module, names in RELEASED.items()} | SITE


def test_a_server_finds_the_settings_and_the_application():
    assert resolve_name("durak_site.settings:WSGI_APPLICATION") == "durak_site.wsgi.application"
    code = "from durak_site.wsgi import application; print(callable(application))"
    assert run(code) == "True\n"


def test_the_manuals_example_runs_without_django():
    example = re.search(r"```python\n(.+?)```", PROMISE, re.DOTALL)[1]
    assert re.match(r"(0|1|draw) \['attack ", run(f"import sys; sys.modules['django'] = None\n{example}"))


def run(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
