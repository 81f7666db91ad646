"""Games of the policy against itself, written down as training samples for the value and the policy.

At each choice the value rates the position after each of a few candidate moves. The policy learns
to predict those ratings from the mover's view. The value learns from the ratings at later choices,
and in the end from the solver.
"""

from game.ai.bitboards import ALL, CARDS, HAND, MAX_MOVES, missing_cards
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.duel import LEAD
from game.ai.kernel import (
    ATTACKER,
    DEFENDER,
    DISCARD,
    FIELDS,
    MAX_SEATS,
    OVER,
    PHASE,
    PLAYING,
    RULES,
    SEATS,
    SEEN,
    STOCK,
    TRUMP,
    TURN,
    State,
    copy,
    draw,
    is_crowded,
    is_open,
    legal_moves,
    play,
    play_forced,
    side_of,
    sides_among,
)
from game.ai.network import policy, stakes, value
from game.ai.playouts import solve_for
from game.ai.sampling import sample_index, shuffle_into, softmax, uniform
from game.ai.solver import UNKNOWN
from game.ai.table_features import fill_slots

CANDIDATES = 4
MAX_CHOICES = 400  # a longer game is going round in circles, and is left there
EXPLORE = 0.04
PLAY_OUT = 0.1  # the share of games for two that go on after the solver knows their result
SOLVER_NODES = 15_000

# A sample is a row of integers (the state, the state after the move played, the candidates) and a row
# of floats (the candidates' ratings, and each slot's risk after the move, or NO_TARGET).
AFTER, MOVES = FIELDS, 2 * FIELDS
SAMPLE_INTS, SAMPLE_FLOATS = MOVES + CANDIDATES, CANDIDATES + MAX_SEATS
NO_TARGET = -1
GAME_RISKS = MAX_CHOICES * MAX_SEATS


@compiled
def deal(rules: int, seats: int, state: State, deck: Ints, rng: Ints) -> None:
    """A new game, which seat 0 leads."""
    state[:FIELDS] = 0
    state[RULES], state[SEATS], state[PLAYING], state[DEFENDER] = rules, seats, (1 << seats) - 1, 1
    state[DISCARD] = missing_cards(rules)
    state[STOCK] = shuffle_into(deck, ALL ^ state[DISCARD], rng)
    state[TRUMP], state[SEEN] = deck[0], state[DISCARD] | 1 << deck[0]
    dealer = int(uniform(rng) * seats)
    for card in range(seats * HAND):
        state[STOCK] -= 1
        state[(dealer + 1 + card) % seats] |= 1 << deck[state[STOCK]]


@compiled
def prove(state: State, memory: Ints, risks: Floats) -> bool:
    """Fill `risks` from the solver, if the position is open and small enough."""
    solved = solve_for(state, state[ATTACKER], memory, SOLVER_NODES) if is_open(state) else UNKNOWN
    for seat in range(MAX_SEATS if solved != UNKNOWN else 0):
        side = side_of(state, seat)
        risks[seat] = (
            (side >> state[ATTACKER] & 1) * (1 - solved) + (side >> state[DEFENDER] & 1) * (1 + solved)
        ) / 2
    return solved != UNKNOWN


@compiled
def _shortlist(moves: Ints, ratings: Floats, rng: Ints) -> int:
    """Bring the best moves to the front, and a random one, so that no move stays misjudged."""
    kept = min(len(moves), CANDIDATES)
    for place in range(kept):
        best = place
        for index in range(place + 1, len(moves)):
            if ratings[index] > ratings[best]:
                best = index
        if place == CANDIDATES - 1 and uniform(rng) < 0.6:
            best = place + int(uniform(rng) * (len(moves) - place))
        moves[place], moves[best] = moves[best], moves[place]
        ratings[place], ratings[best] = ratings[best], ratings[place]
    return kept


