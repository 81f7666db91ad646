"""What the networks are told: lists of facts, each the number of a row of weights.

No fact names a plain suit, so positions that differ only by swapping those suits look the same and
are learnt once. Facts are relations (how many higher cards the other side holds, how a suit
interleaves), which a small network would be slow to find in raw cards.
"""

from itertools import accumulate

from game.ai.compiler import Ints, compiled, count, inlined, lowest
from game.ai.kernel import (
    ALL,
    ATTACK,
    BEAT,
    BEATEN,
    DEFEND,
    LEAD,
    SPADES,
    TARGET_SHIFT,
    THROW,
    State,
    covers,
    draws,
    higher,
    rank_of,
    ranks_in,
    room,
    suit_of,
    verb_of,
)

MOST_FACTS = 160
MOST_MOVE_FACTS = 32

# Where each family of facts starts; the sizes are the products of the ranges used below.
(
    STOCK, RULES, SIZES, MY_SIZE, THEIR_SIZE, TURNED_UP, LAST_DRAWS, BOUT, HELD, RIVALS, THROWABLE,
    RANK, WEAVE, LENGTHS, UNSEEN, LAID, THREAT, FACTS,
) = accumulate(
    (
        6 * 25, 6 * 16, 2 * 10 * 10, 6 * 16, 6 * 16, 6 * 9, 9 * 4 * 4 * 2, 7 * 4 * 4,
        2 * 18 * 2 * 4, 2 * 2 * 27 * 3 * 2 * 2, 2 * 18 * 3, 9 * 16 * 3 * 2, 2 * 2 * 128,
        2 * 5 * 5 * 5, 2 * 18, 2 * 18, 2 * 3 * 3 * 2 * 3 * 2,
    ),
    initial=0,
)  # fmt: skip
KIND, LEFT, CARD, OUTRANKED, TWINS, SUIT, ANSWERS, TARGET, REMAINDER, MOVE_FACTS = accumulate(
    (
        7 * 5 * 6, 7 * 8 * 7, 5 * 18 * 4, 5 * 2 * 2 * 4 * 3 * 2, 5 * 2 * 3 * 3 * 4 * 2,
        5 * 2 * 3 * 3 * 5, 2 * 3 * 3 * 3, 18 * 2, 3 * 2 * 3 * 2 * 2,
    ),
    initial=0,
)  # fmt: skip


@inlined
def _upto(cards: int, most: int) -> int:
    return min(count(cards), most)


@inlined
def stage_of(stock: int) -> int:
    """Six stages of the game, shorter towards its end."""
    return (stock > 1) + (stock > 3) + (stock > 6) + (stock > 10) + (stock > 16)


@inlined
def _era(stock: int) -> int:
    return (stock > 1) + (stock > 5) + (stock > 12)


@inlined
def worth(card: int, trump: int) -> int:
    """0 for a plain six, up to 17 for the ace of trumps."""
    return (card >> 2) + (0 if (card ^ trump) & 3 else 9)


@inlined
def sides(state: State) -> tuple[int, int, int]:
    """All that the mover can tell: its hand, the other's known cards, and how many that one has."""
    mine, theirs = state.attack, state.defence
    if state.phase == DEFEND:
        mine, theirs = theirs, mine
    return mine, theirs if state.stock <= 1 else theirs & state.seen, count(theirs)


