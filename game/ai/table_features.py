"""The networks' inputs for what the other seats add to the two hands that meet.

Seats are never named. Each has a slot: 0 and 1 for those two, then the others clockwise.
"""

from itertools import accumulate

from game.ai import bitboards, kernel
from game.ai.bitboards import ALL, covers, higher, rank_of, ranks_in, suit_of, verb_of, worth
from game.ai.compiler import Ints, compiled, count, inlined, lowest, stack_ints
from game.ai.duel import BEATEN, Duel, room
from game.ai.features import (
    DUEL_FEATURES,
    DUEL_MOVE_FEATURES,
    kind_of,
    stage_of,
    upto,
)
from game.ai.kernel import (
    ATTACKER,
    DEFENDER,
    DISCARD,
    DRAWS,
    MAX_SEATS,
    NOBODY,
    PHASE,
    PLAYING,
    RULES,
    SEATS,
    SEEN,
    STOCK,
    TABLE,
    TRUMP,
    TURN,
    State,
)

LINEUPS = 5 * 2  # two to six seats in the game, alone or in teams
ROLES = MAX_SEATS + 2 + 2 * 2  # a slot; in teams, one of the two, or a near or far partner of either
(
    LINEUP, STOCK_LEFT, ASKED, AHEAD, SIZE, NEIGHBOUR_SIZES, SHAPE, TRUMPS, DUE, HELD, ANSWER, THROWABLE,
    EXPOSED, UNSEEN, TABLE_FEATURES,
) = accumulate(
    (
        LINEUPS * 6 * 3, LINEUPS * 13, MAX_SEATS * 2 * 2 * 2, ROLES * 3, ROLES * 3 * 13,
        ROLES * 4 * 4, ROLES * 6 * 4, ROLES * 2 * 5, ROLES * 4 * 2, ROLES * 18 * 2, ROLES * 2 * 3 * 2 * 2,
        ROLES * 3 * 3, 3 * 3 * 2, 2 * 18,
    ),
    initial=DUEL_FEATURES,
)  # fmt: skip
MOVER, NEXT_SEAT, RANK_ELSEWHERE, TABLE_MOVE_FEATURES = accumulate(
    (7 * LINEUPS * 2 * 2, 7 * 2 * 5 * 5, 7 * 3 * 4 * 3 * 2 * 2), initial=DUEL_MOVE_FEATURES
)


@compiled
def fill_slots(state: State, first: int, second: int, slots: Ints) -> int:
    """Fill `slots` with the seats that are still in the game. Return their count."""
    slots[0], slots[1], total = first, second, 2
    for step in range(1, state[SEATS]):
        seat = (second + step) % state[SEATS]
        if state[PLAYING] >> seat & 1 and seat != first:
            slots[total] = seat
            total += 1
    return total


@inlined
def _lineup(state: State) -> int:
    return (count(state[PLAYING]) - 2) * 2 + int(state[RULES] & bitboards.TEAMS != 0)


@inlined
def _throwers(state: State) -> tuple[int, int]:
    """Return a bit for each seat that may throw in, and all the cards that they hold."""
    seat, seats, cards = state[ATTACKER], 0, 0
    while seat != NOBODY:
        seats, cards, seat = seats | 1 << seat, cards | state[seat], kernel.next_thrower(state, seat)
    return seats, cards


@inlined
def _answer(card: int, hand: int, trump: int, rules: int) -> int:
    """Return 2 if the hand covers the card in suit, 1 if only with a trump, and otherwise 0."""
    return 2 if hand & higher(card) else upto(hand & covers(card, trump, rules), 1)


