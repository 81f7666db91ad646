"""Where the unseen cards are likely to be, judged from each other seat's moves and their order.

Each of a seat's moves gives a feature of each unseen card: it could have covered and the seat took; it
was cheaper than the card led. A feature fades as the seat draws. A small network turns a card's features
into odds, and a deal is as likely as the product of its cards' odds.
"""

import math

from game.ai.bitboards import (
    ALL,
    ATTACK,
    BEAT,
    CARDS,
    PASS,
    TAKE,
    TARGET_SHIFT,
    TRANSFERS,
    covers,
    rank_of,
    ranks_in,
    suit_of,
    uncovered_after,
    verb_of,
    worth,
)
from game.ai.compiler import Floats, Ints, compiled, count, inlined, lowest, stack_floats, stack_ints
from game.ai.features import stage_of, upto
from game.ai.kernel import MAX_SEATS, RULES, SEATS, SEEN, STOCK, TRUMP, State, is_crowded

# A log has two integers for each move. The first is the move; the second holds its seat, whether it
# ended a bout, and then three bits for each seat: how many cards it drew.
END_SHIFT, DRAWN_SHIFT = 3, 4
HISTORY_LENGTH = 40  # a seat's latest moves
MAX_CARD_FEATURES = HISTORY_LENGTH + 4

WIDTH = 16
AGES, CLASSES, RELATIONS = 6, 4, 80
STAGE, HIDDEN, SUIT, RANK = 0, 18 * 6, 18 * 6 + 18 * 7, 18 * 6 + 18 * 7 + 2 * 9 * 10
MOVES = RANK + 18 * 4
CARD_FEATURES = MOVES + 6 * RELATIONS * CLASSES * AGES
BELIEF_SHAPES = {"belief_features": (CARD_FEATURES, WIDTH), "belief_out": (1, WIDTH)}
BELIEF_OUT = CARD_FEATURES * WIDTH
BELIEF_WEIGHTS = BELIEF_OUT + WIDTH
ODDS = (MAX_SEATS + 1) * CARDS  # a row for each seat, and one for the stock


@inlined
def unseen_cards(state: State, seat: int) -> int:
    """The cards that lie face down for this seat."""
    return int(ALL & ~(state[seat] | state[SEEN]))


@inlined
def hidden_count(state: State, holder: int) -> int:
    return count(state[holder] & ~state[SEEN])


@inlined
def _relation(card: int, move: int, table: int, uncovered: int, trump: int, rules: int) -> int:
    """How an unseen card stood to a move."""
    verb, matches = verb_of(move), ranks_in(table) >> card & 1
    if verb == PASS:
        return matches * (1 + min(count(table) >> 1, 4))
    if verb == TAKE:
        able, waiting = 0, uncovered
        while waiting:
            able += covers(lowest(waiting), trump) >> card & 1
            waiting &= waiting - 1
        may_transfer = matches and rules & TRANSFERS != 0 and table == uncovered
        relation = (min(able, 2) * 2 + (count(uncovered) > 1)) * 3 + min(count(table ^ uncovered) >> 1, 2)
        return (relation * 2 + (table & suit_of(trump) != 0)) * 2 + may_transfer
    played = lowest(move)
    dearer = worth(card, trump, rules) - worth(played, trump, rules)
    order = 0 if card >> 2 == played >> 2 else 1 + (dearer > -3) + (dearer > 0) + (dearer > 3)
    able = covers(move >> TARGET_SHIFT, trump) >> card & 1 if verb == BEAT else count(move & ALL) > 1
    relation = ((order * 2 + able) * 2 + matches) * 2 + ((card ^ played) & 3 == 0)
    return relation * 2 + (worth(played, trump, rules) > 8)


@compiled
def card_features(state: State, seat: int, holder: int, log: Ints, card: int, features: Ints) -> int:
    """List what bears, for this seat, on whether `holder` has the card; say how many features."""
    unseen, trump, rules = unseen_cards(state, seat), state[TRUMP], state[RULES]
    value = worth(card, trump, rules)
    features[0] = STAGE + value * 6 + stage_of(state[STOCK])
    features[1] = HIDDEN + value * 7 + hidden_count(state, holder)
    features[2] = (
        SUIT + ((value > 8) * 9 + upto(unseen & suit_of(card), 9) - 1) * 10 + min(state[STOCK], 24) // 3
    )
    features[3] = RANK + value * 4 + count(unseen & rank_of(card)) - 1
    grade, drawn_shift = (value > 3) + (value > 6) + (value > 8), DRAWN_SHIFT + 3 * holder
    drawn_since, moves_left = 0, 0
    for index in range(1, len(log), 2):
        drawn_since += log[index] >> drawn_shift & 7
        moves_left += log[index] & 7 == holder
    total, table, uncovered = 4, 0, 0
    for index in range(0, len(log), 2):
        move, note = log[index], log[index + 1]
        if note & 7 == holder:
            if moves_left <= HISTORY_LENGTH:
                kind = 5 if verb_of(move) == ATTACK and table else verb_of(move)
                age = min(drawn_since, 2) + (drawn_since > 3) + (drawn_since > 5) + (drawn_since > 8)
                relation = kind * RELATIONS + _relation(card, move, table, uncovered, trump, rules)
                features[total] = MOVES + (relation * CLASSES + grade) * AGES + age
                total += 1
            moves_left -= 1
        table, uncovered = table | move & ALL, uncovered_after(uncovered, move)
        if note >> END_SHIFT & 1:
            table, uncovered, drawn_since = 0, 0, drawn_since - (note >> drawn_shift & 7)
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
    """odds[holder * CARDS + card], against the card's being in the stock; 0 for what the seat can see."""
    features, units = stack_ints(MAX_CARD_FEATURES), stack_floats(WIDTH)
    belief, unseen = belief[is_crowded(state) * BELIEF_WEIGHTS :], unseen_cards(state, seat)
    for holder in range(MAX_SEATS + 1):
        judged = holder < state[SEATS] and holder != seat and hidden_count(state, holder) > 0
        for card in range(CARDS):
            odds[holder * CARDS + card] = unseen >> card & 1
            if judged and unseen >> card & 1:
                total = card_features(state, seat, holder, log, card, features)
                odds[holder * CARDS + card] = odds_of(belief, features[:total], units)
