"""Games of the policy against itself, written down as lessons for the value and the policy.

At each choice the value rates the position after each of a few candidate moves. The policy learns
to predict those ratings from the mover's view. The value learns from the ratings at later choices,
and in the end from the solver.
"""

from game.ai.chance import pick, shuffle_into, softmax, uniform
from game.ai.compiler import Floats, Ints, compiled, stack_floats, stack_ints
from game.ai.kernel import (
    AFTER_TAKE,
    ALL,
    FIELDS,
    FIRST_FIVE,
    LEAD,
    MOST_MOVES,
    TAKEN,
    THROW_IN,
    TRANSFERS,
    State,
    draw,
    is_over,
    legal_moves,
    mover,
    play,
    save,
    settle,
)
from game.ai.network import policy, value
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
LONGEST = 200  # choices; a longer game is going round in circles, and counts as a draw
EXPLORE = 0.04
PLAY_OUT = 0.1  # the share of games that go on after the solver knows their result
SOLVER_NODES = 15_000

# A lesson is a row of integers (the state, the state after the move played, the candidates)
# and a row of floats (the candidates' ratings, the target for the state after the move).
AFTER, MOVES = FIELDS, 2 * FIELDS
STOCK, ATTACKER = State._fields.index("stock"), State._fields.index("attacker")
LESSON_INTS, LESSON_FLOATS = MOVES + CANDIDATES, CANDIDATES + 1


@compiled
def deal(rules: int, pile: Ints, dice: Ints) -> State:
    shuffle_into(pile, ALL, dice)
    return draw(State(0, 0, 0, 0, 0, 1 << pile[0], 36, TAKEN, 0, pile[0], rules), pile)


@compiled
def _shortlist(moves: Ints, ratings: Floats, dice: Ints) -> int:
    """Bring the best moves to the front, and a random one, so that no move stays misjudged."""
    kept = min(len(moves), CANDIDATES)
    for place in range(kept):
        best = place
        for index in range(place + 1, len(moves)):
            if ratings[index] > ratings[best]:
                best = index
        if place == CANDIDATES - 1 and uniform(dice) < 0.6:
            best = place + int(uniform(dice) * (len(moves) - place))
        moves[place], moves[best] = moves[best], moves[place]
        ratings[place], ratings[best] = ratings[best], ratings[place]
    return kept


@compiled
def play_game(
    weights: Floats,
    rules: int,
    temperature: float,
    trace: float,
    dice: Ints,
    memory: Ints,
    ints: Ints,
    floats: Floats,
) -> int:
    """Play one game, write its lessons, and say how many there are."""
    pile, moves = stack_ints(36), stack_ints(MOST_MOVES)
    ratings, shares = stack_floats(MOST_MOVES), stack_floats(CANDIDATES)
    # Values for seat 0: of the move played at each choice, and of what followed it.
    played, followed, carry = stack_floats(LONGEST), stack_floats(LONGEST), stack_floats(LONGEST)
    state, lessons, proven = deal(rules, pile, dice), 0, False
    play_out = uniform(dice) < PLAY_OUT
    while lessons < LONGEST:
        if state.phase == LEAD and state.stock <= 1 and not proven:
            result = solve(state, memory, SOLVER_NODES)
            proven = result != UNKNOWN
            if proven:
                followed[lessons - 1], carry[lessons - 1] = result * (1 - 2 * state.attacker), 0
        if is_over(state) or (proven and not play_out):
            break
        total = legal_moves(state, moves)
        if total == 1:
            state = draw(play(state, moves[0]), pile)
            continue

        policy(weights, state, moves[:total], ratings)
        total = _shortlist(moves[:total], ratings, dice)
        softmax(ratings[:total], temperature, shares)
        exploring = uniform(dice) < EXPLORE
        choice = int(uniform(dice) * total) if exploring else pick(shares[:total], uniform(dice))
        row, notes = ints[lessons * LESSON_INTS :], floats[lessons * LESSON_FLOATS :]
        row[MOVES:LESSON_INTS] = 0
        expected = 0.0
        for index in range(total):
            after = settle(play(state, moves[index]))
            rating = value(weights, after) * (1 - 2 * after.attacker)
            row[MOVES + index], notes[index] = moves[index], rating * (1 - 2 * mover(state))
            expected += shares[index] * rating
            if index == choice:
                played[lessons] = rating
                save(after, row[AFTER:])
        if lessons and not proven:
            followed[lessons - 1], carry[lessons - 1] = expected, 0 if exploring else trace
        followed[lessons], carry[lessons] = 0, 0
        save(state, row)
        state = draw(settle(play(state, moves[choice])), pile)
        lessons, proven = lessons + 1, False

    surprise = 0.0
    for lesson in range(lessons - 1, -1, -1):
        target = followed[lesson] + carry[lesson] * surprise
        surprise = target - played[lesson]
        attacker = ints[lesson * LESSON_INTS + AFTER + ATTACKER]
        floats[lesson * LESSON_FLOATS + CANDIDATES] = target * (1 - 2 * attacker)
    return lessons
