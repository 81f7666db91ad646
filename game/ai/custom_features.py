"""The networks' inputs for the customs that change what a card can do: spades only, and showing a trump.

They come up only under those rules, and their rows of weights come last. So those rows can be trained
alone, which leaves the play at every other table exactly as it is.
"""

from itertools import accumulate

from game.ai import bitboards, kernel
from game.ai.bitboards import (
    ALL,
    FIRST_BOUT,
    SHOW_TRUMP,
    SHOWN,
    SPADES,
    SPADES_ONLY,
    TARGET_SHIFT,
    grade,
    higher,
    rank_of,
    ranks_in,
    suit_of,
    verb_of,
)
from game.ai.compiler import Ints, compiled, count, lowest
from game.ai.duel import DEFEND, Duel
from game.ai.features import coarse_stage_of, interleaving, kind_of, sides, stage_of, upto
from game.ai.kernel import DEFENDER, SEATS, State
from game.ai.table_features import TABLE_FEATURES, TABLE_MOVE_FEATURES

(
    SPADES_STAGE, SPADE_HELD, SPADE_RELATIONS, SPADE_INTERLEAVING, SPADE_LENGTHS, SPADE_LAID, SPADE_UNSEEN,
    SPADE_ELSEWHERE, TRUMP_HELD, SHOWING_STAGE, SHOWABLE, SHOWABLE_RANK, MAY_SHOW, NO_TRANSFER_YET, FEATURES,
) = accumulate(
    (
        6 * 6, 2 * 9 * 4, 2 * 27 * 2 * 2, 2 * 64, 2 * 4 * 4 * 4, 2 * 9 * 2, 2 * 9,
        2 * 9 * 2, 2 * 9 * 2, 6 * 6, 2 * 9 * 2 * 2, 2 * 27 * 2, 2 * 3 * 3, 6,
    ),
    initial=TABLE_FEATURES,
)  # fmt: skip
(
    SPADES_KIND, SPADE_CARD, SPADE_OUTRANKED, TRUMP_CARD, RANKS_TRUMP, SHOW_STAGE, SHOW_CARD, SHOW_RANK,
    SHOW_ROOM, MOVE_FEATURES,
) = accumulate(
    (7 * 6 * 2, 5 * 9 * 4, 5 * 2 * 3 * 3 * 2, 5 * 4, 5 * 5 * 4, 6 * 3, 9 * 2 * 4, 3 * 3 * 3, 4 * 4 * 2),
    initial=TABLE_MOVE_FEATURES,
)  # fmt: skip


@compiled
def _spade_features(state: Duel, mine: int, theirs: int, features: Ints) -> int:
    rest = ALL & ~(mine | theirs | state.table | state.discard)
    coarse_stage, late = coarse_stage_of(state.stock), int(state.stock <= 4)
    features[0] = SPADES_STAGE + state.phase * 6 + stage_of(state.stock)
    features[1] = SPADE_INTERLEAVING + late * 64 + interleaving(SPADES & (mine | theirs), mine, 5)
    lengths = (late * 4 + upto(mine & SPADES, 3)) * 4 + upto(theirs & SPADES, 3)
    features[2] = SPADE_LENGTHS + lengths * 4 + upto(rest & SPADES, 3)
    total, cards = 3, SPADES & ~state.discard | suit_of(state.trump) & (mine | theirs)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        rank, above, side = grade(card, state.rules), higher(card), theirs >> card & 1
        own, other = (theirs, mine) if side else (mine, theirs)
        if card & 3:
            features[total] = TRUMP_HELD + (side * 9 + rank) * 2 + late
        elif rest >> card & 1:
            features[total] = SPADE_UNSEEN + late * 9 + rank
        elif state.table >> card & 1:
            defence = mine if mine == state.defence else theirs
            feature = (state.uncovered >> card & 1) * 9 + rank
            features[total] = SPADE_LAID + feature * 2 + upto(defence & above, 1)
        else:
            features[total] = SPADE_HELD + (side * 9 + rank) * 4 + coarse_stage
            feature = (side * 3 + upto(other & above, 2)) * 3 + upto(other & SPADES & ~above, 2)
            feature = (feature * 3 + upto(rest & above, 2)) * 2 + upto(own & rank_of(card) & ~SPADES, 1)
            features[total + 1] = SPADE_RELATIONS + feature * 2 + late
            total += 1
        total += 1
    return total


