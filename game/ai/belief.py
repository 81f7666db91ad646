"""Where the unseen cards are likely to be, judged from the opponent's moves and their order.

Each of the opponent's moves gives a feature of each unseen card: it could have covered and the
opponent took; it was cheaper than the card led. A feature fades as the opponent draws. A small network
turns a card's features into odds, and a hand is as likely as the product of its cards' odds.
"""

import math

from game.ai.compiler import Floats, Ints, compiled, count, inlined, lowest, stack_floats, stack_ints
from game.ai.features import stage_of, worth
from game.ai.kernel import (
    ALL,
    ATTACK,
    BEAT,
    HAND,
    PASS,
    TAKE,
    TARGET_SHIFT,
    TRANSFERS,
    State,
    covers,
    rank_of,
    ranks_in,
    suit_of,
    verb_of,
    with_hands,
)
from game.ai.sampling import shuffle_into

# A log has one entry for each move: the move, its seat, whether it ended a bout, and then how many
# cards seats 0 and 1 drew.
SEAT_SHIFT, END_SHIFT, DRAWN_SHIFT = 48, 49, 50
HISTORY_LENGTH = 40  # the opponent's latest moves
MAX_CARD_FEATURES = HISTORY_LENGTH + 4

WIDTH = 16
AGES, CLASSES, RELATIONS = 6, 4, 80
STAGE, HIDDEN, SUIT, RANK = 0, 18 * 6, 18 * 6 + 18 * 7, 18 * 6 + 18 * 7 + 2 * 9 * 10
MOVES = RANK + 18 * 4
CARD_FEATURES = MOVES + 6 * RELATIONS * CLASSES * AGES
BELIEF_SHAPES = {"belief_features": (CARD_FEATURES, WIDTH), "belief_out": (WIDTH, 1)}
BELIEF_OUT = CARD_FEATURES * WIDTH
WAYS = 37 * (HAND + 1)


@inlined
def unseen_cards(state: State, seat: int) -> tuple[int, int]:
    """The cards that lie face down for this seat, and how many of them the opponent holds."""
    mine, theirs = (state.attack, state.defence) if seat == state.attacker else (state.defence, state.attack)
    return ALL & ~(mine | state.seen), count(theirs & ~state.seen)


@inlined
def _relation(card: int, move: int, table: int, uncovered: int, state: State) -> int:
    """How an unseen card stood to a move."""
    verb, matches = verb_of(move), ranks_in(table) >> card & 1
    if verb == PASS:
        return matches * (1 + min(count(table) >> 1, 4))
    if verb == TAKE:
        able, waiting = 0, uncovered
        while waiting:
            able += covers(lowest(waiting), state.trump) >> card & 1
            waiting &= waiting - 1
        may_transfer = matches and state.rules & TRANSFERS != 0 and table == uncovered
        relation = (min(able, 2) * 2 + (count(uncovered) > 1)) * 3 + min(count(table ^ uncovered) >> 1, 2)
        return (relation * 2 + (table & suit_of(state.trump) != 0)) * 2 + may_transfer
    played = lowest(move)
    dearer = worth(card, state.trump) - worth(played, state.trump)
    order = 0 if card >> 2 == played >> 2 else 1 + (dearer > -3) + (dearer > 0) + (dearer > 3)
    able = covers(move >> TARGET_SHIFT, state.trump) >> card & 1 if verb == BEAT else count(move & ALL) > 1
    relation = ((order * 2 + able) * 2 + matches) * 2 + ((card ^ played) & 3 == 0)
    return relation * 2 + (worth(played, state.trump) > 8)


