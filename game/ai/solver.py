"""Searches of open positions: those with at most the turned-up card left in the stock.

`solve` is alpha-beta with null windows (Pearl, 1980, "Scout"), move ordering and a transposition table. It
only asks whether the attacker can reach a goal: a win (1), or at least a draw (0). A playout may also
solve a world with up to four cards in the stock, by writing their order at DECK.
"""

from collections.abc import Sequence

import numpy as np

from game.ai.bitboards import (
    ALL,
    BEAT,
    CARDS,
    MAX_MOVES,
    PASS,
    SHOW,
    TAKE,
    TRANSFER,
    TRANSFERS,
    VERB_SHIFT,
    covers,
    grade,
    higher,
    rank_of,
    ranks_in,
    suit_of,
    untrumpable,
    verb_of,
)
from game.ai.compiler import Floats, Ints, compiled, count, inlined, lowest, stack_floats, stack_ints
from game.ai.duel import (
    DEFEND,
    LEAD,
    THROW,
    Duel,
    draw,
    is_over,
    legal_moves,
    mover,
    outcome,
    play,
    room,
    state_key,
)
from game.ai.heuristics import heuristic_scores
from game.ai.sampling import softmax

UNKNOWN = 2
MAX_DEPTH = 240

# A transposition table (`tt`) begins with the state of its search: the nodes left, how many leads and replies
# to try, the earliest place in PATH whose repetition the result depends on, where the searched part of PATH
# begins, the stock, and the PATH itself: the drawing keys, then the keys of the line being searched.
TranspositionTable = Ints
NODES, LEADS, REPLIES, CYCLE, FIRST, DECK, PATH, ENTRIES = 0, 1, 2, 3, 4, 5, 9, 512
MAX_DRAWING_KEYS = ENTRIES - PATH - MAX_DEPTH - 2
MAX_BOUTS = 63  # what an entry of `wins_within` has room for
# For expectimax.
TEMPERATURE = 1.2
UNLIKELY = 0.12  # a reply rarer than this is not followed up
NEGLIGIBLE = 0.02  # and one rarer than this is not looked at
OUT_OF_NODES = -9.0
VISIT = 4  # what a position costs, in the solver's nodes


def new_transposition_table(
    bits: int, drawing_keys: Sequence[int] = (), leads: int = MAX_MOVES, replies: int = MAX_MOVES
) -> TranspositionTable:
    """Allocate a table of 2**bits entries. To reach a bout whose key is in `drawing_keys` is a draw.

    With fewer `leads` and `replies` than there are, the search is pruned: quick, but only an estimate.
    """
    tt = np.zeros(ENTRIES + (1 << bits), np.int64)
    drawing_keys = drawing_keys[:MAX_DRAWING_KEYS]
    tt[[LEADS, REPLIES, FIRST]] = leads, replies, PATH + len(drawing_keys)
    tt[PATH : tt[FIRST]] = drawing_keys
    return tt


@inlined
def _beaten_by(card: int, state: Duel) -> int:
    """Return the cards that this one covers."""
    trumped = 0 if (card ^ state.trump) & 3 else ALL ^ untrumpable(state.trump, state.rules)
    return suit_of(card) & (1 << card) - 1 | trumped


@inlined
def _ordering_cost(state: Duel, move: int) -> int:
    """Rate a move for ordering: the cheapest is searched first. The numbers were fitted to save nodes."""
    verb, cards, trumps = verb_of(move), move & ALL, suit_of(state.trump)
    if verb == TAKE:
        waiting = state.uncovered
        while waiting and state.defence & covers(lowest(waiting), state.trump, state.rules):
            waiting &= waiting - 1
        return -20 if waiting else 280
    if verb == PASS:
        return 6 * count(state.defence)
    if verb == SHOW:
        return -25
    if verb == BEAT:
        card = lowest(cards)
        same_rank = rank_of(card)
        cost = (
            2 * grade(card, state.rules)
            + 22 * count(cards & trumps)
            + 12 * count(same_rank & state.defence ^ cards)
        )
        if not same_rank & state.table:
            cost += 30 * count(same_rank & state.attack) + 20 * count(same_rank & state.attack & trumps)
        return cost + 4 * count(_beaten_by(card, state) & state.attack)

    mine, theirs = (state.defence, state.attack) if verb == TRANSFER else (state.attack, state.defence)
    kept, size = mine ^ cards, count(cards)
    if not kept:
        return -2000
    split, ready = ranks_in(cards) & kept, ranks_in(kept)
    cost = 31 * count(split) + 15 * count(split & trumps) + 28 * count(cards & trumps)
    cost -= (24 if state.phase == LEAD else 50) * size
    answers, unanswered = 0, False
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        able, in_suit = theirs & covers(card, state.trump, state.rules), theirs & higher(card)
        answers, unanswered = answers | able, unanswered or not able
        cost += 4 * grade(card, state.rules) + count(_beaten_by(card, state) & theirs)
        cost += 5 * (able & ~ready == 0) - 5 * (in_suit == 0) - 10 * (in_suit & ~ready == 0)
    return cost - 10 * (unanswered or count(answers) < size)


