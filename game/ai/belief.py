"""The belief: where the unseen cards are likely to be, and random deals ("worlds") that follow it.

Each of a seat's moves gives a feature of each unseen card: it could have covered and the seat took; it
was cheaper than the card led. A feature fades as the seat draws. A small network turns a card's features
into odds, and a deal is as likely as the product of its cards' odds.
"""

import math
from itertools import accumulate

from game.ai.bitboards import (
    ALL,
    ATTACK,
    BEAT,
    CARDS,
    FIRST_BOUT,
    HAND,
    NO_FIRST_TRANSFER,
    PASS,
    SHOW,
    SHOW_TRUMP,
    SHOWN,
    SPADES,
    SPADES_ONLY,
    TAKE,
    TARGET_SHIFT,
    TRANSFERS,
    covers,
    rank_of,
    ranks_in,
    rules_after,
    suit_of,
    uncovered_after,
    verb_of,
    worth,
)
from game.ai.compiler import Floats, Ints, compiled, count, inlined, lowest, stack_floats, stack_ints
from game.ai.features import stage_of, upto
from game.ai.kernel import MAX_SEATS, RULES, SEATS, SEEN, STOCK, TRUMP, State, is_crowded
from game.ai.sampling import shuffle_into, uniform

# A log has two integers for each move. The first is the move; the second holds its seat, whether it
# ended a bout, and then three bits for each seat: how many cards it drew.
END_SHIFT, DRAWN_SHIFT = 3, 4
HISTORY_LENGTH = 40  # a seat's latest moves
MAX_CARD_FEATURES = 2 * HISTORY_LENGTH + 5

WIDTH = 16
AGES, CLASSES, RELATIONS = 6, 4, 80
STAGE, HIDDEN, SUIT, RANK = 0, 18 * 6, 18 * 6 + 18 * 7, 18 * 6 + 18 * 7 + 2 * 9 * 10
MOVES = RANK + 18 * 4
# The customs' rows come last, as in `custom_features`.
CUSTOMS = MOVES + 6 * RELATIONS * CLASSES * AGES
SPADE, SPADE_MOVES, SHOWED, NOT_SHOWN, CARD_FEATURES = accumulate(
    (9 * 6, 6 * RELATIONS * AGES, 2 * CLASSES * AGES, 6 * AGES), initial=CUSTOMS
)
BELIEF_SHAPES = {"belief_features": (CARD_FEATURES, WIDTH), "belief_out": (1, WIDTH)}
BELIEF_OUT = CARD_FEATURES * WIDTH
BELIEF_WEIGHTS = BELIEF_OUT + WIDTH
ODDS = (MAX_SEATS + 1) * CARDS  # a row for each seat, and one for the stock
WAYS = (CARDS + 1) * (HAND + 1)
SWAPS = 12  # tried for each unseen card


@inlined
def unseen_cards(state: State, seat: int) -> int:
    """Return the cards that lie face down for this seat."""
    return int(ALL & ~(state[seat] | state[SEEN]))


@inlined
def hidden_count(state: State, holder: int) -> int:
    return count(state[holder] & ~state[SEEN])


@inlined
def _relation(card: int, move: int, table: int, uncovered: int, trump: int, rules: int) -> int:
    """Classify how an unseen card relates to a move, as a number below RELATIONS."""
    verb, matches = verb_of(move), ranks_in(table) >> card & 1
    if verb == PASS:
        return matches * (1 + min(count(table) >> 1, 4))
    if verb == TAKE:
        able, waiting = 0, uncovered
        while waiting:
            able += covers(lowest(waiting), trump, rules) >> card & 1
            waiting &= waiting - 1
        may_transfer = matches and rules & (TRANSFERS | FIRST_BOUT) == TRANSFERS and table == uncovered
        relation = (min(able, 2) * 2 + (count(uncovered) > 1)) * 3 + min(count(table ^ uncovered) >> 1, 2)
        return (relation * 2 + (table & suit_of(trump) != 0)) * 2 + may_transfer
    played = lowest(move)
    dearer = worth(card, trump, rules) - worth(played, trump, rules)
    order = 0 if card >> 2 == played >> 2 else 1 + (dearer > -3) + (dearer > 0) + (dearer > 3)
    able = covers(move >> TARGET_SHIFT, trump, rules) >> card & 1 if verb == BEAT else count(move & ALL) > 1
    relation = ((order * 2 + able) * 2 + matches) * 2 + ((card ^ played) & 3 == 0)
    return relation * 2 + (worth(played, trump, rules) > 8)


