"""The networks' inputs for two hands: lists of sparse features, each the number of a row of weights.

No feature names a plain suit, so positions that differ only by swapping those suits look the same and
are learnt once. Features are relations (how many higher cards the other side holds, how a suit
interleaves), which a small network would be slow to find in raw cards.
"""

from itertools import accumulate

from game.ai import bitboards
from game.ai.bitboards import (
    ALL,
    covers,
    grade,
    hands_over,
    higher,
    rank_of,
    ranks_in,
    suit_of,
    verb_of,
    worth,
)
from game.ai.compiler import Ints, compiled, count, inlined, lowest
from game.ai.duel import BEATEN, DEFEND, LEAD, THROW, Duel, draws, nothing_beaten, room

# Where each family of features starts; the sizes are the products of the ranges used below.
(
    STOCK, RULES, SIZES, MY_SIZE, THEIR_SIZE, TURNED_UP, LAST_DRAWS, BOUT, HELD, RELATIONS, THROWABLE,
    RANK, INTERLEAVING, LENGTHS, UNSEEN, LAID, THREAT, DECK, IN_TURN, DUEL_FEATURES,
) = accumulate(
    (
        6 * 25, 6 * 16, 2 * 10 * 10, 6 * 16, 6 * 16, 6 * 9, 9 * 4 * 4 * 2, 7 * 4 * 4,
        2 * 18 * 2 * 4, 2 * 2 * 27 * 3 * 2 * 2, 2 * 18 * 3, 9 * 16 * 3 * 2, 2 * 2 * 128,
        2 * 5 * 5 * 5, 2 * 18, 2 * 18, 2 * 3 * 3 * 2 * 3 * 2, 2 * 21, 6,
    ),
    initial=0,
)  # fmt: skip
KIND, LEFT, CARD, OUTRANKED, SAME_RANK, SUIT, ANSWERS, TARGET, REMAINDER, DUEL_MOVE_FEATURES = accumulate(
    (
        7 * 5 * 6, 7 * 8 * 7, 5 * 18 * 4, 5 * 2 * 2 * 4 * 3 * 2, 5 * 2 * 3 * 3 * 4 * 2,
        5 * 2 * 3 * 3 * 5, 2 * 3 * 3 * 3, 18 * 2, 3 * 2 * 3 * 2 * 2,
    ),
    initial=0,
)  # fmt: skip


@inlined
def upto(cards: int, most: int) -> int:
    """Count the cards, up to `most`."""
    return min(count(cards), most)


@inlined
def stage_of(stock: int) -> int:
    """Return the stage of the game, from 5 at the deal to 0. The later stages are shorter."""
    return (stock > 1) + (stock > 3) + (stock > 6) + (stock > 10) + (stock > 16)


@inlined
def coarse_stage_of(stock: int) -> int:
    return (stock > 1) + (stock > 5) + (stock > 12)


@inlined
def interleaving(held: int, mine: int, most: int) -> int:
    """Return a leading 1, then a bit for each of the `most` highest held cards of a suit: is it mine?"""
    pattern, length = 0, 0
    while held:
        pattern |= (mine >> lowest(held) & 1) << length
        held &= held - 1
        length += 1
    return (pattern | 1 << length) >> max(0, length - most)


@inlined
def sides(state: Duel) -> tuple[int, int, int]:
    """Return what the mover knows: its hand, the other's known cards, and the size of the other's hand."""
    mine, theirs = state.attack, state.defence
    if state.phase == DEFEND:
        mine, theirs = theirs, mine
    deduced = state.stock <= 1 and not state.rules & bitboards.CROWDED
    return mine, theirs if deduced else theirs & state.seen, count(theirs)


