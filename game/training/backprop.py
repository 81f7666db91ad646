"""Gradients of the networks on a batch of lessons, and the optimiser that follows them."""

import math

import numpy as np

from game.ai.brain import blank, layers_of
from game.ai.compiler import Floats, Ints, compiled, count
from game.ai.features import MOST_FACTS, MOST_MOVE_FACTS, describe, describe_move, sides
from game.ai.kernel import load
from game.ai.network import ADVANTAGE_SCALE, SHAPES, embed
from game.training.selfplay import AFTER, CANDIDATES, LESSON_INTS, MOVES, STOCK

Layers = dict[str, Floats]
DENSE = [name for name in SHAPES if name.endswith(("middle", "narrow"))]


def random_weights(rng: np.random.Generator) -> Floats:
    weights = blank()
    for name, layer in layers_of(weights).items():
        spread = math.sqrt(2 / len(layer)) if name in DENSE else 0.03
        layer[:] = rng.normal(0, spread, layer.shape)
    return weights


# A list of facts is stored in a row of fixed length, with its own length in the last place.
@compiled
def _list_value_facts(lessons: Ints, facts: Ints) -> None:
    for lesson in range(len(lessons) // LESSON_INTS):
        state = load(lessons[lesson * LESSON_INTS + AFTER :])
        row = facts[lesson * MOST_FACTS : (lesson + 1) * MOST_FACTS]
        row[-1] = describe(state, state.attack, state.defence, count(state.defence), row)


@compiled
def _list_policy_facts(lessons: Ints, facts: Ints, move_facts: Ints) -> None:
    for lesson in range(len(lessons) // LESSON_INTS):
        state = load(lessons[lesson * LESSON_INTS :])
        mine, theirs, their_size = sides(state)
        row = facts[lesson * MOST_FACTS : (lesson + 1) * MOST_FACTS]
        row[-1] = describe(state, mine, theirs, their_size, row)
        for index in range(CANDIDATES):
            move = lessons[lesson * LESSON_INTS + MOVES + index]
            row = move_facts[(lesson * CANDIDATES + index) * MOST_MOVE_FACTS :][:MOST_MOVE_FACTS]
            row[-1] = describe_move(state, move, row) if move else 0


@compiled
def _gather(layer: Floats, facts: Ints, rows: int, totals: Floats) -> None:
    length, width = len(facts) // rows, len(totals) // rows
    for index in range(rows):
        row = facts[index * length : (index + 1) * length]
        embed(layer, row[: row[-1]], totals[index * width : (index + 1) * width])


@compiled
def _scatter(layer: Floats, facts: Ints, rows: int, errors: Floats) -> None:
    length, width = len(facts) // rows, len(errors) // rows
    for index in range(rows):
        row, error = facts[index * length : (index + 1) * length], errors[index * width :]
        for fact in row[: row[-1]]:
            target = layer[fact * width :]
            for unit in range(width):
                target[unit] += error[unit]


class Backprop:
    """One forward and backward pass; the gradient adds up in `slopes`."""

    def __init__(self, weights: Floats, slopes: Floats) -> None:
        self.layers, self.slopes = layers_of(weights), layers_of(slopes)
        self.inputs: Layers = {}

    def embed(self, name: str, facts: Ints) -> Floats:
        totals = np.zeros((len(facts), self.layers[name].shape[1]), np.float32)
        _gather(self.layers[name].ravel(), facts.ravel(), len(facts), totals.ravel())
        return totals

    def embed_back(self, name: str, facts: Ints, errors: Floats) -> None:
        _scatter(self.slopes[name].ravel(), facts.ravel(), len(facts), errors.ravel())

    def dense(self, name: str, inputs: Floats) -> Floats:
        self.inputs[name] = np.maximum(inputs, 0, out=inputs)
        layer, width = self.layers[name], inputs.shape[1]
        outputs = inputs @ layer[:width]
        if len(layer) > width:
            outputs += layer[width]
        return outputs

    def dense_back(self, name: str, errors: Floats) -> Floats:
        inputs, layer = self.inputs[name], self.layers[name]
        width = inputs.shape[1]
        self.slopes[name][:width] += inputs.T @ errors
        self.slopes[name][width:] += errors.sum(0)
        back: Floats = np.dot(errors, layer[:width].T)
        back *= inputs > 0
        return back

    def value(self, lessons: Ints, notes: Floats) -> float:
        """Cross-entropy against the targets. Returns the mean squared error."""
        facts = np.empty((len(lessons), MOST_FACTS), np.int64)
        _list_value_facts(lessons.ravel(), facts.ravel())
        stack = "value_middle", "value_narrow", "value_out"
        signal = self.embed("value_facts", facts)
        for name in stack:
            signal = self.dense(name, signal)
        signal = miss = np.tanh(signal) - notes[:, CANDIDATES:]
        for name in reversed(stack):
            signal = self.dense_back(name, signal)
        self.embed_back("value_facts", facts, signal)
        return float(np.mean(miss**2))

    def policy(self, lessons: Ints, notes: Floats) -> float:
        """Least squares on the differences between moves. Returns what the favourite loses."""
        size = len(lessons)
        facts = np.empty((size, MOST_FACTS), np.int64)
        move_facts = np.empty((size * CANDIDATES, MOST_MOVE_FACTS), np.int64)
        _list_policy_facts(lessons.ravel(), facts.ravel(), move_facts.ravel())
        context = self.dense("policy_middle", self.embed("policy_facts", facts))
        signal = self.embed("policy_moves", move_facts)
        signal.reshape(size, CANDIDATES, -1)[:] += context[:, None]
        ratings = self.dense("policy_out", self.dense("policy_narrow", signal)).reshape(size, -1)

        # Plausible moves matter most. Late choices swing widely, and would drown the early ones.
        real = lessons[:, MOVES:] != 0
        targets = np.where(real, notes[:, :CANDIDATES], -1)
        ranked = np.where(real, ratings, -np.inf)
        care = np.exp(ranked - ranked.max(1, keepdims=True)) + np.float32(0.1) * real
        care /= care.sum(1, keepdims=True)
        miss = ratings - targets / ADVANTAGE_SCALE
        miss -= (care * miss).sum(1, keepdims=True)
        calm = np.minimum(0.15 + lessons[:, [STOCK]] / 12, 1)
        errors = (miss * care * calm).astype(np.float32).reshape(-1, 1)

        signal = self.dense_back("policy_narrow", self.dense_back("policy_out", errors))
        self.embed_back("policy_moves", move_facts, signal)
        signal = self.dense_back("policy_middle", signal.reshape(size, CANDIDATES, -1).sum(1))
        self.embed_back("policy_facts", facts, signal)
        return float(np.mean(targets.max(1) - targets[np.arange(size), ranked.argmax(1)]))


@compiled
def adam(weights: Floats, slopes: Floats, means: Floats, squares: Floats, rate: float, decay: float) -> None:
    """One step of Adam with weight decay; clears the slopes."""
    step, keep = np.float32(rate), np.float32(1 - rate * decay)
    for index in range(len(weights)):
        slope = slopes[index] + np.float32(1e-12)  # keeps unused rows clear of slow denormals
        mean = means[index] + np.float32(0.1) * (slope - means[index])
        square = squares[index] + np.float32(0.002) * (slope * slope - squares[index])
        weights[index] = keep * weights[index] - step * mean / (np.sqrt(square) + np.float32(0.01))
        means[index], squares[index], slopes[index] = mean, square, 0


def muon(layer: Floats, slopes: Floats, means: Floats, rate: float, decay: float) -> None:
    """A step along the momentum with its singular values levelled; clears the slopes."""
    means += 0.05 * (slopes - means)
    step = 0.95 * means + 0.05 * slopes
    step /= np.linalg.norm(step) + 1e-12
    for _ in range(5):  # Newton-Schulz iterations
        gram = step.T @ step
        step = 3.4445 * step + step @ (2.0315 * gram @ gram - 4.775 * gram)
    layer *= 1 - rate * decay
    layer -= rate * 0.2 * math.sqrt(len(layer)) * step
    slopes[:] = 0