@inlined
def _list_moves(state: Duel, moves: Ints, order: Ints) -> int:
    """Fill `moves` as `legal_moves` does, and `order` for `_next_cheapest`."""
    total, order[0] = legal_moves(state, moves), 0
    for index in range(total if total > 1 else 0):
        order[index] = _ordering_cost(state, moves[index]) * MAX_MOVES + index
    return total


@inlined
def _next_cheapest(order: Ints, tried: int, total: int) -> int:
    """Return the next move's index, by one step of a selection sort: most searches stop early."""
    least: int = order[tried]
    for other in range(tried + 1, total):
        least, order[other] = min(least, order[other]), max(least, order[other])
    return least & MAX_MOVES - 1


@inlined
def step(state: Duel, move: int, tt: TranspositionTable) -> Duel:
    """Play a move in an open position, with the pass and the draw that must follow it."""
    state = play(state, move)
    if state.phase == THROW and not (state.attack & ranks_in(state.table) and room(state, state.defence) > 0):
        state = play(state, PASS << VERB_SHIFT)
    tt[DECK] = state.trump
    return draw(state, tt[DECK:])


@compiled
def _reaches(state: Duel, goal: int, tt: TranspositionTable, place: int) -> int:
    """Return whether the attacker can reach the goal: 1, 0 or UNKNOWN. `place` is this position's in PATH."""
    key = state_key(state)
    if state.stock > 2:
        key += (tt[DECK + 1] + CARDS * tt[DECK + 2]) * 0x1B873593CC9E2D51
    if state.rules & TRANSFERS:
        if place - tt[FIRST] > MAX_DEPTH:
            return UNKNOWN
        # Who can win never needs to come round again, so the first repeat already counts as a draw.
        for earlier in range(PATH, place if state.phase == LEAD else PATH):
            if tt[earlier] == key:
                if earlier >= tt[FIRST]:
                    tt[CYCLE] = min(tt[CYCLE], earlier)
                return 1 - goal
        tt[place] = key

    # An entry is the key, with its low bits replaced by: reaches 0, reaches 1, misses 0, misses 1.
    slot = ENTRIES + (key >> 4 & len(tt) - ENTRIES - 1)
    entry = tt[slot] if tt[slot] >> 4 == key >> 4 else key & ~15
    if entry & 5 << goal:
        return entry >> goal & 1
    tt[NODES] -= 1
    if tt[NODES] < 0:
        return UNKNOWN

    moves, order = stack_ints(MAX_MOVES), stack_ints(MAX_MOVES)
    total = _list_moves(state, moves, order)
    outer_cycle, tt[CYCLE] = tt[CYCLE], place
    wanted = int(state.phase != DEFEND)
    result = 1 - wanted
    tries = tt[LEADS] if state.phase == LEAD else tt[REPLIES] * max(1, count(state.uncovered) * (1 - wanted))
    for index in range(total):
        move = moves[_next_cheapest(order, index, total)]
        if verb_of(move) <= BEAT:
            tries -= 1
            if tries < 0:
                continue
        child = step(state, move, tt)
        swapped = child.attacker ^ state.attacker
        if is_over(child):
            answer = int(outcome(child) >= goal ^ swapped)
        else:
            answer = _reaches(child, goal ^ swapped, tt, place + 1)
        if answer == UNKNOWN:
            return UNKNOWN
        if answer ^ swapped == wanted:
            result = wanted
            break

    # A draw by repetition depends on the path, so it is not stored (graph history interaction).
    if result == goal or tt[CYCLE] >= place:
        tt[slot] = entry | (1 | 1 << goal if result else 8 | 4 << goal)
        tt[CYCLE] = outer_cycle
    else:
        tt[CYCLE] = min(tt[CYCLE], outer_cycle)
    return result


