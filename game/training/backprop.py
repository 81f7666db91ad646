"""The networks' losses on a batch of samples, their gradients, and the optimisers."""

import math

import numpy as np

from game.ai.compiler import Floats, Ints, compiled
from game.ai.features import KIND, LEFT, RULES
from game.ai.inputs import (
    MAX_FEATURES,
    MAX_MOVE_FEATURES,
    policy_features,
    policy_move_features,
    value_features,
)
from game.ai.kernel import OVER, PHASE, cards_to_come
from game.ai.model import STACKS, aligned_zeros, layers_of
from game.ai.network import ADVANTAGE_SCALE, SHAPES, embed
from game.ai.table_features import TABLE_FEATURES, TABLE_MOVE_FEATURES
from game.training.selfplay import AFTER, CANDIDATES, MOVES, NO_TARGET, SAMPLE_INTS

Layers = dict[str, Floats]
DENSE = [name for name in SHAPES if name.endswith(("middle", "narrow"))]
# Random rows in one family that is always present are enough, and a feature that never comes up stays zero.
RANDOM_ROWS = {
    "value_features": slice(RULES),
    "policy_features": slice(RULES),
    "policy_moves": slice(KIND, LEFT),
}
CUSTOM_ROWS = {
    "value_features": slice(TABLE_FEATURES, None),
    "policy_features": slice(TABLE_FEATURES, None),
    "policy_moves": slice(TABLE_MOVE_FEATURES, None),
}


def random_weights(rng: np.random.Generator) -> Floats:
    weights = aligned_zeros()
    for stack in STACKS:
        for name, layer in layers_of(weights, stack).items():
            rows = layer[RANDOM_ROWS.get(name, slice(None))]
            rows[:] = rng.normal(0, math.sqrt(2 / len(layer)) if name in DENSE else 0.05, rows.shape)
    return weights