@compiled
def _showing_features(state: Duel, mine: int, theirs: int, features: Ints) -> int:
    rest = ALL & ~(mine | theirs | state.table | state.discard)
    trumps, late = suit_of(state.trump), int(state.stock <= 4)
    features[0] = SHOWING_STAGE + state.phase * 6 + stage_of(state.stock)
    total, cards = 1, trumps & (mine | theirs)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        side, plain = theirs >> card & 1, rank_of(card) & ~trumps
        own, other = (theirs, mine) if side else (mine, theirs)
        feature = (side * 9 + grade(card, state.rules)) * 2 + (state.seen >> card & 1)
        features[total] = SHOWABLE + feature * 2 + late
        feature = ((side * 3 + upto(own & plain, 2)) * 3 + upto(other & plain, 2)) * 3 + upto(rest & plain, 2)
        features[total + 1] = SHOWABLE_RANK + feature * 2 + late
        total += 2
    if state.phase == DEFEND and state.table == state.uncovered:
        trump = trumps & ranks_in(state.table)
        holder = upto(trump & (mine | theirs), 1) + upto(trump & (mine | theirs) & state.defence, 1)
        spare = max(0, min(count(state.attack) - count(state.table) + 1, 2))
        features[total] = MAY_SHOW + ((state.rules & SHOWN != 0) * 3 + holder) * 3 + spare
        total += 1
    return total


@compiled
def custom_features(state: State, duel: Duel, mine: int, theirs: int, visible: int, features: Ints) -> int:
    """Fill `features` for a position, given two hands and all the visible cards. Return their count."""
    total = 0
    if duel.rules & FIRST_BOUT:
        features[0], total = NO_TRANSFER_YET + duel.phase, 1
    if duel.rules & SHOW_TRUMP:
        total += _showing_features(duel, mine, theirs, features[total:])
    if not duel.rules & SPADES_ONLY:
        return total
    total += _spade_features(duel, mine, theirs, features[total:])
    for seat in range(state[SEATS]):
        cards = state[seat] & SPADES & visible & ~(duel.attack | duel.defence)
        while cards:
            feature = (seat == kernel.player_at(state, state[DEFENDER] + 1)) * 9
            features[total] = (
                SPADE_ELSEWHERE + (feature + grade(lowest(cards), duel.rules)) * 2 + (duel.stock == 0)
            )
            cards &= cards - 1
            total += 1
    return total


@compiled
def custom_move_features(state: Duel, move: int, features: Ints) -> int:
    """Fill `features` for a move, as its maker sees it. Return their count."""
    if not state.rules & (SPADES_ONLY | SHOW_TRUMP):
        return 0
    mine, theirs, their_size = sides(state)
    rest, trumps = ALL & ~(mine | theirs | state.table | state.discard), suit_of(state.trump)
    kind, cards, coarse_stage = kind_of(state, move), move & ALL, coarse_stage_of(state.stock)
    kept, total = mine & ~cards, 0
    if verb_of(move) == bitboards.SHOW:
        card = move >> TARGET_SHIFT
        plain, spare = rank_of(card) & ~trumps, min(their_size - count(state.table), 3)
        features[0] = SHOW_STAGE + stage_of(state.stock) * 3 + count(state.table) - 1
        features[1] = SHOW_CARD + (grade(card, state.rules) * 2 + (state.seen >> card & 1)) * 4 + coarse_stage
        features[2] = (
            SHOW_RANK + (upto(mine & plain, 2) * 3 + upto(theirs & plain, 2)) * 3 + upto(rest & plain, 2)
        )
        features[3] = SHOW_ROOM + (spare * 4 + upto(mine, 4) - 1) * 2 + (state.stock <= 1)
        total = 4
    if state.rules & SPADES_ONLY:
        features[total] = (
            SPADES_KIND + (kind * 6 + stage_of(state.stock)) * 2 + upto(state.uncovered & SPADES, 1)
        )
        total += 1
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        if state.rules & SHOW_TRUMP:  # who could show the trump of this rank?
            trump = trumps & rank_of(card)
            place = (
                count(trump & move)
                + 2 * count(trump & kept)
                + 3 * count(trump & theirs)
                + 4 * count(trump & rest)
            )
            features[total] = RANKS_TRUMP + (kind * 5 + place) * 4 + coarse_stage
            total += 1
        if state.rules & SPADES_ONLY and trumps >> card & 1:
            features[total] = TRUMP_CARD + kind * 4 + coarse_stage
            total += 1
        if state.rules & SPADES_ONLY and SPADES >> card & 1:
            features[total] = SPADE_CARD + (kind * 9 + grade(card, state.rules)) * 4 + coarse_stage
            feature = (kind * 2 + upto(theirs & higher(card), 1)) * 3 + upto(rest & higher(card), 2)
            feature = (feature * 3 + upto(kept & SPADES, 2)) * 2 + upto(kept & higher(card), 1)
            features[total + 1] = SPADE_OUTRANKED + feature
            total += 2
    return total
