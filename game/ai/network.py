"""The policy and the value, evaluated one position at a time from one flat array of weights.

The policy sees what the mover sees, and says how much better or worse each move is than the others.
The value sees both hands of an imagined world, and says how honest play goes on from there. Both
count a win as 1 and a loss as -1. A layer only adds up the rows of its active inputs.
"""

import math
from itertools import accumulate

from game.ai.compiler import (
    VECTOR_WIDTH,
    Floats,
    Ints,
    add_rows,
    compiled,
    count,
    inlined,
    stack_floats,
    stack_ints,
)
from game.ai.features import FEATURES, MAX_FEATURES, MOVE_FEATURES, move_features, sides, state_features
from game.ai.kernel import State

VALUE_WIDTH, POLICY_WIDTH, MIDDLE, NARROW = 256, 192, 128, 64
ADVANTAGE_SCALE = 0.1

# The last row of a layer that follows another is its bias.
SHAPES = {
    "value_features": (FEATURES, VALUE_WIDTH),
    "value_middle": (VALUE_WIDTH + 1, MIDDLE),
    "value_narrow": (MIDDLE + 1, NARROW),
    "value_out": (NARROW, 1),
    "policy_features": (FEATURES, POLICY_WIDTH),
    "policy_middle": (POLICY_WIDTH + 1, MIDDLE),
    "policy_moves": (MOVE_FEATURES, MIDDLE),
    "policy_narrow": (MIDDLE + 1, NARROW),
    "policy_out": (NARROW, 1),
}
(
    VALUE_FEATURES, VALUE_MIDDLE, VALUE_NARROW, VALUE_OUT, POLICY_FEATURES, POLICY_MIDDLE, POLICY_MOVES,
    POLICY_NARROW, POLICY_OUT, WEIGHTS,
) = accumulate(map(math.prod, SHAPES.values()), initial=0)  # fmt: skip


@compiled
def embed(layer: Floats, features: Ints, total: Floats) -> None:
    """Add the rows of these features to `total`."""
    starts, ones = stack_ints(MAX_FEATURES), stack_floats(MAX_FEATURES)
    for index in range(len(features)):
        starts[index], ones[index] = features[index] * len(total), 1
    for offset in range(0, len(total), VECTOR_WIDTH):
        add_rows(total[offset:], layer[offset:], starts, ones, len(features))


@compiled
def dense(layer: Floats, inputs: Floats, outputs: Floats) -> None:
    """outputs = relu(inputs) @ layer + bias"""
    starts, scales = stack_ints(VALUE_WIDTH), stack_floats(VALUE_WIDTH)
    width, active = len(outputs), 0
    for index in range(len(inputs)):
        place = active & 255
        starts[place], scales[place] = index * width, inputs[index]
        active += inputs[index] > 0
    bias = layer[len(inputs) * width :]
    for index in range(width):
        outputs[index] = bias[index]
    for offset in range(0, width, VECTOR_WIDTH):
        add_rows(outputs[offset:], layer[offset:], starts, scales, active)


@inlined
def readout(layer: Floats, inputs: Floats) -> float:
    total = inputs[0] - inputs[0]  # a zero that keeps the sum in single precision
    zero = total
    for index in range(len(inputs)):
        total += (inputs[index] if inputs[index] > 0 else zero) * layer[index]
    return float(total)


@compiled
def value(weights: Floats, state: State) -> float:
    """The attacker's prospects."""
    features, wide = stack_ints(MAX_FEATURES), stack_floats(VALUE_WIDTH)
    middle, narrow = stack_floats(MIDDLE), stack_floats(NARROW)
    total = state_features(state, state.attack, state.defence, count(state.defence), features)
    wide[:] = 0
    embed(weights[VALUE_FEATURES:], features[:total], wide)
    dense(weights[VALUE_MIDDLE:], wide, middle)
    dense(weights[VALUE_NARROW:], middle, narrow)
    return math.tanh(readout(weights[VALUE_OUT:], narrow))


@compiled
def policy(weights: Floats, state: State, moves: Ints, advantages: Floats) -> None:
    """Rate the moves. Only differences between the ratings have a meaning."""
    features, wide = stack_ints(MAX_FEATURES), stack_floats(POLICY_WIDTH)
    context, middle, narrow = stack_floats(MIDDLE), stack_floats(MIDDLE), stack_floats(NARROW)
    mine, theirs, their_size = sides(state)
    total = state_features(state, mine, theirs, their_size, features)
    wide[:] = 0
    embed(weights[POLICY_FEATURES:], features[:total], wide)
    dense(weights[POLICY_MIDDLE:], wide, context)
    for index in range(len(moves)):
        for unit in range(MIDDLE):
            middle[unit] = context[unit]
        total = move_features(state, moves[index], features)
        embed(weights[POLICY_MOVES:], features[:total], middle)
        dense(weights[POLICY_NARROW:], middle, narrow)
        advantages[index] = ADVANTAGE_SCALE * readout(weights[POLICY_OUT:], narrow)