@compiled
def crowd_features(state: State, first: int, second: int, visible: int, features: Ints) -> int:
    """Fill `features` for the visible part of every hand. Return their count."""
    slots, stock, trump, rules = stack_ints(MAX_SEATS), state[STOCK], state[TRUMP], state[RULES]
    seats, lineup = fill_slots(state, first, second, slots), _lineup(state)
    stage, ended, defence = (stock > 0) + (stock > 5), int(stock == 0), state[state[DEFENDER]] & visible
    throwers, their_cards = _throwers(state)
    features[0] = LINEUP + (lineup * 6 + state[PHASE]) * 3 + stage
    features[1] = STOCK_LEFT + lineup * 13 + min(stock + 1 >> 1, 12)
    total, placed = 2, state[TABLE] | state[DISCARD]
    for slot in range(seats):
        seat, role = slots[slot], slot
        if rules & bitboards.TEAMS and slot >= 2:
            role = MAX_SEATS + 2 + 2 * (slot > 3) + ((seat ^ first) & 1)
        elif rules & bitboards.TEAMS:
            role += MAX_SEATS
        next_seat = kernel.player_at(state, seat + 1)
        hand, size, next_hand = state[seat] & visible, count(state[seat]), state[next_seat] & visible
        if seat == state[TURN]:
            feature = (slot * 2 + (seat == state[ATTACKER])) * 2 + (rules & bitboards.NEIGHBOURS != 0)
            features[total] = ASKED + feature * 2 + (kernel.next_thrower(state, seat) == NOBODY)
            total += 1
        features[total] = AHEAD + role * 3 + (next_seat == first) + 2 * (next_seat == second)
        features[total + 1] = SIZE + (role * 3 + stage) * 13 + min(size, 12)
        features[total + 2] = TRUMPS + (role * 2 + ended) * 5 + upto(hand & suit_of(trump), 4)
        total += 3
        if ended:
            ranks = count(ranks_in(hand)) >> 2
            features[total] = NEIGHBOUR_SIZES + (role * 4 + min(size, 3)) * 4 + upto(state[next_seat], 3)
            features[total + 1] = SHAPE + (role * 6 + min(ranks, 5)) * 4 + min(count(hand) - ranks, 3)
            total += 2

        placed, cards = placed | hand, hand if slot >= 2 or seat == state[DEFENDER] else 0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            value = worth(card, trump, rules)
            feature = (role * 2 + (value > 8)) * 3 + _answer(card, next_hand, trump, rules)
            features[total] = ANSWER + (feature * 2 + (count(hand & rank_of(card)) > 1)) * 2 + ended
            if seat == state[DEFENDER]:  # would more come after a cover with this card?
                feature = (value > 4) + (value > 8) + 3 * upto(their_cards & visible & rank_of(card), 2)
                features[total + 1] = EXPOSED + feature * 2 + ended
            else:
                features[total + 1] = HELD + (role * 18 + value) * 2 + ended
            total += 2
            if throwers >> seat & 1 and state[TABLE] & rank_of(card):
                features[total] = (
                    THROWABLE
                    + (role * 3 + (value > 4) + (value > 8)) * 3
                    + _answer(card, defence, trump, rules)
                )
                total += 1

        draws, left = (
            state[DRAWS] if state[PHASE] >= BEATEN else kernel.plan_draws(state),
            stock,
        )
        while draws:
            left -= draws >> 3 & 7
            if draws & 7 == seat:
                features[total] = DUE + (role * 4 + min(draws >> 3 & 7, 4) - 1) * 2 + (left == 0)
                total += 1
            draws >>= 6

    cards = suit_of(trump) & ~placed
    while cards:
        features[total] = UNSEEN + ended * 18 + worth(lowest(cards), trump, rules)
        cards &= cards - 1
        total += 1
    return total


@compiled
def crowd_move_features(state: State, duel: Duel, move: int, features: Ints) -> int:
    """Fill `features` for a move, given the two hands that it concerns. Return their count."""
    seat, kind, ended, cards = state[TURN], kind_of(duel, move), int(state[STOCK] == 0), move & ALL
    features[0] = MOVER + ((kind * LINEUPS + _lineup(state)) * 2 + (seat == state[ATTACKER])) * 2 + ended
    feature = (kind * 2 + (stage_of(state[STOCK]) < 2)) * 5 + upto(state[kernel.next_defender(state)], 4)
    features[1] = NEXT_SEAT + feature * 5 + upto(state[seat] & ~cards, 4)
    total = 2

    known, unseen = (
        _throwers(state)[1] & state[SEEN] & ~state[seat],
        ALL & ~(state[SEEN] | state[seat]),
    )
    space = room(duel, duel.defence) - (0 if verb_of(move) == bitboards.BEAT else count(cards))
    has_partner = int(state[PLAYING] & kernel.side_of(state, seat) != 1 << seat)
    while cards:
        same_rank = rank_of(lowest(cards))
        cards &= ~same_rank
        feature = ((kind * 3 + upto(known & same_rank, 2)) * 4 + count(unseen & same_rank)) * 3
        feature = (feature + max(0, min(space, 2))) * 2 + upto(state[TABLE] & same_rank, 1)
        features[total] = RANK_ELSEWHERE + feature * 2 + has_partner
        total += 1
    return total
