"""Games of the policy against itself, recorded as training samples for the value and the policy.

At each choice the value rates the position after each of a few candidate moves. The policy learns to
predict those ratings from the mover's view. The value learns by temporal differences with eligibility
traces (Sutton, 1988), and at the end from the solver.
"""

from random import Random

from game.ai import kernel
from game.ai.bitboards import ALL, CARDS, HAND, MAX_MOVES, SPADES, SPADES_ONLY, missing_cards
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
)
from game.ai.network import policy, stakes, value
from game.ai.playouts import solve_for
from game.ai.sampling import sample_index, shuffle_into, softmax, uniform
from game.ai.solver import UNKNOWN, TranspositionTable
from game.ai.table_features import fill_slots
from game.engine.variants import HAND_SIZE, Rules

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
    """Deal a new game, which seat 0 leads."""
    state[:FIELDS] = 0
    state[RULES], state[SEATS] = rules, seats
    state[PLAYING], state[DEFENDER] = (1 << seats) - 1, 1
    state[DISCARD] = missing_cards(rules)
    state[STOCK] = shuffle_into(deck, ALL ^ state[DISCARD], rng)
    while rules & SPADES_ONLY and SPADES >> deck[0] & 1:
        shuffle_into(deck, ALL ^ state[DISCARD], rng)
    state[TRUMP], state[SEEN] = deck[0], state[DISCARD] | 1 << deck[0]
    dealer = int(uniform(rng) * seats)
    for card in range(seats * HAND):
        state[STOCK] -= 1
        state[(dealer + 1 + card) % seats] |= 1 << deck[state[STOCK]]


@compiled
def prove(state: State, tt: TranspositionTable, risks: Floats) -> bool:
    """Fill `risks` from the solver. Return False unless the position is open and small enough."""
    solved = solve_for(state, state[ATTACKER], tt, SOLVER_NODES) if kernel.is_open(state) else UNKNOWN
    for seat in range(MAX_SEATS if solved != UNKNOWN else 0):
        side = kernel.side_of(state, seat)
        risks[seat] = (
            (side >> state[ATTACKER] & 1) * (1 - solved) + (side >> state[DEFENDER] & 1) * (1 + solved)
        ) / 2
    return solved != UNKNOWN


@compiled
def _shortlist(moves: Ints, ratings: Floats, rng: Ints) -> int:
    """Move the best moves to the front, often with a random one for exploration. Return their count."""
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
    if after[PHASE] != OVER and kernel.is_crowded(after) == crowded:
        slots = stack_ints(MAX_SEATS)
        fill_slots(after, after[ATTACKER], after[DEFENDER], slots)
        for slot in range(kernel.sides_among(after, after[PLAYING])):
            targets[slot] = risks[slots[slot]]


@compiled
def play_game(
    weights: Floats,
    rules: int,
    seats: int,
    temperature: float,
    trace: float,
    rng: Ints,
    tt: TranspositionTable,
    ints: Ints,
    floats: Floats,
) -> int:
    """Play one game, or a crowd's until two hands are left. Write its samples, and return their count."""
    state, after = stack_ints(FIELDS), stack_ints(FIELDS)
    deck, moves = stack_ints(CARDS), stack_ints(MAX_MOVES)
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
            proven = prove(state, tt, last)
        if state[PHASE] == OVER or (proven and not play_out) or kernel.is_crowded(state) != crowded:
            break
        total = kernel.legal_moves(state, moves)
        if total == 1:
            kernel.play(state, moves[0])
            kernel.draw(state, deck)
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
            kernel.copy(state, after)
            kernel.play(after, moves[index])
            kernel.play_forced(after)
            value(weights, after, risks)
            row[MOVES + index], labels[index] = (moves[index], (1 - 2 * risks[state[TURN]]) / stakes(state))
            for seat in range(MAX_SEATS if backing_up else 0):
                last[seat] += probabilities[index] * risks[seat]
            if index == choice:
                for seat in range(MAX_SEATS):
                    played[samples * MAX_SEATS + seat] = followed[samples * MAX_SEATS + seat] = risks[seat]
                kernel.copy(after, row[AFTER:])
        kernel.copy(state, row)
        kernel.copy(row[AFTER:], state)
        kernel.draw(state, deck)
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


def random_table(stack: str, rng: Random, customs: bool = False) -> Rules:
    """Draw the rules of a training game, about as often as people are expected to play them.

    With `customs` the table has spades only, showing a trump, or both; otherwise it has neither.
    """

    def chance(share: float) -> bool:
        return rng.random() < share

    crowd = stack == "crowd"
    seats = rng.choices((3, 4, 5, 6), (30, 42, 8, 20))[0] if crowd else 2
    deck = rng.choices((24, 36, 52), (7 * (seats * HAND_SIZE <= 24), 78, 15))[0]
    teams, usual = seats in (4, 6) and chance(0.3), chance(0.45 if crowd else 0.15)
    show, spades = (
        rng.choices([(True, False), (False, True), (True, True)], (40, 54, 6))[0]
        if customs
        else (False, False)
    )
    return Rules(
        throw_in=chance(0.96),
        transfer=show or chance(0.22 if crowd else 0.15),
        after_take=usual != chance(0.05),
        first_five=usual != chance(0.05),
        draw_in_turn=usual != chance(0.05),
        seats=seats,
        deck=deck,
        teams=teams,
        neighbours=crowd and not teams and chance(0.1),
        show_trump=show,
        no_first_transfer=customs and chance(0.25),
        spades_only=spades,
    )
