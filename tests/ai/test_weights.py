"""The file of weights: its size, its format, and what happens when it is spoilt."""

import numpy as np
import pytest

from game.ai import WeightsError
from game.ai.model import Model, shipped_model
from game.ai.weights import SHIPPED, read_weights


def flipped(data):
    return data[:100_000] + bytes([data[100_000] ^ 1]) + data[100_001:]


def test_the_weights_are_at_most_ten_megabytes():
    assert SHIPPED.stat().st_size <= 10_000_000


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(WeightsError, match=r"gone\.npz are missing"):
        Model.load(tmp_path / "gone.npz")


@pytest.mark.parametrize(
    "spoil", [lambda data: b"", lambda data: data[:-1000], lambda data: b"text", flipped]
)
def test_damaged_weights_are_refused(tmp_path, spoil):
    (tmp_path / "weights.npz").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(WeightsError, match="are damaged"):
        Model.load(tmp_path / "weights.npz")


@pytest.mark.parametrize(
    ("layer", "cause"),
    [(np.array([print]), "are damaged"), (np.array([np.nan]), "are damaged"), (np.zeros(3), "do not fit")],
)
def test_code_and_foreign_layers_are_refused(tmp_path, layer, cause):
    np.savez(tmp_path / "weights.npz", **{**shipped_model().layers(), "duel.value_out": layer})
    with pytest.raises(WeightsError, match=cause):
        Model.load(tmp_path / "weights.npz")


def test_saved_weights_have_the_format_of_the_shipped_ones(tmp_path):
    shipped_model().save(tmp_path / "weights.npz")
    saved, shipped = read_weights(tmp_path / "weights.npz"), read_weights(SHIPPED)
    assert saved.keys() == shipped.keys()
    assert all(np.array_equal(saved[name], shipped[name]) for name in shipped)
