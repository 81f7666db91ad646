import io

import numpy as np
import pytest
from django.core.management import call_command

from game.ai import WeightsError, kernel, network
from game.ai.brain import Brain, blank, layers_of, shipped_brain
from game.ai.solver import new_memory
from game.training.curve import duel
from game.training.learner import Backprop
from game.training.selfplay import AFTER, CANDIDATES, LESSON_FLOATS, LESSON_INTS, LONGEST, MOVES, play_game
from game.training.trainer import CHECKPOINT, Run, Worker


@pytest.fixture
def lessons():
    ints, floats = np.zeros((LONGEST, LESSON_INTS), np.int64), np.zeros((LONGEST, LESSON_FLOATS), np.float32)
    dice, weights = np.ones(1, np.int64), shipped_brain().weights
    made = play_game(weights, kernel.THROW_IN, 0.02, 0.8, dice, new_memory(12), ints.ravel(), floats.ravel())
    return ints[:made], floats[:made]


def test_the_values_gradient_is_that_of_the_network_that_plays(lessons):
    def loss(weights):
        values = np.array([network.value(weights, kernel.load(row[AFTER:])) for row in lessons[0]])
        targets = lessons[1][:, CANDIDATES]
        return -np.sum((1 + targets) * np.log1p(values) + (1 - targets) * np.log1p(-values)) / 2

    weights, slopes = Run().weights, blank()
    Backprop(weights, slopes).value(*lessons)
    for name in (name for name in network.SHAPES if name.startswith("value")):
        step, slope = blank(), layers_of(slopes)[name]
        layers_of(step)[name][:] = 1e-3 * slope / np.linalg.norm(slope)
        rise = (loss(weights + step) - loss(weights - step)) / 2e-3
        assert rise == pytest.approx(np.linalg.norm(slope), rel=0.03)


def test_following_the_policys_gradient_teaches_the_policy_that_plays(lessons):
    def miss(weights):
        total = 0
        for row, notes in zip(*lessons, strict=True):
            moves = row[MOVES:][row[MOVES:] != 0]
            ratings = np.zeros(len(moves), np.float32)
            network.policy(weights, kernel.load(row), moves, ratings)
            total += np.var(ratings - notes[: len(moves)])
        return total

    worker = Worker(Run(), 1, 0)
    worker.written = worker.filled = len(lessons[0])
    worker.ints, worker.floats, worker.steps = *lessons, 100
    before = miss(worker.run.weights)
    for _ in range(40):
        worker.learn("policy", 64)
    assert miss(worker.run.weights) < before / 4


def test_the_command_trains_resumes_and_writes_weights_that_beat_untrained_ones(tmp_path):
    def train(games):
        arguments = str(tmp_path), "--games", str(games), "--threads", "1"
        call_command("train", *arguments, stdout=io.StringIO())
        return Run.resume(tmp_path)

    first, untrained = train(2_000), Run().weights
    assert 2_000 <= first.games < 2_100
    trained = Brain.load(tmp_path / "weights.npz")
    assert trained.belief.any()
    assert duel(trained.weights, untrained, kernel.THROW_IN, 100, np.ones(1, np.int64), new_memory(14)) > 0.85

    second = train(2_400)
    assert 2_400 <= second.games < 2_500
    assert np.abs(second.weights - first.weights).mean() < np.abs(first.weights - untrained).mean() / 4


def test_a_foreign_checkpoint_is_refused(tmp_path):
    np.savez(tmp_path / CHECKPOINT, weights=np.zeros(3))
    with pytest.raises(WeightsError, match="not a checkpoint"):
        Run.resume(tmp_path)