@compiled
def describe(state: State, mine: int, theirs: int, their_size: int, facts: Ints) -> int:
    """List the facts of a position, given two hands or the visible part of them; say how many."""
    stock, trumps, phase = state.stock, suit_of(state.trump), state.phase
    rest = ALL & ~(mine | theirs | state.table | state.discard)
    stage, era, late, my_size = stage_of(stock), _era(stock), int(stock <= 4), count(mine)
    first, second = draws(state)
    space = max(0, min(room(state, state.defence), 3))
    facts[0] = STOCK + phase * 25 + stock
    facts[1] = RULES + phase * 16 + (state.rules & 7 if state.discard else state.rules)
    facts[2] = SIZES + (late * 10 + min(my_size, 9)) * 10 + min(their_size, 9)
    facts[3] = MY_SIZE + stage * 16 + min(my_size, 15)
    facts[4] = THEIR_SIZE + stage * 16 + min(their_size, 15)
    laid = count(state.table) + count(state.uncovered) >> 1
    facts[5] = BOUT + (laid * 4 + _upto(state.uncovered, 3)) * 4 + space
    total = 6
    if stock:
        facts[total] = TURNED_UP + stage * 9 + (state.trump >> 2)
        total += 1
    if 0 < stock <= 9:
        due = ((stock - 1) * 4 + min(first, 3)) * 4 + min(second, 3)
        facts[total] = LAST_DRAWS + due * 2 + (phase == BEATEN)
        total += 1

    table_ranks = ranks_in(state.table)
    for side in range(2):
        own, other = (theirs, mine) if side else (mine, theirs)
        cards = own
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            value, above, twins = worth(card, state.trump), higher(card), rank_of(card)
            facts[total] = HELD + ((side * 18 + value) * 2 + (state.seen >> card & 1)) * 4 + era
            fact = (side * 2 + (value > 8)) * 3 + _upto(other & above, 2)
            fact = (fact * 3 + _upto(other & suit_of(card) & ~above, 2)) * 3 + _upto(rest & above, 2)
            fact = (fact * 3 + _upto(own & twins, 3) - 1) * 2 + _upto(other & twins, 1)
            facts[total + 1] = RIVALS + fact * 2 + late
            total += 2
            if table_ranks >> card & 1:
                answer = 2 if other & above else _upto(other & covers(card, state.trump), 1)
                facts[total] = THROWABLE + (side * 18 + value) * 3 + answer
                total += 1

    for rank in range(9):
        cards = 15 << 4 * rank
        if cards & (mine | theirs):
            plain = (rank * 4 + count(mine & cards & ~trumps)) * 4 + count(theirs & cards & ~trumps)
            holder = count(mine & cards & trumps) + 2 * count(theirs & cards & trumps)
            facts[total] = RANK + (plain * 3 + holder) * 2 + _upto(cards & state.table, 1)
            total += 1

    for suit in range(4):
        cards, is_trump = SPADES << suit, int(suit == state.trump & 3)
        held, weave, length = cards & (mine | theirs), 0, 0
        while held:  # who holds each of the suit's six highest held cards
            weave |= (mine >> lowest(held) & 1) << length
            held &= held - 1
            length += 1
        weave = (weave | 1 << length) >> max(0, length - 6)
        facts[total] = WEAVE + (is_trump * 2 + late) * 128 + weave
        lengths = (is_trump * 5 + _upto(mine & cards, 4)) * 5 + _upto(theirs & cards, 4)
        facts[total + 1] = LENGTHS + lengths * 5 + _upto(rest & cards, 4)
        total += 2

    cards = rest if stock <= 6 else rest & trumps
    while cards:
        facts[total] = UNSEEN + late * 18 + worth(lowest(cards), state.trump)
        cards &= cards - 1
        total += 1

    defence = mine if mine == state.defence else theirs
    attack = (mine | theirs) ^ defence
    cards = state.table
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        value, waiting = worth(card, state.trump), state.uncovered >> card & 1
        facts[total] = LAID + waiting * 18 + value
        total += 1
        if waiting:
            able = defence & covers(card, state.trump)
            fact = ((value > 8) * 3 + _upto(able & ~trumps, 2)) * 3 + _upto(able & trumps, 2)
            fact = fact * 2 + _upto(able & ~ranks_in(attack), 1)
            fact = fact * 3 + _upto(defence & rank_of(card), 2)
            facts[total] = THREAT + fact * 2 + _upto(able & table_ranks, 1)
            total += 1
    return total


@compiled
def describe_move(state: State, move: int, facts: Ints) -> int:
    """List the facts of a move, as its maker sees them; say how many."""
    mine, theirs, their_size = sides(state)
    rest = ALL & ~(mine | theirs | state.table | state.discard)
    verb, cards = verb_of(move), move & ALL
    kept = mine & ~cards
    kind = verb + 2
    if verb == ATTACK:
        kind = 0 if state.phase == LEAD else 1 if state.phase == THROW else 2
    facts[0] = KIND + (kind * 5 + _upto(cards, 4)) * 6 + stage_of(state.stock)
    facts[1] = LEFT + (kind * 8 + _upto(kept, 7)) * 7 + min(their_size, 6)
    total = 2
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        value = worth(card, state.trump)
        above, twins, suit = higher(card), rank_of(card), suit_of(card)
        sort = kind * 2 + (value > 8)
        facts[total] = CARD + (kind * 18 + value) * 4 + _era(state.stock)
        fact = (sort * 2 + _upto(theirs & above, 1)) * 4 + _upto(rest & above, 3)
        fact = fact * 3 + _upto(theirs & suit & ~above, 2)
        facts[total + 1] = OUTRANKED + fact * 2 + (state.seen >> card & 1)
        fact = (sort * 3 + _upto(kept & twins, 2)) * 3 + _upto(theirs & twins, 2)
        fact = fact * 4 + count(rest & twins)
        facts[total + 2] = TWINS + fact * 2 + _upto(state.table & twins, 1)
        fact = (sort * 3 + _upto(kept & suit & ~above, 2)) * 3 + _upto(kept & above, 2)
        facts[total + 3] = SUIT + fact * 5 + _upto((theirs | rest) & suit, 4)
        total += 4
        if verb != BEAT:  # would the likely covers let more be thrown in?
            likely, ready, known = (theirs | rest) & above, ranks_in(kept), theirs & above
            fact = ((value > 8) * 3 + _upto(likely & ready, 2)) * 3 + _upto(likely & ~ready, 2)
            facts[total] = ANSWERS + fact * 3 + _upto(known, 1) + _upto(known & ~ready, 1)
            total += 1
    if verb == BEAT:
        target = move >> TARGET_SHIFT
        trumped = int(move & suit_of(target) & ALL == 0)
        facts[total] = TARGET + worth(target, state.trump) * 2 + trumped
        others, stuck = state.uncovered ^ 1 << target, 0
        fact = _upto(others, 2)
        while others:
            stuck |= kept & covers(lowest(others), state.trump) == 0
            others &= others - 1
        fact = ((fact * 2 + stuck) * 3 + _upto(kept & higher(target), 2)) * 2 + trumped
        facts[total + 1] = REMAINDER + fact * 2 + _upto(kept & higher(target) & (move & ALL) - 1, 1)
        total += 2
    return total
