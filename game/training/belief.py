"""Teaching the belief to read an opponent: games are played, and the hidden hand is the answer."""

import math
from collections.abc import Iterator

import numpy as np

from game.ai.belief import (
    BELIEF_OUT,
    BELIEF_SHAPES,
    DRAWN_SHIFT,
    END_SHIFT,
    MOST_CLUES,
    SEAT_SHIFT,
    WAYS,
    WIDTH,
    count_ways,
    list_clues,
    odds_of,
    unseen_cards,
)
from game.ai.brain import Brain, blank, layers_of
from game.ai.chance import pick, softmax, uniform
from game.ai.compiler import Floats, Ints, compiled, count, stack_floats, stack_ints
from game.ai.habits import appeal
from game.ai.kernel import BEATEN, HAND, MOST_MOVES, State, draw, legal_moves, mover, play
from game.ai.network import policy
from game.training.selfplay import LONGEST, RULE_MIX, deal

STUDIED = 0.2  # the share of positions learnt from; neighbours teach nearly the same
BY_HABIT = 0.15  # the share of seats that play by rules of thumb, as many people do
ROUND = 1_000
ALL_CLUES, ALL_UNITS = 36 * MOST_CLUES, 36 * WIDTH


@compiled
def _nudge(belief: Floats, squares: Floats, index: int, slope: float, rate: float) -> None:
    squares[index] += slope * slope  # Adagrad
    belief[index] -= rate * slope / math.sqrt(squares[index] + 0.1)


@compiled
def _study(belief: Floats, squares: Floats, state: State, seat: int, log: Ints, rate: float) -> float:
    """Make the true hand likelier. Returns the log of how much likelier it was than by chance."""
    clues, totals = stack_ints(ALL_CLUES), stack_ints(36)
    units, odds, ways = stack_floats(ALL_UNITS), stack_floats(36), stack_floats(WAYS)
    above = stack_floats(WAYS)
    unseen, hidden = unseen_cards(state, seat)
    hand = unseen & (state.attack | state.defence)
    odds[:] = 0
    for card in range(36):
        if unseen >> card & 1:
            own = clues[card * MOST_CLUES :]
            totals[card] = list_clues(state, seat, log, card, own)
            odds[card] = odds_of(belief, own[: totals[card]], units[card * WIDTH :])
    count_ways(odds, ways)
    all_hands = ways[36 * (HAND + 1) + hidden]
    gain = -math.log(all_hands)
    for held in range(hidden):
        gain += math.log((count(unseen) - held) / (held + 1))

    above[:] = 0  # as `ways`, among the cards above this one
    above[0] = 1
    for card in range(35, -1, -1):
        if not unseen >> card & 1:
            continue
        with_card = 0.0
        for held in range(hidden):
            with_card += odds[card] * above[held] * ways[card * (HAND + 1) + hidden - 1 - held]
        for held in range(hidden, 0, -1):
            above[held] += odds[card] * above[held - 1]
        gain += (hand >> card & 1) * math.log(odds[card])
        miss = with_card / all_hands - (hand >> card & 1)
        for unit in range(WIDTH):
            if units[card * WIDTH + unit] > 0:
                for clue in clues[card * MOST_CLUES :][: totals[card]]:
                    _nudge(belief, squares, clue * WIDTH + unit, miss * belief[BELIEF_OUT + unit], rate)
    return gain


@compiled
def _watch_game(
    weights: Floats, belief: Floats, squares: Floats, rules: int, rate: float, dice: Ints
) -> tuple[float, int]:
    pile, moves, log = stack_ints(36), stack_ints(MOST_MOVES), stack_ints(LONGEST)
    shares = stack_floats(MOST_MOVES)
    by_habit = (uniform(dice) < BY_HABIT) + 2 * (uniform(dice) < BY_HABIT)
    state, gain, studied = deal(rules, pile, dice), 0.0, 0
    for made in range(LONGEST):
        if state.stock <= 1:
            break
        total, seat = legal_moves(state, moves), mover(state)
        if total > 1 and uniform(dice) < STUDIED:
            gain += _study(belief, squares, state, seat, log[:made], rate)
            studied += 1
        if by_habit >> seat & 1 or total == 1:
            appeal(state, moves[:total], True, shares)
            softmax(shares[:total], 0.7, shares)
        else:
            policy(weights, state, moves[:total], shares)
            softmax(shares[:total], 0.012, shares)
        move = moves[pick(shares[:total], uniform(dice))]
        after = play(state, move)
        state = draw(after, pile)
        drawn = count(state.attack ^ after.attack) << 3 * state.attacker
        drawn |= count(state.defence ^ after.defence) << 3 * (1 - state.attacker)
        log[made] = move | seat << SEAT_SHIFT | (after.phase >= BEATEN) << END_SHIFT | drawn << DRAWN_SHIFT
    return gain, studied


def teach_belief(brain: Brain, rounds: int) -> Iterator[float]:
    """Train `brain.belief` afresh. After each ROUND of games, yields the bits that it gains on a hand."""
    rng, squares = np.random.default_rng(0), blank(BELIEF_SHAPES)
    clues, out = layers_of(brain.belief, BELIEF_SHAPES).values()
    clues[:] = rng.normal(0, 0.02, clues.shape)
    out[:, 0] = np.resize([0.4, -0.4], WIDTH)  # stays fixed: the clues can scale themselves
    dice = rng.integers(2**62, size=1)
    for played in range(rounds):
        rate = 0.08 * (1 - played / rounds)
        mix = rng.choice(list(RULE_MIX), ROUND, p=list(RULE_MIX.values()))
        gain, studied = np.sum([_watch_game(*brain, squares, rules, rate, dice) for rules in mix], axis=0)
        yield gain / studied / math.log(2)
    brain.belief[:BELIEF_OUT][squares[:BELIEF_OUT] == 0] = 0
