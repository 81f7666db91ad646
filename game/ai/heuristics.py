"""Hand-written heuristics, as a casual player has them: each move gets a cost, and cheap is good.

The two weak levels play by them. The master expects them of an opponent who may go wrong.
"""

from game.ai import bitboards
from game.ai.bitboards import (
    ALL,
    SPADES,
    SPADES_ONLY,
    covers,
    higher,
    rank_of,
    ranks_in,
    suit_of,
    verb_of,
    worth,
)
from game.ai.compiler import Floats, Ints, compiled, count, inlined, lowest
from game.ai.duel import LEAD, Duel
from game.ai.features import sides

NEVER = 60.0


@inlined
def _card_cost(card: int, state: Duel) -> float:
    """Return the cost of parting with a card. Trumps cost more, and so do spades that no trump covers."""
    value = worth(card, state.trump, state.rules)
    guards_spades = state.rules & SPADES_ONLY != 0 and SPADES >> card & 1
    return value + (value > 8) * (5.0 if state.stock else 2.0) + 0.5 * value * guards_spades


@compiled
def _can_cover(hand: int, waiting: int, trump: int, rules: int) -> bool:
    while waiting:
        target = lowest(waiting)
        able = hand & higher(target) or hand & covers(target, trump, rules)
        if not able:
            return False
        hand, waiting = hand ^ able & -able, waiting & waiting - 1
    return True


@compiled
def _move_cost(state: Duel, move: int, attentive: bool) -> float:
    mine, known, their_size = sides(state)
    gone = state.discard
    if not attentive:
        known = gone = 0
    verb, cards = verb_of(move), move & ALL
    if verb == bitboards.PASS:
        return 0
    if verb == bitboards.SHOW:  # better than any cover, and worse than a transfer that sheds a low card
        return -3
    if verb == bitboards.TAKE:  # better than to spend a top trump on one early card
        return 18.5 + count(state.table) if state.stock > 8 else NEVER / 2
    if verb == bitboards.BEAT:
        card = lowest(cards)
        others = state.uncovered ^ 1 << (move >> bitboards.TARGET_SHIFT)
        cost = _card_cost(card, state)
        if not attentive:
            return cost
        if not _can_cover(mine ^ cards, others, state.trump, state.rules):
            return NEVER
        if rank_of(card) & state.table:
            return cost - 2.5
        return cost + 2.5 * count(rank_of(card) & known) - 0.5 * count(rank_of(card) & gone)

    cost, size = 0.0, count(cards)
    left = cards
    while left:
        card = lowest(left)
        left &= left - 1
        cost += _card_cost(card, state)
        if attentive and count(known) == their_size and not known & higher(card):
            cost -= 2
    if verb == bitboards.TRANSFER:
        return cost - 9 * size
    if state.phase == LEAD:
        spent_trump = size > 1 and cards & suit_of(state.trump) != 0 and state.stock > 0
        returns = attentive and ranks_in(cards) & known != 0
        return cost / size - (2.5 if attentive else 0.5) * (size - 1) + 8 * spent_trump - 0.5 * returns
    return cost - size * (7.5 if state.stock > 8 else 10.0 if state.stock else 17.0)


@compiled
def heuristic_scores(state: Duel, moves: Ints, attentive: bool, scores: Floats) -> None:
    """Fill `scores` with a rating of each move.

    An inattentive player forgets the cards that have left the table, and covers without planning ahead.
    """
    for index in range(len(moves)):
        scores[index] = -_move_cost(state, moves[index], attentive)
