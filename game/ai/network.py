"""The policy and the value, evaluated one position at a time from one flat array of weights.

The policy sees what the mover sees, and says how much better or worse each move is than the others.
The value sees both hands of an imagined world, and says how honest play goes on from there. Both
count a win as 1 and a loss as -1. A layer only adds up the rows of its active inputs.
"""

import math
from itertools import accumulate

from game.ai.compiler import (
    LANES,
    Floats,
    Ints,
    add_rows,
    compiled,
    count,
    inlined,
    stack_floats,
    stack_ints,
)
from game.ai.features import FACTS, MOST_FACTS, MOVE_FACTS, describe, describe_move, sides
from game.ai.kernel import State

VALUE_WIDTH, POLICY_WIDTH, MIDDLE, NARROW = 256, 192, 128, 64
ADVANTAGE_SCALE = 0.1

# The last row of a layer that follows another is its bias.
SHAPES = {
    "value_facts": (FACTS, VALUE_WIDTH),
    "value_middle": (VALUE_WIDTH + 1, MIDDLE),
    "value_narrow": (MIDDLE + 1, NARROW),
    "value_out": (NARROW, 1),
    "policy_facts": (FACTS, POLICY_WIDTH),
    "policy_middle": (POLICY_WIDTH + 1, MIDDLE),
    "policy_moves": (MOVE_FACTS, MIDDLE),
    "policy_narrow": (MIDDLE + 1, NARROW),
    "policy_out": (NARROW, 1),
}
(
    VALUE_FACTS, VALUE_MIDDLE, VALUE_NARROW, VALUE_OUT, POLICY_FACTS, POLICY_MIDDLE, POLICY_MOVES,
    POLICY_NARROW, POLICY_OUT, WEIGHTS,
) = accumulate(map(math.prod, SHAPES.values()), initial=0)  # fmt: skip


@compiled
def embed(layer: Floats, facts: Ints, total: Floats) -> None:
    """Add the rows of these facts to `total`."""
    starts, ones = stack_ints(MOST_FACTS), stack_floats(MOST_FACTS)
    for index in range(len(facts)):
        starts[index], ones[index] = facts[index] * len(total), 1
    for lane in range(0, len(total), LANES):
        add_rows(total[lane:], layer[lane:], starts, ones, len(facts))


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
    for lane in range(0, width, LANES):
        add_rows(outputs[lane:], layer[lane:], starts, scales, active)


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
    facts, wide = stack_ints(MOST_FACTS), stack_floats(VALUE_WIDTH)
    middle, narrow = stack_floats(MIDDLE), stack_floats(NARROW)
    total = describe(state, state.attack, state.defence, count(state.defence), facts)
    wide[:] = 0
    embed(weights[VALUE_FACTS:], facts[:total], wide)
    dense(weights[VALUE_MIDDLE:], wide, middle)
    dense(weights[VALUE_NARROW:], middle, narrow)
    return math.tanh(readout(weights[VALUE_OUT:], narrow))


@compiled
def policy(weights: Floats, state: State, moves: Ints, advantages: Floats) -> None:
    """Rate the moves. Only differences between the ratings have a meaning."""
    facts, wide = stack_ints(MOST_FACTS), stack_floats(POLICY_WIDTH)
    context, middle, narrow = stack_floats(MIDDLE), stack_floats(MIDDLE), stack_floats(NARROW)
    mine, theirs, their_size = sides(state)
    total = describe(state, mine, theirs, their_size, facts)
    wide[:] = 0
    embed(weights[POLICY_FACTS:], facts[:total], wide)
    dense(weights[POLICY_MIDDLE:], wide, context)
    for index in range(len(moves)):
        for unit in range(MIDDLE):
            middle[unit] = context[unit]
        total = describe_move(state, moves[index], facts)
        embed(weights[POLICY_MOVES:], facts[:total], middle)
        dense(weights[POLICY_NARROW:], middle, narrow)
        advantages[index] = ADVANTAGE_SCALE * readout(weights[POLICY_OUT:], narrow)
