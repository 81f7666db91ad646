"""Moves tried out in imagined worlds. In a playout each side's policy sees only its own view."""

from game.ai.belief import WAYS, count_ways, deal_world
from game.ai.chance import pick, softmax, uniform
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.kernel import (
    BEATEN,
    MOST_MOVES,
    State,
    draw,
    is_over,
    legal_moves,
    outcome,
    play,
    scramble,
)
from game.ai.network import policy, value
from game.ai.solver import NODES, UNKNOWN, solve

GOLDEN = 0.6180339887498949  # its multiples spread most evenly over the unit interval
POLICY_COST, VALUE_COST = 50, 40  # in the solver's nodes
TEMPERATURE = 0.01
LEAF_NODES = 3_000
CERTAIN = 0.9  # beyond this, the value's word on an endgame is taken without proof
CLOSENESS = 0.1  # the value's share beside a proof: a narrow loss is better than a rout
LAST_CARDS = 4  # from this stock on, a playout goes on to the endgame


@compiled
def play_out(
    weights: Floats, state: State, pile: Ints, bouts: int, dice: Ints, memory: Ints
) -> tuple[float, int]:
    """The value for seat 0 once this many more bouts have ended, and the nodes that it took."""
    moves, ratings = stack_ints(MOST_MOVES), stack_floats(MOST_MOVES)
    effort = VALUE_COST
    while True:
        if state.phase >= BEATEN:
            bouts -= 1
            sign, drawn = 1 - 2 * state.attacker, draw(state, pile)
            if is_over(drawn):
                return sign * outcome(drawn), effort
            if drawn.stock <= 1:
                estimate = value(weights, state)
                if abs(estimate) > CERTAIN:
                    return sign * estimate, effort
                proven = solve(drawn, memory, LEAF_NODES)
                effort += LEAF_NODES - memory[NODES]
                if proven != UNKNOWN:
                    return sign * (proven + CLOSENESS * (estimate - proven)), effort
                if bouts <= 0:
                    return sign * estimate, effort
            elif bouts <= (-3 if drawn.stock <= LAST_CARDS else 0):
                return sign * value(weights, state), effort
            state = drawn
        total, choice = legal_moves(state, moves), 0
        if total > 1:
            policy(weights, state, moves[:total], ratings)
            softmax(ratings[:total], TEMPERATURE if state.stock > 1 else 0.1, ratings)
            choice = pick(ratings[:total], uniform(dice))
            effort += POLICY_COST
        state = play(state, moves[choice])


@compiled
def try_moves(
    weights: Floats,
    state: State,
    seat: int,
    odds: Floats,
    moves: Ints,
    bouts: int,
    seed: int,
    first_world: int,
    memory: Ints,
    results: Floats,
) -> int:
    """Fill results[world, move] with the seat's values, and return the nodes spent.

    A world depends only on the seed and its number, so every move meets the same luck.
    The move 0 stands for leaving the choice to the policy.
    """
    ways, pile, dice = stack_floats(WAYS), stack_ints(36), stack_ints(1)
    count_ways(odds, ways)
    dice[0], effort = seed, 0
    start = uniform(dice)
    for row in range(len(results) // len(moves)):
        number = first_world + row
        dice[0] = scramble(seed + number)
        world = deal_world(state, seat, ways, (start + number * GOLDEN) % 1, dice, pile)
        luck = dice[0]
        for column in range(len(moves)):
            dice[0] = luck
            after = play(world, moves[column]) if moves[column] else world
            result, spent = play_out(weights, after, pile, bouts, dice, memory)
            results[row * len(moves) + column] = result * (1 - 2 * seat)
            effort += spent
    return effort