@compiled
def card_features(state: State, seat: int, log: Ints, card: int, features: Ints) -> int:
    unseen, hidden = unseen_cards(state, seat)
    value = worth(card, state.trump)
    features[0] = STAGE + value * 6 + stage_of(state.stock)
    features[1] = HIDDEN + value * 7 + hidden
    features[2] = SUIT + ((value > 8) * 9 + count(unseen & suit_of(card)) - 1) * 10 + state.stock // 3
    features[3] = RANK + value * 4 + count(unseen & rank_of(card)) - 1
    grade, drawn_shift = (value > 3) + (value > 6) + (value > 8), DRAWN_SHIFT + 3 * (1 - seat)
    drawn_since, moves_left = 0, 0
    for entry in log:
        drawn_since += entry >> drawn_shift & 7
        moves_left += entry >> SEAT_SHIFT & 1 != seat
    total, table, uncovered = 4, 0, 0
    for entry in log:
        move = entry & (1 << SEAT_SHIFT) - 1
        verb, cards = verb_of(move), move & ALL
        if entry >> SEAT_SHIFT & 1 != seat:
            if moves_left <= HISTORY_LENGTH:
                kind = 5 if verb == ATTACK and table else verb
                age = min(drawn_since, 2) + (drawn_since > 3) + (drawn_since > 5) + (drawn_since > 8)
                relation = kind * RELATIONS + _relation(card, move, table, uncovered, state)
                features[total] = MOVES + (relation * CLASSES + grade) * AGES + age
                total += 1
            moves_left -= 1
        table |= cards
        uncovered = uncovered ^ 1 << (move >> TARGET_SHIFT) if verb == BEAT else uncovered | cards
        if entry >> END_SHIFT & 1:
            table, uncovered, drawn_since = 0, 0, drawn_since - (entry >> drawn_shift & 7)
    return total


@compiled
def odds_of(belief: Floats, features: Ints, units: Floats) -> float:
    """One card's odds; `units` is left holding the hidden layer."""
    units[:WIDTH] = 0
    for feature in features:
        for unit in range(WIDTH):
            units[unit] += belief[feature * WIDTH + unit]
    logit = 0.0
    for unit in range(WIDTH):
        logit += max(units[unit], 0) * belief[BELIEF_OUT + unit]
    return math.exp(max(-7, min(logit, 7)))


@compiled
def card_odds(belief: Floats, state: State, seat: int, log: Ints, odds: Floats) -> None:
    """The odds of all 36 cards; 0 for those that the seat can see."""
    features, units = stack_ints(MAX_CARD_FEATURES), stack_floats(WIDTH)
    unseen, _ = unseen_cards(state, seat)
    for card in range(36):
        total = card_features(state, seat, log, card, features) if unseen >> card & 1 else 0
        odds[card] = odds_of(belief, features[:total], units) if total else 0


@compiled
def count_ways(odds: Floats, ways: Floats) -> None:
    """ways[n * (HAND + 1) + k] is the total odds of all hands of k cards among the lowest n."""
    ways[: HAND + 1] = 0
    for card in range(37):
        ways[card * (HAND + 1)] = 1
    for card in range(36):
        below = ways[card * (HAND + 1) :]
        for held in range(1, HAND + 1):
            below[HAND + 1 + held] = below[held] + odds[card] * below[held - 1]


@compiled
def deal_world(state: State, seat: int, ways: Floats, quantile: float, rng: Ints, deck: Ints) -> State:
    """Place the unseen cards. Evenly spread quantiles give evenly spread hands."""
    unseen, hidden = unseen_cards(state, seat)
    hand = 0
    for card in range(35, -1, -1):
        without = ways[card * (HAND + 1) + hidden] / ways[(card + 1) * (HAND + 1) + hidden]
        if not hidden or not unseen >> card & 1:
            continue
        if quantile < without or without >= 1:
            quantile /= without
        else:
            hand, hidden, quantile = hand | 1 << card, hidden - 1, (quantile - without) / (1 - without)
    deck[0] = state.trump
    shuffle_into(deck[1:], unseen ^ hand, rng)
    if seat == state.attacker:
        return with_hands(state, state.attack, state.defence & state.seen | hand)
    return with_hands(state, state.attack & state.seen | hand, state.defence)