@compiled
def solve(state: Duel, tt: TranspositionTable, nodes: int) -> int:
    """Return the value to the attacker: 1, 0, -1, or UNKNOWN if it takes more nodes than these."""
    tt[NODES] = nodes
    if is_over(state):
        return outcome(state)
    wins = _reaches(state, 1, tt, tt[FIRST])
    if wins:
        return wins
    holds = _reaches(state, 0, tt, tt[FIRST])
    return UNKNOWN if holds == UNKNOWN else holds - 1


@compiled
def wins_within(state: Duel, seat: int, bouts: int, tt: TranspositionTable) -> int:
    """Return whether the seat can force a win before more than `bouts` new bouts begin: 1, 0 or UNKNOWN.

    The entries differ from those of `solve`, so the two cannot share a table. The shortest win never
    repeats a position, so only the drawing keys need a check.
    """
    hand = state.attack if seat == state.attacker else state.defence
    if is_over(state):
        return int(hand == 0 and state.attack != state.defence)
    key = state_key(state)
    # An opponent who always takes, and leads single cards, lets a hand shed only one rank in a bout.
    opponent_can_stall = state.phase == LEAD or (state.phase == DEFEND and seat == state.attacker)
    if opponent_can_stall and count(ranks_in(hand) & ~ranks_in(state.table)) > 4 * bouts:
        return 0
    for drawing in tt[PATH : tt[FIRST]]:
        if drawing == key:
            return 0

    # An entry is the key, with its low bits replaced by a number of bouts and the answer for it.
    slot = ENTRIES + (key >> 7 & len(tt) - ENTRIES - 1)
    if tt[slot] >> 7 == key >> 7:
        asked, won = tt[slot] >> 1 & MAX_BOUTS, tt[slot] & 1
        if asked <= bouts if won else asked >= bouts:
            return int(won)
    tt[NODES] -= 1
    if tt[NODES] < 0:
        return UNKNOWN

    moves, order = stack_ints(MAX_MOVES), stack_ints(MAX_MOVES)
    total = _list_moves(state, moves, order)
    wanted = int(mover(state) == seat)
    result = 1 - wanted
    for index in range(total):
        child = step(state, moves[_next_cheapest(order, index, total)], tt)
        answer = wins_within(child, seat, bouts - (state.phase == LEAD), tt)
        if answer == UNKNOWN:
            return UNKNOWN
        if answer == wanted:
            result = wanted
            break
    tt[slot] = key >> 7 << 7 | bouts << 1 | result
    return result


@compiled
def expectimax(
    state: Duel, seat: int, floor: int, depth: int, tt: TranspositionTable, keys: Ints, values: Floats
) -> float:
    """Return the seat's expected value within `depth` choices of an opponent who can err.

    That opponent samples its moves from a softmax of the heuristics, and the seat answers perfectly.
    A position proven to be worth less than `floor` gets just that value, so a proven draw is never risked
    for a win. `keys` and `values` cache the results.
    """
    proven = solve(state, tt, tt[NODES] - VISIT)
    if proven == UNKNOWN or tt[NODES] < 0:
        return OUT_OF_NODES
    proven = proven if state.attacker == seat else -proven
    if proven == 1 or proven < floor or is_over(state):
        return proven
    if depth <= 0:  # the more cards are left, the more there is to get wrong
        return proven + 0.01 * min(count(state.attack), count(state.defence))
    key = state_key(state) + depth
    slot = key & len(keys) - 1
    if keys[slot] == key:
        return float(values[slot])

    moves, probabilities = stack_ints(MAX_MOVES), stack_floats(MAX_MOVES)
    total, ours = legal_moves(state, moves), mover(state) == seat
    heuristic_scores(state, moves[:total], True, probabilities)
    softmax(probabilities[:total], TEMPERATURE, probabilities)
    result = -1.0 if ours else 0.0
    for index in range(total):
        probability = probabilities[index]
        if not ours and probability < NEGLIGIBLE:
            result += probability * proven
            continue
        deeper = depth if ours else depth - 1 if probability > UNLIKELY else 0
        child = step(state, moves[index], tt)
        value = expectimax(child, seat, proven if ours else -1, deeper, tt, keys, values)
        if value == OUT_OF_NODES:
            return OUT_OF_NODES
        result = max(result, value) if ours else result + probability * value
    keys[slot], values[slot] = key, result
    return result
