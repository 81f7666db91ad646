"""Moves tried out in imagined worlds. In a playout each side's policy sees only its own view."""

from typing import NamedTuple

from game.ai.belief import WAYS, count_ways, deal_world
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.kernel import (
    BEATEN,
    MAX_MOVES,
    State,
    draw,
    is_over,
    legal_moves,
    mix_bits,
    outcome,
    play,
)
from game.ai.network import policy, value
from game.ai.sampling import sample_index, softmax, uniform
from game.ai.solver import DECK, NODES, UNKNOWN, solve

GOLDEN = 0.6180339887498949  # its multiples spread most evenly over the unit interval
POLICY_COST, VALUE_COST = 50, 40  # in the solver's nodes
TEMPERATURE = 0.01
CERTAIN = 0.97  # beyond this, the value's word on an endgame is taken without the solver's
LAST_CARDS = 4  # from this stock on, a playout goes on to the endgame


class Plan(NamedTuple):
    """How far a playout goes, and how it judges an endgame."""

    bouts: int
    nodes: int  # for each call of the solver
    value_share: float  # the value's share beside the solver's answer
    solver_share: float  # the share of the solver's answer for the whole world, stock and all


@compiled
def _evaluate(weights: Floats, state: State, drawn: State, plan: Plan, memory: Ints) -> tuple[float, int]:
    """The attacker's value between two bouts, and the nodes that it took."""
    estimate = value(weights, state)
    if drawn.stock > 1 or abs(estimate) > CERTAIN:
        return estimate, VALUE_COST
    solved = solve(drawn, memory, plan.nodes)
    if solved != UNKNOWN:
        estimate = solved + plan.value_share * (estimate - solved)
    return estimate, VALUE_COST + plan.nodes - memory[NODES]


@compiled
def play_out(
    weights: Floats, state: State, deck: Ints, plan: Plan, rng: Ints, memory: Ints
) -> tuple[float, int]:
    """The value for seat 0, and the nodes that it took.

    It is a mean of the opinions after each bout: the early ones are steadier, the late ones truer.
    """
    moves, ratings = stack_ints(MAX_MOVES), stack_floats(MAX_MOVES)
    bouts, nodes_spent, result, undecided = plan.bouts, 0, 0.0, 1.0
    # In the last bouts the policy is too dull a model of good play, and open cards too sharp a one.
    solver_share = plan.solver_share
    while True:
        if state.phase >= BEATEN:
            bouts -= 1
            sign, drawn = 1 - 2 * state.attacker, draw(state, deck)
            if is_over(drawn):
                return result + undecided * sign * outcome(drawn), nodes_spent
            estimate, spent = _evaluate(weights, state, drawn, plan, memory)
            nodes_spent += spent
            if drawn.stock <= 1 or bouts <= (-3 if drawn.stock <= LAST_CARDS else 0):
                return result + undecided * sign * estimate, nodes_spent
            share = undecided * (0.1 if drawn.stock <= LAST_CARDS else min(0.5, drawn.stock / 25))
            state, result, undecided = drawn, result + share * sign * estimate, undecided - share
        if solver_share:
            for place in range(state.stock):
                memory[DECK + place] = deck[place]
            solved = solve(state, memory, 2 * plan.nodes)
            share = 0 if solved == UNKNOWN else undecided * solver_share
            result, undecided = result + share * solved * (1 - 2 * state.attacker), undecided - share
            nodes_spent, solver_share = nodes_spent + 2 * plan.nodes - memory[NODES], 0
        total, choice = legal_moves(state, moves), 0
        if total > 1:
            policy(weights, state, moves[:total], ratings)
            softmax(ratings[:total], TEMPERATURE if state.stock > 1 else 0.1, ratings)
            choice = sample_index(ratings[:total], uniform(rng))
            nodes_spent += POLICY_COST
        state = play(state, moves[choice])


@compiled
def evaluate_moves(
    weights: Floats,
    state: State,
    seat: int,
    odds: Floats,
    moves: Ints,
    plan: Plan,
    seed: int,
    first_world: int,
    memory: Ints,
    results: Floats,
) -> int:
    """Fill results[world, move] with the seat's values, and return the nodes spent.

    A world depends only on the seed and its number, so every move meets the same luck.
    The move 0 stands for leaving the choice to the policy.
    """
    ways, deck, rng = stack_floats(WAYS), stack_ints(36), stack_ints(1)
    count_ways(odds, ways)
    rng[0], nodes_spent = seed, 0
    start = uniform(rng)
    for row in range(len(results) // len(moves)):
        number = first_world + row
        rng[0] = mix_bits(seed + number)
        world = deal_world(state, seat, ways, (start + number * GOLDEN) % 1, rng, deck)
        world_seed = rng[0]
        for column in range(len(moves)):
            rng[0] = world_seed
            after = play(world, moves[column]) if moves[column] else world
            result, spent = play_out(weights, after, deck, plan, rng, memory)
            results[row * len(moves) + column] = result * (1 - 2 * seat)
            nodes_spent += spent
    return nodes_spent
