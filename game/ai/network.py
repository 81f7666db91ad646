"""The policy and the value, evaluated one position at a time from one flat array of weights.

The policy sees what the mover sees, and says how much better or worse each move is than the others.
The value sees all hands of an imagined world, and says who ends as the durak if honest play goes on from
there. A layer only adds up the rows of its active inputs. The array holds two stacks of layers: one for
two hands, and one for a crowd.
"""

import math
from itertools import accumulate

from game.ai import kernel
from game.ai.compiler import VECTOR_WIDTH, Floats, Ints, add_rows, compiled, inlined, stack_floats, stack_ints
from game.ai.custom_features import FEATURES, MOVE_FEATURES
from game.ai.inputs import MAX_FEATURES, policy_features, policy_move_features, value_features
from game.ai.kernel import ATTACKER, DEFENDER, MAX_SEATS, OVER, PHASE, PLAYING, State
from game.ai.sampling import softmax
from game.ai.table_features import fill_slots

VALUE_WIDTH, POLICY_WIDTH, MIDDLE, NARROW = 256, 192, 128, 64
ADVANTAGE_SCALE = 0.1

# The last row of a middle or narrow layer is its bias.
SHAPES = {
    "value_features": (FEATURES, VALUE_WIDTH),
    "value_middle": (VALUE_WIDTH + 1, MIDDLE),
    "value_narrow": (MIDDLE + 1, NARROW),
    "value_out": (MAX_SEATS, NARROW),
    "policy_features": (FEATURES, POLICY_WIDTH),
    "policy_middle": (POLICY_WIDTH + 1, MIDDLE),
    "policy_moves": (MOVE_FEATURES, MIDDLE),
    "policy_narrow": (MIDDLE + 1, NARROW),
    "policy_out": (1, NARROW),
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
    """Set `outputs` to relu(inputs) @ layer + bias, skipping the inactive inputs."""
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


@inlined
def stakes(state: State) -> float:
    """Return the unit of the policy's ratings. The more sides there are, the less one move decides."""
    return 2 / max(2, kernel.sides_among(state, state[PLAYING]))


@compiled
def value(weights: Floats, state: State, risks: Floats) -> None:
    """Fill `risks` with each seat's chance to lose. A draw is a loss shared by those who went out last."""
    sides = kernel.sides_among(state, state[PLAYING])
    for seat in range(MAX_SEATS):
        risks[seat] = (kernel.side_of(state, seat) & state[PLAYING] != 0) / sides
    if state[PHASE] == OVER:
        return
    features, wide = stack_ints(MAX_FEATURES), stack_floats(VALUE_WIDTH)
    middle, narrow = stack_floats(MIDDLE), stack_floats(NARROW)
    slots, logits = stack_ints(MAX_SEATS), stack_floats(MAX_SEATS)
    weights, total = weights[kernel.is_crowded(state) * WEIGHTS :], value_features(state, features)
    wide[:] = 0
    embed(weights[VALUE_FEATURES:], features[:total], wide)
    dense(weights[VALUE_MIDDLE:], wide, middle)
    dense(weights[VALUE_NARROW:], middle, narrow)
    for slot in range(sides):
        logits[slot] = readout(weights[VALUE_OUT + slot * NARROW :], narrow)
    softmax(logits[:sides], 1, logits)
    fill_slots(state, state[ATTACKER], state[DEFENDER], slots)
    for slot in range(sides):
        for seat in range(MAX_SEATS):
            if kernel.side_of(state, slots[slot]) >> seat & 1:
                risks[seat] = logits[slot]


@compiled
def policy(weights: Floats, state: State, moves: Ints, advantages: Floats) -> None:
    """Rate the moves, a win being 1 and a loss -1, in `stakes`. Only the differences have a meaning."""
    features, wide = stack_ints(MAX_FEATURES), stack_floats(POLICY_WIDTH)
    context, middle, narrow = stack_floats(MIDDLE), stack_floats(MIDDLE), stack_floats(NARROW)
    weights, total = weights[kernel.is_crowded(state) * WEIGHTS :], policy_features(state, features)
    wide[:] = 0
    embed(weights[POLICY_FEATURES:], features[:total], wide)
    dense(weights[POLICY_MIDDLE:], wide, context)
    for index in range(len(moves)):
        for unit in range(MIDDLE):
            middle[unit] = context[unit]
        total = policy_move_features(state, moves[index], features)
        embed(weights[POLICY_MOVES:], features[:total], middle)
        dense(weights[POLICY_NARROW:], middle, narrow)
        advantages[index] = ADVANTAGE_SCALE * readout(weights[POLICY_OUT:], narrow)
