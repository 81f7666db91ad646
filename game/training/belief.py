"""Supervised training of the belief: games are played, and the hidden hand is the label."""

import math
from collections.abc import Iterator

import numpy as np

from game.ai.belief import (
    BELIEF_OUT,
    BELIEF_SHAPES,
    DRAWN_SHIFT,
    END_SHIFT,
    MAX_CARD_FEATURES,
    SEAT_SHIFT,
    WAYS,
    WIDTH,
    card_features,
    count_ways,
    odds_of,
    unseen_cards,
)
from game.ai.compiler import Floats, Ints, compiled, count, stack_floats, stack_ints
from game.ai.heuristics import heuristic_scores
from game.ai.kernel import BEATEN, HAND, MAX_MOVES, State, draw, legal_moves, mover, play
from game.ai.model import Model, aligned_zeros, layers_of
from game.ai.network import policy
from game.ai.sampling import sample_index, softmax, uniform
from game.training.selfplay import MAX_CHOICES, RULE_MIX, deal

SAMPLE_RATE = 0.2  # the share of positions learnt from; neighbours teach nearly the same
HEURISTIC_SHARE = 0.15  # the share of seats that play by the heuristics, as many people do
ROUND = 1_000
DECK_FEATURES, DECK_UNITS = 36 * MAX_CARD_FEATURES, 36 * WIDTH


@compiled
def _adagrad_step(belief: Floats, squares: Floats, index: int, gradient: float, rate: float) -> None:
    squares[index] += gradient * gradient
    belief[index] -= rate * gradient / math.sqrt(squares[index] + 0.1)


@compiled
def _train_on_position(
    belief: Floats, squares: Floats, state: State, seat: int, log: Ints, rate: float
) -> float:
    """Make the true hand likelier. Returns the log of how much likelier it was than by chance."""
    features, totals = stack_ints(DECK_FEATURES), stack_ints(36)
    units, odds, ways = stack_floats(DECK_UNITS), stack_floats(36), stack_floats(WAYS)
    above = stack_floats(WAYS)
    unseen, hidden = unseen_cards(state, seat)
    hand = unseen & (state.attack | state.defence)
    odds[:] = 0
    for card in range(36):
        if unseen >> card & 1:
            own = features[card * MAX_CARD_FEATURES :]
            totals[card] = card_features(state, seat, log, card, own)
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
        residual = with_card / all_hands - (hand >> card & 1)
        for unit in range(WIDTH):
            if units[card * WIDTH + unit] > 0:
                gradient = residual * belief[BELIEF_OUT + unit]
                for feature in features[card * MAX_CARD_FEATURES :][: totals[card]]:
                    _adagrad_step(belief, squares, feature * WIDTH + unit, gradient, rate)
    return gain


@compiled
def _train_on_game(
    weights: Floats, belief: Floats, squares: Floats, rules: int, rate: float, rng: Ints
) -> tuple[float, int]:
    deck, moves, log = stack_ints(36), stack_ints(MAX_MOVES), stack_ints(MAX_CHOICES)
    probabilities = stack_floats(MAX_MOVES)
    heuristic_seats = (uniform(rng) < HEURISTIC_SHARE) + 2 * (uniform(rng) < HEURISTIC_SHARE)
    state, gain, samples = deal(rules, deck, rng), 0.0, 0
    for made in range(MAX_CHOICES):
        if state.stock <= 1:
            break
        total, seat = legal_moves(state, moves), mover(state)
        if total > 1 and uniform(rng) < SAMPLE_RATE:
            gain += _train_on_position(belief, squares, state, seat, log[:made], rate)
            samples += 1
        if heuristic_seats >> seat & 1 or total == 1:
            heuristic_scores(state, moves[:total], True, probabilities)
            softmax(probabilities[:total], 0.7, probabilities)
        else:
            policy(weights, state, moves[:total], probabilities)
            softmax(probabilities[:total], 0.012, probabilities)
        move = moves[sample_index(probabilities[:total], uniform(rng))]
        after = play(state, move)
        state = draw(after, deck)
        drawn = count(state.attack ^ after.attack) << 3 * state.attacker
        drawn |= count(state.defence ^ after.defence) << 3 * (1 - state.attacker)
        log[made] = move | seat << SEAT_SHIFT | (after.phase >= BEATEN) << END_SHIFT | drawn << DRAWN_SHIFT
    return gain, samples


def train_belief(model: Model, rounds: int) -> Iterator[float]:
    """Train `model.belief` afresh. After each ROUND of games, yields the bits that it gains on a hand."""
    rng, squares = np.random.default_rng(0), aligned_zeros(BELIEF_SHAPES)
    features, out = layers_of(model.belief, BELIEF_SHAPES).values()
    features[:] = rng.normal(0, 0.02, features.shape)
    out[:, 0] = np.resize([0.4, -0.4], WIDTH)  # stays fixed: the features can scale themselves
    rng_state = rng.integers(2**62, size=1)
    for played in range(rounds):
        rate = 0.08 * (1 - played / rounds)
        mix = rng.choice(list(RULE_MIX), ROUND, p=list(RULE_MIX.values()))
        games = [_train_on_game(*model, squares, rules, rate, rng_state) for rules in mix]
        gain, samples = np.sum(games, axis=0)
        yield gain / samples / math.log(2)
    model.belief[:BELIEF_OUT][squares[:BELIEF_OUT] == 0] = 0
