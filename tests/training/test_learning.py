"""Training: the gradients, the command, and its checkpoints."""

import io

import numpy as np
import pytest
from django.core.management import call_command
from threadpoolctl import threadpool_limits

from game.ai import WeightsError, belief, kernel, network
from game.ai.model import STACKS, Model, aligned_zeros, layers_of, shipped_model
from game.ai.table_features import fill_slots
from game.ai.weights import SHIPPED
from game.training.backprop import CUSTOM_ROWS, Backprop
from game.training.belief import train_belief
from game.training.curve import EVALUATION_RULES, head_to_head
from game.training.selfplay import AFTER, CANDIDATES, MOVES, NO_TARGET
from game.training.trainer import CHECKPOINT, RATE, WARM_UP, Run, Worker
from tests.management.processes import manage, refusal


@pytest.fixture(params=STACKS)
def worker(request):
    """With the samples of a game or two by the shipped network, and random weights to teach."""
    worker = Worker(Run(), request.param, 1000, RATE, 0)
    untrained, worker.run.weights = worker.run.weights, shipped_model().weights
    worker.play(30)
    worker.run.weights = untrained
    with threadpool_limits(1):  # as in training: on small matrices, more threads only spin
        yield worker


def samples_of(worker):
    return worker.ints[: worker.filled], worker.floats[: worker.filled]


def test_the_values_gradient_is_that_of_the_network_that_plays(worker):
    def loss(weights):
        total, risks, slots = 0, np.zeros(kernel.MAX_SEATS, np.float32), np.zeros(kernel.MAX_SEATS, np.int64)
        for row, labels in zip(*samples_of(worker), strict=True):
            state, targets = row[AFTER:], labels[CANDIDATES:][labels[CANDIDATES:] != NO_TARGET]
            network.value(weights, state, risks)
            fill_slots(state, state[kernel.ATTACKER], state[kernel.DEFENDER], slots)
            total -= targets @ np.log(risks[slots[: len(targets)]].astype(float))
        return total

    weights, gradients = worker.run.weights, aligned_zeros()
    Backprop(weights, gradients, worker.stack).value(*samples_of(worker))
    for name in (name for name in network.SHAPES if name.startswith("value")):
        step, gradient = aligned_zeros(), layers_of(gradients, worker.stack)[name]
        layers_of(step, worker.stack)[name][:] = 1e-3 * gradient / np.linalg.norm(gradient)
        rise = (loss(weights + step) - loss(weights - step)) / 2e-3
        assert rise == pytest.approx(np.linalg.norm(gradient), rel=0.03)


def test_following_the_policys_gradient_teaches_the_policy_that_plays(worker):
    def residual(weights):
        total = 0
        for row, labels in zip(*samples_of(worker), strict=True):
            moves = row[MOVES:][row[MOVES:] != 0]
            ratings = np.zeros(len(moves), np.float32)
            network.policy(weights, row, moves, ratings)
            total += np.var(ratings - labels[: len(moves)])
        return total

    worker.steps, before = WARM_UP, residual(worker.run.weights)
    for _ in range(40):
        worker.learn("policy", 64)
    assert residual(worker.run.weights) < before / 4


def train(folder, games, *options):
    call_command(
        "train", str(folder), "--games", str(games), "--threads", "1", *options, stdout=io.StringIO()
    )
    return Run.resume(folder)


def test_the_command_trains_resumes_and_writes_weights_that_beat_untrained_ones(tmp_path):
    first, untrained = train(tmp_path, 2_000, "--only", "duel"), Run().weights
    assert 2_000 <= first.games < 2_100
    trained = Model.load(tmp_path / "weights.npz")
    assert trained.belief.any()
    assert head_to_head(trained.weights, untrained, EVALUATION_RULES["duel"], 100) > 0.85

    second = train(tmp_path, 2_400, "--only", "duel")
    assert 2_400 <= second.games < 2_500
    assert np.abs(second.weights - first.weights).mean() < np.abs(first.weights - untrained).mean() / 4


def test_a_run_from_given_weights_changes_only_the_stack_that_it_trains(tmp_path):
    train(tmp_path, 100, "--only", "crowd", "--start", str(SHIPPED))
    before, after = shipped_model().layers(), Model.load(tmp_path / "weights.npz").layers()
    assert {name.partition(".")[0] for name in after if (after[name] != before[name]).any()} == {"crowd"}


def test_training_the_customs_changes_only_their_rows(tmp_path):
    run = Run.resume(tmp_path, SHIPPED)
    worker = Worker(run, "duel", 1000, RATE, 0, customs=True)
    worker.steps = WARM_UP
    worker.play(100)
    with threadpool_limits(1):
        worker.learn("value", 64)
        worker.learn("policy", 64)
    list(train_belief(run.model(), "duel", 1, customs=True))
    run.model().save(tmp_path / "weights.npz")
    before, after = shipped_model().layers(), Model.load(tmp_path / "weights.npz").layers()
    changed = {name: np.flatnonzero((after[name] != before[name]).any(1)) for name in after}
    first = {name.removeprefix("duel."): rows[0] for name, rows in changed.items() if len(rows)}
    limits = {name: rows.start for name, rows in CUSTOM_ROWS.items()} | {"belief_features": belief.CUSTOMS}
    assert first.keys() == limits.keys()
    assert all(first[name] >= limits[name] for name in limits)


def checkpoint(**changes):
    return vars(Run()) | changes


@pytest.mark.parametrize("change", [{"weights": [0]}, {"means": [0, 0]}, {"games": [1, 2]}, {"games": -1}])
def test_a_foreign_checkpoint_is_refused(tmp_path, change):
    np.savez(tmp_path / CHECKPOINT, **checkpoint(**change))
    with pytest.raises(WeightsError, match="not a checkpoint"):
        Run.resume(tmp_path)


@pytest.mark.processes
def test_a_folder_that_cannot_be_used_is_refused_in_one_line(tmp_path):
    (path := tmp_path / CHECKPOINT).write_text("not an archive")
    assert f"cannot use {path}" in refusal(manage("train", path))
    assert "are damaged" in refusal(manage("train", tmp_path))
    assert path.read_text() == "not an archive"
