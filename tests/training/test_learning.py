"""Training: the gradients, the command, and its checkpoints."""

import io

import numpy as np
import pytest
from django.core.management import call_command

from game.ai import WeightsError, kernel, network
from game.ai.model import Model, aligned_zeros, layers_of, shipped_model
from game.ai.solver import new_memory
from game.training.backprop import Backprop
from game.training.curve import head_to_head
from game.training.selfplay import (
    AFTER,
    CANDIDATES,
    MAX_CHOICES,
    MOVES,
    SAMPLE_FLOATS,
    SAMPLE_INTS,
    play_game,
)
from game.training.trainer import CHECKPOINT, Run, Worker
from tests.management.processes import manage, refusal


@pytest.fixture
def samples():
    ints = np.zeros((MAX_CHOICES, SAMPLE_INTS), np.int64)
    floats = np.zeros((MAX_CHOICES, SAMPLE_FLOATS), np.float32)
    rng, weights = np.ones(1, np.int64), shipped_model().weights
    made = play_game(weights, kernel.THROW_IN, 0.02, 0.8, rng, new_memory(12), ints.ravel(), floats.ravel())
    return ints[:made], floats[:made]


def test_the_values_gradient_is_that_of_the_network_that_plays(samples):
    def loss(weights):
        values = np.array([network.value(weights, kernel.load(row[AFTER:])) for row in samples[0]])
        targets = samples[1][:, CANDIDATES]
        return -np.sum((1 + targets) * np.log1p(values) + (1 - targets) * np.log1p(-values)) / 2

    weights, gradients = Run().weights, aligned_zeros()
    Backprop(weights, gradients).value(*samples)
    for name in (name for name in network.SHAPES if name.startswith("value")):
        step, gradient = aligned_zeros(), layers_of(gradients)[name]
        layers_of(step)[name][:] = 1e-3 * gradient / np.linalg.norm(gradient)
        rise = (loss(weights + step) - loss(weights - step)) / 2e-3
        assert rise == pytest.approx(np.linalg.norm(gradient), rel=0.03)


def test_following_the_policys_gradient_teaches_the_policy_that_plays(samples):
    def residual(weights):
        total = 0
        for row, labels in zip(*samples, strict=True):
            moves = row[MOVES:][row[MOVES:] != 0]
            ratings = np.zeros(len(moves), np.float32)
            network.policy(weights, kernel.load(row), moves, ratings)
            total += np.var(ratings - labels[: len(moves)])
        return total

    worker = Worker(Run(), 1, 0)
    worker.written = worker.filled = len(samples[0])
    worker.ints, worker.floats, worker.steps = *samples, 100
    before = residual(worker.run.weights)
    for _ in range(40):
        worker.learn("policy", 64)
    assert residual(worker.run.weights) < before / 4


def test_the_command_trains_resumes_and_writes_weights_that_beat_untrained_ones(tmp_path):
    def train(games):
        arguments = str(tmp_path), "--games", str(games), "--threads", "1"
        call_command("train", *arguments, stdout=io.StringIO())
        return Run.resume(tmp_path)

    first, untrained = train(2_000), Run().weights
    assert 2_000 <= first.games < 2_100
    trained = Model.load(tmp_path / "weights.npz")
    assert trained.belief.any()
    assert (
        head_to_head(trained.weights, untrained, kernel.THROW_IN, 100, np.ones(1, np.int64), new_memory(14))
        > 0.85
    )

    second = train(2_400)
    assert 2_400 <= second.games < 2_500
    assert np.abs(second.weights - first.weights).mean() < np.abs(first.weights - untrained).mean() / 4


def checkpoint(**changes):
    """The arrays that version 1.0 saved."""
    ones = np.ones(2_534_016, np.float32)
    return {"weights": ones, "means": 2 * ones, "squares": 3 * ones, "games": 7} | changes


def test_a_released_checkpoint_is_resumed(tmp_path):
    np.savez(tmp_path / "checkpoint.npz", **checkpoint())
    run = Run.resume(tmp_path)
    assert (run.weights.mean(), run.means.mean(), run.squares.mean(), run.games) == (1, 2, 3, 7)


@pytest.mark.parametrize("change", [{"weights": [0]}, {"means": [0, 0]}, {"games": [1, 2]}, {"games": -1}])
def test_a_foreign_checkpoint_is_refused(tmp_path, change):
    np.savez(tmp_path / CHECKPOINT, **checkpoint(**change))
    with pytest.raises(WeightsError, match="not a checkpoint"):
        Run.resume(tmp_path)


def test_a_folder_that_cannot_be_used_is_refused_in_one_line(tmp_path):
    (path := tmp_path / CHECKPOINT).write_text("not an archive")
    assert f"cannot use {path}" in refusal(manage("train", path))
    assert "are damaged" in refusal(manage("train", tmp_path))
    assert path.read_text() == "not an archive"