# A list of features is stored in a row of fixed length, with its own length in the last place.
@compiled
def _value_inputs(batch: Ints, features: Ints) -> None:
    for sample in range(len(batch) // SAMPLE_INTS):
        state = batch[sample * SAMPLE_INTS + AFTER :]
        row = features[sample * MAX_FEATURES : (sample + 1) * MAX_FEATURES]
        row[-1] = 0 if state[PHASE] == OVER else value_features(state, row)


@compiled
def _policy_inputs(batch: Ints, features: Ints, move_rows: Ints, to_come: Ints) -> None:
    for sample in range(len(batch) // SAMPLE_INTS):
        state = batch[sample * SAMPLE_INTS :]
        row = features[sample * MAX_FEATURES : (sample + 1) * MAX_FEATURES]
        row[-1], to_come[sample] = policy_features(state, row), cards_to_come(state)
        for index in range(CANDIDATES):
            move = batch[sample * SAMPLE_INTS + MOVES + index]
            row = move_rows[(sample * CANDIDATES + index) * MAX_MOVE_FEATURES :][:MAX_MOVE_FEATURES]
            row[-1] = policy_move_features(state, move, row) if move else 0


@compiled
def _gather(layer: Floats, features: Ints, rows: int, totals: Floats) -> None:
    length, width = len(features) // rows, len(totals) // rows
    for index in range(rows):
        row = features[index * length : (index + 1) * length]
        embed(layer, row[: row[-1]], totals[index * width : (index + 1) * width])


@compiled
def _scatter(layer: Floats, first: int, features: Ints, rows: int, errors: Floats) -> None:
    length, width = len(features) // rows, len(errors) // rows
    for index in range(rows):
        row, error = features[index * length : (index + 1) * length], errors[index * width :]
        for feature in row[: row[-1]]:
            target = layer[feature * width :]
            for unit in range(width if feature >= first else 0):
                target[unit] += error[unit]


class Backprop:
    """One forward and backward pass; the gradient adds up in `gradients`.

    With `customs`, only the gradient of CUSTOM_ROWS is found.
    """

    def __init__(self, weights: Floats, gradients: Floats, stack: str, customs: bool = False) -> None:
        self.customs = customs
        self.layers, self.gradients = layers_of(weights, stack), layers_of(gradients, stack)
        self.inputs: Layers = {}

    def embed(self, name: str, features: Ints) -> Floats:
        totals = np.zeros((len(features), self.layers[name].shape[1]), np.float32)
        _gather(self.layers[name].ravel(), features.ravel(), len(features), totals.ravel())
        return totals

    def embed_back(self, name: str, features: Ints, errors: Floats) -> None:
        first = CUSTOM_ROWS[name].start if self.customs else 0
        _scatter(self.gradients[name].ravel(), first, features.ravel(), len(features), errors.ravel())

    def dense(self, name: str, inputs: Floats) -> Floats:
        self.inputs[name] = np.maximum(inputs, 0, out=inputs)
        layer, width = self.layers[name], inputs.shape[1]
        return inputs @ layer[:width] + layer[width] if name in DENSE else inputs @ layer.T

    def dense_back(self, name: str, errors: Floats) -> Floats:
        inputs, layer, gradients = self.inputs[name], self.layers[name], self.gradients[name]
        if name not in DENSE:  # an output is a row
            layer, gradients = layer.T, gradients.T
        width = inputs.shape[1]
        if not self.customs:
            gradients[:width] += inputs.T @ errors
            gradients[width:] += errors.sum(0)
        back: Floats = np.dot(errors, layer[:width].T)
        back *= inputs > 0
        return back

    def value(self, batch: Ints, labels: Floats) -> float:
        """Add the gradient of the cross-entropy against the targets. Return the mean squared error."""
        features = np.empty((len(batch), MAX_FEATURES), np.int64)
        _value_inputs(batch.ravel(), features.ravel())
        stack = "value_middle", "value_narrow", "value_out"
        activations = self.embed("value_features", features)
        for name in stack:
            activations = self.dense(name, activations)
        targets = labels[:, CANDIDATES:]
        real = targets != NO_TARGET
        logits = np.where(real, activations, -1e4)
        odds = np.exp(logits - logits.max(1, keepdims=True))
        errors = residual = (odds / odds.sum(1, keepdims=True) - targets) * real
        for name in reversed(stack):
            errors = self.dense_back(name, errors)
        self.embed_back("value_features", features, errors)
        return float(np.sum(residual**2) / len(batch))

    def policy(self, batch: Ints, labels: Floats) -> float:
        """Add the gradient of least squares on the differences between moves. Return the mean regret."""
        size = len(batch)
        features = np.empty((size, MAX_FEATURES), np.int64)
        move_rows = np.empty((size * CANDIDATES, MAX_MOVE_FEATURES), np.int64)
        to_come = np.empty((size, 1), np.int64)
        _policy_inputs(batch.ravel(), features.ravel(), move_rows.ravel(), to_come.ravel())
        context = self.dense("policy_middle", self.embed("policy_features", features))
        activations = self.embed("policy_moves", move_rows)
        activations.reshape(size, CANDIDATES, -1)[:] += context[:, None]
        ratings = self.dense("policy_out", self.dense("policy_narrow", activations)).reshape(size, -1)

        # Plausible moves matter most. Late choices swing widely, and would drown the early ones.
        real = batch[:, MOVES:] != 0
        targets = np.where(real, labels[:, :CANDIDATES], labels[:, [0]])
        ranked = np.where(real, ratings, -np.inf)
        move_weights = np.exp(ranked - ranked.max(1, keepdims=True)) + np.float32(0.1) * real
        move_weights /= move_weights.sum(1, keepdims=True)
        residual = ratings - targets / ADVANTAGE_SCALE
        residual -= (move_weights * residual).sum(1, keepdims=True)
        stage_weights = np.minimum(0.15 + to_come / 12, 1)
        errors = (residual * move_weights * stage_weights).astype(np.float32).reshape(-1, 1)

        errors = self.dense_back("policy_narrow", self.dense_back("policy_out", errors))
        self.embed_back("policy_moves", move_rows, errors)
        errors = self.dense_back("policy_middle", errors.reshape(size, CANDIDATES, -1).sum(1))
        self.embed_back("policy_features", features, errors)
        return float(np.mean(targets.max(1) - targets[np.arange(size), ranked.argmax(1)]))


@compiled
def adam(
    weights: Floats, gradients: Floats, means: Floats, squares: Floats, rate: float, decay: float
) -> None:
    """Take one step of AdamW (Loshchilov and Hutter, 2019), and clear the gradients."""
    step, keep = np.float32(rate), np.float32(1 - rate * decay)
    for index in range(len(weights)):
        gradient = gradients[index] + np.float32(1e-12)  # keeps unused rows clear of slow denormals
        mean = means[index] + np.float32(0.1) * (gradient - means[index])
        square = squares[index] + np.float32(0.002) * (gradient * gradient - squares[index])
        weights[index] = keep * weights[index] - step * mean / (np.sqrt(square) + np.float32(0.01))
        means[index], squares[index], gradients[index] = mean, square, 0


def muon(layer: Floats, gradients: Floats, means: Floats, rate: float, decay: float) -> None:
    """Take one step of Muon (Jordan et al., 2024): orthogonalised momentum. Clear the gradients."""
    means += 0.05 * (gradients - means)
    step = 0.95 * means + 0.05 * gradients
    step /= np.linalg.norm(step) + 1e-12
    for _ in range(5):  # Newton-Schulz iterations
        gram = step.T @ step
        step = 3.4445 * step + step @ (2.0315 * gram @ gram - 4.775 * gram)
    layer *= 1 - rate * decay
    layer -= rate * 0.2 * math.sqrt(len(layer)) * step
    gradients[:] = 0