@compiled
def _write_targets(after: State, crowded: bool, risks: Floats, targets: Floats) -> None:
    targets[:MAX_SEATS] = NO_TARGET
    if after[PHASE] != OVER and is_crowded(after) == crowded:
        slots = stack_ints(MAX_SEATS)
        fill_slots(after, after[ATTACKER], after[DEFENDER], slots)
        for slot in range(sides_among(after, after[PLAYING])):
            targets[slot] = risks[slots[slot]]


@compiled
def play_game(
    weights: Floats,
    rules: int,
    seats: int,
    temperature: float,
    trace: float,
    rng: Ints,
    memory: Ints,
    ints: Ints,
    floats: Floats,
) -> int:
    """Play one game, or a crowd's until two hands are left; write its samples, and say how many."""
    state, after, deck, moves = (
        stack_ints(FIELDS),
        stack_ints(FIELDS),
        stack_ints(CARDS),
        stack_ints(MAX_MOVES),
    )
    ratings, probabilities, risks = stack_floats(MAX_MOVES), stack_floats(CANDIDATES), stack_floats(MAX_SEATS)
    # Each seat's risks after the move played at each choice, and by what followed it.
    played, followed, traces = stack_floats(GAME_RISKS), stack_floats(GAME_RISKS), stack_floats(MAX_CHOICES)
    deal(rules, seats, state, deck, rng)
    samples, proven, crowded, play_out = 0, False, seats > 2, uniform(rng) < PLAY_OUT
    while samples < MAX_CHOICES:
        last = followed[max(0, samples - 1) * MAX_SEATS :]
        if state[PHASE] == OVER and not proven:
            value(weights, state, last)
        if state[PHASE] == LEAD and not proven:
            proven = prove(state, memory, last)
        if state[PHASE] == OVER or (proven and not play_out) or is_crowded(state) != crowded:
            break
        total = legal_moves(state, moves)
        if total == 1:
            play(state, moves[0])
            draw(state, deck)
            continue

        policy(weights, state, moves[:total], ratings)
        total = _shortlist(moves[:total], ratings, rng)
        softmax(ratings[:total], temperature, probabilities)
        exploring = uniform(rng) < EXPLORE
        choice = int(uniform(rng) * total) if exploring else sample_index(probabilities[:total], uniform(rng))
        row, labels = ints[samples * SAMPLE_INTS :], floats[samples * SAMPLE_FLOATS :]
        row[MOVES:SAMPLE_INTS] = 0
        backing_up = samples > 0 and not proven
        if backing_up:
            last[:MAX_SEATS], traces[samples - 1] = 0, 0 if exploring else trace
        for index in range(total):
            copy(state, after)
            play(after, moves[index])
            play_forced(after)
            value(weights, after, risks)
            row[MOVES + index], labels[index] = moves[index], (1 - 2 * risks[state[TURN]]) / stakes(state)
            for seat in range(MAX_SEATS if backing_up else 0):
                last[seat] += probabilities[index] * risks[seat]
            if index == choice:
                for seat in range(MAX_SEATS):
                    played[samples * MAX_SEATS + seat] = followed[samples * MAX_SEATS + seat] = risks[seat]
                copy(after, row[AFTER:])
        copy(state, row)
        copy(row[AFTER:], state)
        draw(state, deck)
        traces[samples], samples, proven = 0, samples + 1, False

    td_errors = stack_floats(MAX_SEATS)
    td_errors[:] = 0
    for sample in range(samples - 1, -1, -1):
        for seat in range(MAX_SEATS):
            risks[seat] = followed[sample * MAX_SEATS + seat] + traces[sample] * td_errors[seat]
            td_errors[seat] = risks[seat] - played[sample * MAX_SEATS + seat]
        targets = floats[sample * SAMPLE_FLOATS + CANDIDATES :]
        _write_targets(ints[sample * SAMPLE_INTS + AFTER :], crowded, risks, targets)
    return samples
