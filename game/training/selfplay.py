"""Games of the policy against itself, written down as training samples for the value and the policy.

At each choice the value rates the position after each of a few candidate moves. The policy learns
to predict those ratings from the mover's view. The value learns from the ratings at later choices,
and in the end from the solver.
"""

from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.kernel import (
    AFTER_TAKE,
    ALL,
    FIELDS,
    FIRST_FIVE,
    LEAD,
    MAX_MOVES,
    TAKEN,
    THROW_IN,
    TRANSFERS,
    State,
    draw,
    is_over,
    legal_moves,
    mover,
    play,
    play_forced,
    save,
)
from game.ai.network import policy, value
from game.ai.sampling import sample_index, shuffle_into, softmax, uniform
from game.ai.solver import UNKNOWN, solve

RULE_MIX = {
    THROW_IN: 0.72,
    THROW_IN | FIRST_FIVE: 0.02,
    THROW_IN | AFTER_TAKE: 0.02,
    THROW_IN | AFTER_TAKE | FIRST_FIVE: 0.05,
    THROW_IN | TRANSFERS: 0.09,
    THROW_IN | TRANSFERS | FIRST_FIVE: 0.01,
    THROW_IN | TRANSFERS | AFTER_TAKE: 0.02,
    THROW_IN | TRANSFERS | AFTER_TAKE | FIRST_FIVE: 0.03,
    0: 0.04,
}
CANDIDATES = 4
MAX_CHOICES = 200  # choices; a longer game is going round in circles, and counts as a draw
EXPLORE = 0.04
PLAY_OUT = 0.1  # the share of games that go on after the solver knows their result
SOLVER_NODES = 15_000

# A sample is a row of integers (the state, the state after the move played, the candidates)
# and a row of floats (the candidates' ratings, the target for the state after the move).
AFTER, MOVES = FIELDS, 2 * FIELDS
STOCK, ATTACKER = State._fields.index("stock"), State._fields.index("attacker")
SAMPLE_INTS, SAMPLE_FLOATS = MOVES + CANDIDATES, CANDIDATES + 1


@compiled
def deal(rules: int, deck: Ints, rng: Ints) -> State:
    shuffle_into(deck, ALL, rng)
    return draw(State(0, 0, 0, 0, 0, 1 << deck[0], 36, TAKEN, 0, deck[0], rules), deck)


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
def play_game(
    weights: Floats,
    rules: int,
    temperature: float,
    trace: float,
    rng: Ints,
    memory: Ints,
    ints: Ints,
    floats: Floats,
) -> int:
    """Play one game, write its samples, and say how many there are."""
    deck, moves = stack_ints(36), stack_ints(MAX_MOVES)
    ratings, probabilities = stack_floats(MAX_MOVES), stack_floats(CANDIDATES)
    # Values for seat 0: of the move played at each choice, and of what followed it.
    played, followed, traces = stack_floats(MAX_CHOICES), stack_floats(MAX_CHOICES), stack_floats(MAX_CHOICES)
    state, samples, proven = deal(rules, deck, rng), 0, False
    play_out = uniform(rng) < PLAY_OUT
    while samples < MAX_CHOICES:
        if state.phase == LEAD and state.stock <= 1 and not proven:
            result = solve(state, memory, SOLVER_NODES)
            proven = result != UNKNOWN
            if proven:
                followed[samples - 1], traces[samples - 1] = result * (1 - 2 * state.attacker), 0
        if is_over(state) or (proven and not play_out):
            break
        total = legal_moves(state, moves)
        if total == 1:
            state = draw(play(state, moves[0]), deck)
            continue

        policy(weights, state, moves[:total], ratings)
        total = _shortlist(moves[:total], ratings, rng)
        softmax(ratings[:total], temperature, probabilities)
        exploring = uniform(rng) < EXPLORE
        choice = int(uniform(rng) * total) if exploring else sample_index(probabilities[:total], uniform(rng))
        row, labels = ints[samples * SAMPLE_INTS :], floats[samples * SAMPLE_FLOATS :]
        row[MOVES:SAMPLE_INTS] = 0
        expected = 0.0
        for index in range(total):
            after = play_forced(play(state, moves[index]))
            rating = value(weights, after) * (1 - 2 * after.attacker)
            row[MOVES + index], labels[index] = moves[index], rating * (1 - 2 * mover(state))
            expected += probabilities[index] * rating
            if index == choice:
                played[samples] = rating
                save(after, row[AFTER:])
        if samples and not proven:
            followed[samples - 1], traces[samples - 1] = expected, 0 if exploring else trace
        followed[samples], traces[samples] = 0, 0
        save(state, row)
        state = draw(play_forced(play(state, moves[choice])), deck)
        samples, proven = samples + 1, False

    td_error = 0.0
    for sample in range(samples - 1, -1, -1):
        target = followed[sample] + traces[sample] * td_error
        td_error = target - played[sample]
        attacker = ints[sample * SAMPLE_INTS + AFTER + ATTACKER]
        floats[sample * SAMPLE_FLOATS + CANDIDATES] = target * (1 - 2 * attacker)
    return samples