@compiled
def card_features(state: State, seat: int, holder: int, log: Ints, card: int, features: Ints) -> int:
    """Fill `features` with the seat's evidence on whether `holder` has the card. Return their count."""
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
    is_spade = rules & SPADES_ONLY != 0 and SPADES >> card & 1 != 0
    if is_spade:
        features[4], total = SPADE + value * 6 + stage_of(state[STOCK]), 5
    rules = rules & ~SHOWN | FIRST_BOUT * (rules & NO_FIRST_TRANSFER != 0)  # as at the deal
    for index in range(0, len(log), 2):
        move, note = log[index], log[index + 1]
        if note & 7 == holder:
            age = min(drawn_since, 2) + (drawn_since > 3) + (drawn_since > 5) + (drawn_since > 8)
            matches = ranks_in(table) >> card & 1
            if moves_left <= HISTORY_LENGTH and verb_of(move) == SHOW:
                features[total] = SHOWED + (matches * CLASSES + grade) * AGES + age
                total += 1
            elif moves_left <= HISTORY_LENGTH:
                kind = 5 if verb_of(move) == ATTACK and table else verb_of(move)
                relation = kind * RELATIONS + _relation(card, move, table, uncovered, trump, rules)
                features[total] = MOVES + (relation * CLASSES + grade) * AGES + age
                total += 1
                if is_spade:
                    features[total] = SPADE_MOVES + relation * AGES + age
                    total += 1
                may_show = rules & (SHOW_TRUMP | SHOWN | FIRST_BOUT) == SHOW_TRUMP and table == uncovered
                if may_show and matches and value > 8:
                    features[total] = NOT_SHOWN + kind * AGES + age
                    total += 1
            moves_left -= 1
        table, uncovered, rules = (
            table | move & ALL,
            uncovered_after(uncovered, move),
            rules_after(rules, move),
        )
        if note >> END_SHIFT & 1:
            table, uncovered, drawn_since = 0, 0, drawn_since - (note >> drawn_shift & 7)
    return total


@compiled
def odds_of(belief: Floats, features: Ints, units: Floats) -> float:
    """Return one card's odds, and leave the hidden layer in `units`."""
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
    """Fill odds[holder * CARDS + card], relative to the stock; 0 for a card that the seat can see."""
    features, units = stack_ints(MAX_CARD_FEATURES), stack_floats(WIDTH)
    belief, unseen = belief[is_crowded(state) * BELIEF_WEIGHTS :], unseen_cards(state, seat)
    for holder in range(MAX_SEATS + 1):
        judged = holder < state[SEATS] and holder != seat and hidden_count(state, holder) > 0
        for card in range(CARDS):
            odds[holder * CARDS + card] = unseen >> card & 1
            if judged and unseen >> card & 1:
                total = card_features(state, seat, holder, log, card, features)
                odds[holder * CARDS + card] = odds_of(belief, features[:total], units)


@compiled
def count_ways(odds: Floats, ways: Floats) -> None:
    """Fill ways[n * (HAND + 1) + k] with the total odds of all hands of k cards among the lowest n."""
    ways[: HAND + 1] = 0
    for card in range(CARDS + 1):
        ways[card * (HAND + 1)] = 1
    for card in range(CARDS):
        below = ways[card * (HAND + 1) :]
        for held in range(1, HAND + 1):
            below[HAND + 1 + held] = below[held] + odds[card] * below[held - 1]


@compiled
def _sample_hand(odds: Floats, size: int, quantile: float) -> int:
    """Sample one hand exactly, by inverse transform: evenly spread quantiles give evenly spread hands."""
    ways, hand = stack_floats(WAYS), 0
    count_ways(odds, ways)
    for card in range(CARDS - 1, -1, -1):
        without = ways[card * (HAND + 1) + size] / ways[(card + 1) * (HAND + 1) + size]
        if not size or not odds[card]:
            continue
        if quantile < without or without >= 1:
            quantile /= without
        else:
            hand, size, quantile = hand | 1 << card, size - 1, (quantile - without) / (1 - without)
    return hand


@compiled
def _metropolis(cards: Ints, holders: Ints, odds: Floats, rng: Ints) -> None:
    """Mix several hidden hands by Metropolis sampling, as they have no cheap exact method."""
    for _ in range(SWAPS * len(cards)):
        one, other = int(uniform(rng) * len(cards)), int(uniform(rng) * len(cards))
        here, there = odds[holders[one] * CARDS :], odds[holders[other] * CARDS :]
        if uniform(rng) * here[cards[one]] * there[cards[other]] < here[cards[other]] * there[cards[one]]:
            cards[one], cards[other] = cards[other], cards[one]


@compiled
def deal_world(state: State, seat: int, odds: Floats, quantile: float, rng: Ints, deck: Ints) -> None:
    """Deal anew the cards that this seat cannot see, into the state's hands and the deck."""
    unseen, cards, holders = unseen_cards(state, seat), stack_ints(CARDS), stack_ints(CARDS)
    held = 0
    holders[:] = MAX_SEATS
    for holder in range(state[SEATS]):
        if holder != seat:
            size = hidden_count(state, holder)
            holders[held : held + size] = holder
            state[holder] &= state[SEEN]
            held += size
    if held and holders[0] != holders[held - 1]:
        shuffle_into(cards, unseen, rng)
        _metropolis(cards[: count(unseen)], holders, odds, rng)
        for index in range(held):
            state[holders[index]] |= 1 << cards[index]
            unseen ^= 1 << cards[index]
    elif held:
        hand = _sample_hand(odds[holders[0] * CARDS :], held, quantile)
        state[holders[0]] |= hand
        unseen ^= hand
    deck[0] = state[TRUMP]
    shuffle_into(deck[1:], unseen, rng)
