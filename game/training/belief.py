"""Supervised training of the belief: games are played, and the hidden hand is the label."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from game.ai import kernel
from game.ai.belief import (
    BELIEF_OUT,
    BELIEF_SHAPES,
    BELIEF_WEIGHTS,
    CUSTOMS,
    DRAWN_SHIFT,
    END_SHIFT,
    MAX_CARD_FEATURES,
    WAYS,
    WIDTH,
    card_features,
    count_ways,
    hidden_count,
    odds_of,
    unseen_cards,
)
from game.ai.bitboards import CARDS, HAND, MAX_MOVES, SHOW_TRUMP, SPADES_ONLY
from game.ai.compiler import Floats, Ints, compiled, count, stack_floats, stack_ints
from game.ai.duel import BEATEN
from game.ai.encoding import flags
from game.ai.heuristics import heuristic_scores
from game.ai.kernel import DRAWS, FIELDS, OVER, PHASE, RULES, TURN, State
from game.ai.model import Model, aligned_zeros, layers_of
from game.ai.network import policy
from game.ai.sampling import sample_index, softmax, uniform
from game.training.selfplay import MAX_CHOICES, deal, random_table

SAMPLE_RATE = 0.2  # the share of positions learnt from; neighbours teach nearly the same
HEURISTIC_SHARE = 0.15  # the share of seats that play by the heuristics, as many people do
ROUND = 1_000
DECK_FEATURES, DECK_UNITS, LOG = CARDS * MAX_CARD_FEATURES, CARDS * WIDTH, 2 * MAX_CHOICES


@compiled
def _adagrad_step(belief: Floats, squares: Floats, index: int, gradient: float, rate: float) -> None:
    squares[index] += gradient * gradient
    belief[index] -= rate * gradient / math.sqrt(squares[index] + 0.1)


@compiled
def _train_on_position(
    belief: Floats, squares: Floats, state: State, seat: int, holder: int, log: Ints, rate: float
) -> float:
    """Raise the likelihood of the holder's true hand. Return its log ratio to a uniform guess.

    A game with customs teaches only their rows.
    """
    first = CUSTOMS if state[RULES] & (SHOW_TRUMP | SPADES_ONLY) else 0
    features, totals = stack_ints(DECK_FEATURES), stack_ints(CARDS)
    units, odds, ways = stack_floats(DECK_UNITS), stack_floats(CARDS), stack_floats(WAYS)
    above = stack_floats(WAYS)
    unseen, hidden = unseen_cards(state, seat), hidden_count(state, holder)
    hand = unseen & state[holder]
    odds[:] = 0
    for card in range(CARDS):
        if unseen >> card & 1:
            own = features[card * MAX_CARD_FEATURES :]
            totals[card] = card_features(state, seat, holder, log, card, own)
            odds[card] = odds_of(belief, own[: totals[card]], units[card * WIDTH :])
    count_ways(odds, ways)
    all_hands = ways[CARDS * (HAND + 1) + hidden]
    gain = -math.log(all_hands)
    for held in range(hidden):
        gain += math.log((count(unseen) - held) / (held + 1))

    above[:] = 0  # as `ways`, among the cards above this one
    above[0] = 1
    for card in range(CARDS - 1, -1, -1):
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
                    if feature >= first:
                        _adagrad_step(belief, squares, feature * WIDTH + unit, gradient, rate)
    return gain


@compiled
def _train_on_game(
    weights: Floats, belief: Floats, squares: Floats, rules: int, seats: int, rate: float, rng: Ints
) -> tuple[float, int]:
    state, deck, moves, log = stack_ints(FIELDS), stack_ints(CARDS), stack_ints(MAX_MOVES), stack_ints(LOG)
    probabilities, heuristic_seats, gain, samples = stack_floats(MAX_MOVES), 0, 0.0, 0
    for seat in range(seats):
        heuristic_seats |= (uniform(rng) < HEURISTIC_SHARE) << seat
    deal(rules, seats, state, deck, rng)
    stack = kernel.is_crowded(state) * BELIEF_WEIGHTS
    for made in range(0, LOG, 2):
        if state[PHASE] == OVER or kernel.is_open(state):
            break
        total, seat = kernel.legal_moves(state, moves), state[TURN]
        holder = (seat + 1 + int(uniform(rng) * (seats - 1))) % seats
        if total > 1 and hidden_count(state, holder) and uniform(rng) < SAMPLE_RATE:
            gain += _train_on_position(belief[stack:], squares[stack:], state, seat, holder, log[:made], rate)
            samples += 1
        if heuristic_seats >> seat & 1 or total == 1:
            heuristic_scores(kernel.movers_duel(state), moves[:total], True, probabilities)
            softmax(probabilities[:total], 0.7, probabilities)
        else:
            policy(weights, state, moves[:total], probabilities)
            softmax(probabilities[:total], 0.012, probabilities)
        log[made] = moves[sample_index(probabilities[:total], uniform(rng))]
        kernel.play(state, log[made])
        log[made + 1], draws = seat | (state[PHASE] >= BEATEN) << END_SHIFT, state[DRAWS]
        while draws:
            log[made + 1] |= (draws >> 3 & 7) << DRAWN_SHIFT + 3 * (draws & 7)
            draws >>= 6
        kernel.draw(state, deck)
    return gain, samples


def train_belief(model: Model, stack: str, rounds: int, customs: bool = False) -> Iterator[float]:
    """Train a stack's belief afresh, or its customs' rows. Yield the bits gained on a hand in each ROUND."""
    rng, tables_rng, squares = np.random.default_rng(0), Random(0), aligned_zeros(BELIEF_SHAPES)
    features, out = layers_of(model.belief, stack, BELIEF_SHAPES).values()
    rows = slice(CUSTOMS if customs else 0, None)
    features[rows] = 0 if customs else rng.normal(0, 0.02, features.shape)
    out[:] = np.resize([0.4, -0.4], WIDTH)  # stays fixed: the features can scale themselves
    rng_state = rng.integers(2**62, size=1)
    for played in range(rounds):
        rate = 0.08 * (1 - played / rounds)
        tables = (random_table(stack, tables_rng, customs) for _ in range(ROUND))
        games = [
            _train_on_game(*model, squares, flags(rules), rules.seats, rate, rng_state) for rules in tables
        ]
        gain, samples = np.sum(games, axis=0)
        yield gain / samples / math.log(2)
    features[rows][layers_of(squares, stack, BELIEF_SHAPES)["belief_features"][rows] == 0] = 0