@compiled
def duel_features(state: Duel, mine: int, theirs: int, their_size: int, features: Ints) -> int:
    """Fill `features` for a position, given two hands or the visible part of them. Return their count."""
    stock, trumps, phase = state.stock, suit_of(state.trump), state.phase
    rest = ALL & ~(mine | theirs | state.table | state.discard)
    stage, coarse_stage, late, my_size = stage_of(stock), coarse_stage_of(stock), int(stock <= 4), count(mine)
    first, second = draws(state)
    space = max(0, min(room(state, state.defence), 3))
    features[0] = STOCK + phase * 25 + min(stock, 24)
    features[1] = RULES + phase * 16 + (state.rules & (15 if nothing_beaten(state) else 7))
    features[2] = SIZES + (late * 10 + min(my_size, 9)) * 10 + min(their_size, 9)
    features[3] = MY_SIZE + stage * 16 + min(my_size, 15)
    features[4] = THEIR_SIZE + stage * 16 + min(their_size, 15)
    laid = count(state.table) + count(state.uncovered) >> 1
    features[5] = BOUT + (laid * 4 + upto(state.uncovered, 3)) * 4 + space
    total = 6
    if stock:
        features[total] = TURNED_UP + stage * 9 + grade(state.trump, state.rules)
        total += 1
    if stock and state.rules & bitboards.DRAW_IN_TURN:
        features[total] = IN_TURN + stage
        total += 1
    if state.rules & (bitboards.SHORT_DECK | bitboards.LONG_DECK):
        features[total] = DECK + (state.rules & bitboards.LONG_DECK != 0) * 21 + (stock + 1 >> 1)
        total += 1
    if 0 < stock <= 9:
        due = ((stock - 1) * 4 + min(first, 3)) * 4 + min(second, 3)
        features[total] = LAST_DRAWS + due * 2 + (phase == BEATEN)
        total += 1

    table_ranks = ranks_in(state.table)
    for side in range(2):
        own, other = (theirs, mine) if side else (mine, theirs)
        cards = own
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            value, above, same_rank = worth(card, state.trump, state.rules), higher(card), rank_of(card)
            features[total] = HELD + ((side * 18 + value) * 2 + (state.seen >> card & 1)) * 4 + coarse_stage
            feature = (side * 2 + (value > 8)) * 3 + upto(other & above, 2)
            feature = (feature * 3 + upto(other & suit_of(card) & ~above, 2)) * 3 + upto(rest & above, 2)
            feature = (feature * 3 + upto(own & same_rank, 3) - 1) * 2 + upto(other & same_rank, 1)
            features[total + 1] = RELATIONS + feature * 2 + late
            total += 2
            if table_ranks >> card & 1:
                answer = 2 if other & above else upto(other & covers(card, state.trump, state.rules), 1)
                features[total] = THROWABLE + (side * 18 + value) * 3 + answer
                total += 1

    for first_of_rank in range(0, bitboards.CARDS, 4):
        cards, rank = rank_of(first_of_rank), grade(first_of_rank, state.rules)
        if cards & (mine | theirs):
            plain = (rank * 4 + count(mine & cards & ~trumps)) * 4 + count(theirs & cards & ~trumps)
            holder = count(mine & cards & trumps) + 2 * count(theirs & cards & trumps)
            features[total] = RANK + (plain * 3 + holder) * 2 + upto(cards & state.table, 1)
            total += 1

    for suit in range(4):
        cards, is_trump = bitboards.SPADES << suit, int(suit == state.trump & 3)
        pattern = interleaving(cards & (mine | theirs), mine, 6)
        features[total] = INTERLEAVING + (is_trump * 2 + late) * 128 + pattern
        lengths = (is_trump * 5 + upto(mine & cards, 4)) * 5 + upto(theirs & cards, 4)
        features[total + 1] = LENGTHS + lengths * 5 + upto(rest & cards, 4)
        total += 2

    cards = 0 if state.rules & bitboards.CROWDED else rest if stock <= 6 else rest & trumps
    while cards:
        features[total] = UNSEEN + late * 18 + worth(lowest(cards), state.trump, state.rules)
        cards &= cards - 1
        total += 1

    defence = mine if mine == state.defence else theirs
    attack = (mine | theirs) ^ defence
    cards = state.table
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        value, waiting = worth(card, state.trump, state.rules), state.uncovered >> card & 1
        features[total] = LAID + waiting * 18 + value
        total += 1
        if waiting:
            able = defence & covers(card, state.trump, state.rules)
            feature = ((value > 8) * 3 + upto(able & ~trumps, 2)) * 3 + upto(able & trumps, 2)
            feature = feature * 2 + upto(able & ~ranks_in(attack), 1)
            feature = feature * 3 + upto(defence & rank_of(card), 2)
            features[total] = THREAT + feature * 2 + upto(able & table_ranks, 1)
            total += 1
    return total


