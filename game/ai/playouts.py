"""Playouts of moves in sampled worlds. Each seat's policy sees only its own view."""

from typing import NamedTuple

from game.ai import kernel
from game.ai.belief import deal_world
from game.ai.bitboards import CARDS, MAX_MOVES, mix_bits
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.duel import BEATEN
from game.ai.kernel import ATTACKER, FIELDS, MAX_SEATS, OVER, PHASE, PLAYING, STOCK, State
from game.ai.network import policy, value
from game.ai.sampling import sample_index, softmax, uniform
from game.ai.solver import DECK, NODES, UNKNOWN, TranspositionTable, solve

GOLDEN = 0.6180339887498949  # its multiples spread most evenly over the unit interval
POLICY_COST, VALUE_COST = 50, 40  # in the solver's nodes
TEMPERATURE = 0.01
CERTAIN = 0.97  # an endgame that the value network is this sure of is not solved
LAST_CARDS = 4  # with no more cards than these to come, a playout goes on to the endgame


class Plan(NamedTuple):
    """How far a playout goes, and how it scores an endgame."""

    bouts: int
    nodes: int  # for each call of the solver
    value_share: float  # the value's share beside the solver's answer
    solver_share: float  # the share of the solver's answer for the whole world, stock and all


@compiled
def solve_for(state: State, seat: int, tt: TranspositionTable, nodes: int) -> int:
    """Solve the position as `solve` does, but return the value to this seat's side."""
    solved = solve(kernel.duel_of(state, state[ATTACKER]), tt, nodes)
    return solved if solved == UNKNOWN or kernel.side_of(state, seat) >> state[ATTACKER] & 1 else -solved


@compiled
def play_out(
    weights: Floats, state: State, seat: int, deck: Ints, plan: Plan, rng: Ints, tt: TranspositionTable
) -> tuple[float, int]:
    """Play on by the policy. Return the seat's value, from -1 to 1, and the nodes spent.

    The value blends the estimates after each bout: early ones vary less, and late ones are less biased.
    """
    moves, ratings, risks = stack_ints(MAX_MOVES), stack_floats(MAX_MOVES), stack_floats(MAX_SEATS)
    bouts, nodes_spent, result, undecided = plan.bouts, 0, 0.0, 1.0
    # In the last bouts the policy plays too weakly and a solver with open cards too well, so mix the two.
    solver_share = plan.solver_share
    while True:
        if state[PHASE] >= BEATEN:
            value(weights, state, risks)
            estimate, bouts, nodes_spent = 1 - 2 * risks[seat], bouts - 1, nodes_spent + VALUE_COST
            if state[PHASE] == OVER or not state[PLAYING] & kernel.side_of(state, seat):
                return result + undecided * estimate, nodes_spent
            kernel.draw(state, deck)
            if kernel.is_open(state) and abs(estimate) <= CERTAIN:
                solved = solve_for(state, seat, tt, plan.nodes)
                nodes_spent += plan.nodes - tt[NODES]
                if solved != UNKNOWN:
                    estimate = solved + plan.value_share * (estimate - solved)
            to_come = kernel.cards_to_come(state)
            if kernel.is_open(state) or bouts <= (-3 if to_come <= LAST_CARDS else 0):
                return result + undecided * estimate, nodes_spent
            share = undecided * (0.1 if to_come <= LAST_CARDS else min(0.5, to_come / 25))
            result, undecided = result + share * estimate, undecided - share
        if solver_share:
            for place in range(state[STOCK]):
                tt[DECK + place] = deck[place]
            solved = solve_for(state, seat, tt, 2 * plan.nodes)
            share = 0 if solved == UNKNOWN else undecided * solver_share
            result, undecided = result + share * solved, undecided - share
            nodes_spent, solver_share = nodes_spent + 2 * plan.nodes - tt[NODES], 0
        total, choice = kernel.legal_moves(state, moves), 0
        if total > 1:
            policy(weights, state, moves[:total], ratings)
            softmax(ratings[:total], 0.1 if kernel.is_open(state) else TEMPERATURE, ratings)
            choice = sample_index(ratings[:total], uniform(rng))
            nodes_spent += POLICY_COST
        kernel.play(state, moves[choice])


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
    tt: TranspositionTable,
    results: Floats,
) -> int:
    """Fill results[world, move] with the seat's values, and return the nodes spent.

    A world depends only on the seed and its number, so all moves share their luck (common random numbers).
    The move 0 leaves the choice to the policy.
    """
    world, after, deck, rng = stack_ints(FIELDS), stack_ints(FIELDS), stack_ints(CARDS), stack_ints(1)
    rng[0], nodes_spent = seed, 0
    start = uniform(rng)
    for row in range(len(results) // len(moves)):
        number = first_world + row
        rng[0] = mix_bits(seed + number)
        kernel.copy(state, world)
        deal_world(world, seat, odds, (start + number * GOLDEN) % 1, rng, deck)
        world_seed = rng[0]
        for column in range(len(moves)):
            rng[0] = world_seed
            kernel.copy(world, after)
            if moves[column]:
                kernel.play(after, moves[column])
            result, spent = play_out(weights, after, seat, deck, plan, rng, tt)
            results[row * len(moves) + column] = result
            nodes_spent += spent
    return nodes_spent
