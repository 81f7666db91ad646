import subprocess
import sys

import numpy as np
import pytest

from game.ai import WeightsError
from game.ai.brain import Brain, shipped_brain
from game.ai.weights import SHIPPED


def flipped(data):
    return data[:100_000] + bytes([data[100_000] ^ 1]) + data[100_001:]


def test_the_weights_are_at_most_five_megabytes():
    assert SHIPPED.stat().st_size <= 5_000_000


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(WeightsError, match=r"gone\.npz are missing"):
        Brain.load(tmp_path / "gone.npz")


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-1000], lambda data: b"text", flipped]
)
def test_damaged_weights_are_refused(tmp_path, spoil):
    (tmp_path / "weights.npz").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(WeightsError, match="are damaged"):
        Brain.load(tmp_path / "weights.npz")


@pytest.mark.parametrize(
    ("layer", "cause"),
    [(np.array([print]), "are damaged"), (np.array([np.nan]), "are damaged"), (np.zeros(3), "do not fit")],
)
def test_code_and_foreign_layers_are_refused(tmp_path, layer, cause):
    np.savez(tmp_path / "weights.npz", **{**shipped_brain().layers(), "value_out": layer})
    with pytest.raises(WeightsError, match=cause):
        Brain.load(tmp_path / "weights.npz")


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_importing_the_package_loads_no_compiler():
    assert (
        run_python("import sys, game.ai; print({'numba', 'numpy', 'django'} & set(sys.modules))") == "set()\n"
    )


def test_a_second_start_compiles_nothing():
    code = """
import gc, numba, game.ai
game.ai.warm_up()
functions = [each for each in gc.get_objects() if isinstance(each, numba.core.dispatcher.Dispatcher)]
ours = [each for each in functions if each.__module__.startswith("game.")]
print(len(ours) > 30, sum(len(each.stats.cache_misses) for each in ours))
"""
    run_python(code)
    assert run_python(code) == "True 0\n"