@inlined
def kind_of(state: Duel, move: int) -> int:
    """Classify a move: lead, throw-in, throw-in after a take, cover, transfer or show, take, or pass."""
    if verb_of(move) == bitboards.ATTACK:
        return 0 if state.phase == LEAD else 1 if state.phase == THROW else 2
    return (bitboards.TRANSFER if hands_over(move) else verb_of(move)) + 2


@compiled
def move_features(state: Duel, move: int, features: Ints) -> int:
    """Fill `features` for a move, as its maker sees it. Return their count."""
    mine, theirs, their_size = sides(state)
    rest = ALL & ~(mine | theirs | state.table | state.discard)
    verb, cards = verb_of(move), move & ALL
    kept = mine & ~cards
    kind = kind_of(state, move)
    features[0] = KIND + (kind * 5 + upto(cards, 4)) * 6 + stage_of(state.stock)
    features[1] = LEFT + (kind * 8 + upto(kept, 7)) * 7 + min(their_size, 6)
    total = 2
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        value = worth(card, state.trump, state.rules)
        above, same_rank, suit = higher(card), rank_of(card), suit_of(card)
        sort = kind * 2 + (value > 8)
        features[total] = CARD + (kind * 18 + value) * 4 + coarse_stage_of(state.stock)
        feature = (sort * 2 + upto(theirs & above, 1)) * 4 + upto(rest & above, 3)
        feature = feature * 3 + upto(theirs & suit & ~above, 2)
        features[total + 1] = OUTRANKED + feature * 2 + (state.seen >> card & 1)
        feature = (sort * 3 + upto(kept & same_rank, 2)) * 3 + upto(theirs & same_rank, 2)
        feature = feature * 4 + count(rest & same_rank)
        features[total + 2] = SAME_RANK + feature * 2 + upto(state.table & same_rank, 1)
        feature = (sort * 3 + upto(kept & suit & ~above, 2)) * 3 + upto(kept & above, 2)
        features[total + 3] = SUIT + feature * 5 + upto((theirs | rest) & suit, 4)
        total += 4
        if verb != bitboards.BEAT:  # would the likely covers let more be thrown in?
            likely, ready, known = (theirs | rest) & above, ranks_in(kept), theirs & above
            feature = ((value > 8) * 3 + upto(likely & ready, 2)) * 3 + upto(likely & ~ready, 2)
            features[total] = ANSWERS + feature * 3 + upto(known, 1) + upto(known & ~ready, 1)
            total += 1
    if verb == bitboards.BEAT:
        target = move >> bitboards.TARGET_SHIFT
        trumped = int(move & suit_of(target) & ALL == 0)
        features[total] = TARGET + worth(target, state.trump, state.rules) * 2 + trumped
        others, stuck = state.uncovered ^ 1 << target, 0
        feature = upto(others, 2)
        while others:
            stuck |= kept & covers(lowest(others), state.trump, state.rules) == 0
            others &= others - 1
        feature = ((feature * 2 + stuck) * 3 + upto(kept & higher(target), 2)) * 2 + trumped
        features[total + 1] = REMAINDER + feature * 2 + upto(kept & higher(target) & (move & ALL) - 1, 1)
        total += 2
    return total
