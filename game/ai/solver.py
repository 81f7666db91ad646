"""Exact values of open positions: those with at most the turned-up card left in the stock.

The search only ever asks a yes-or-no question: can the attacker reach this goal, a win (1) or at
least a draw (0)? Answers are remembered, and the likeliest move is tried first. A playout may also
open a world with up to four cards in the stock, by writing their order at DECK.
"""

from collections.abc import Sequence

import numpy as np

from game.ai.bitboards import (
    ALL,
    BEAT,
    CARDS,
    MAX_MOVES,
    PASS,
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
    verb_of,
)
from game.ai.compiler import Ints, compiled, count, inlined, lowest, stack_ints
from game.ai.duel import DEFEND, LEAD, THROW, Duel, draw, is_over, legal_moves, outcome, play, room, state_key

UNKNOWN = 2
MAX_DEPTH = 240

# The solver's memory is one array: the nodes left to spend, how many leads and replies to try, the
# earliest place in PATH that the current answer leans on, where the searched part of PATH begins,
# the stock, the starts of the bouts that may not come again, and the table of answers.
NODES, LEADS, REPLIES, LOOP, FIRST, DECK, PATH, TABLE = 0, 1, 2, 3, 4, 5, 9, 512
MAX_BARRED = TABLE - PATH - MAX_DEPTH - 2


def new_memory(
    bits: int, barred: Sequence[int] = (), leads: int = MAX_MOVES, replies: int = MAX_MOVES
) -> Ints:
    """Room for 2**bits answers. To reach a bout whose `state_key` is barred is a draw.

    With fewer `leads` and `replies` than there are, an answer is only an estimate, but a quick one.
    """
    memory = np.zeros(TABLE + (1 << bits), np.int64)
    barred = barred[:MAX_BARRED]
    memory[[LEADS, REPLIES, FIRST]] = leads, replies, PATH + len(barred)
    memory[PATH : memory[FIRST]] = barred
    return memory


@inlined
def _beaten_by(card: int, trump: int) -> int:
    """The cards that this one covers."""
    return suit_of(card) & (1 << card) - 1 | (0 if (card ^ trump) & 3 else ALL ^ suit_of(trump))


@inlined
def _ordering_cost(state: Duel, move: int) -> int:
    """Cheap moves are searched first. The numbers were fitted to make the search small."""
    verb, cards, trumps = verb_of(move), move & ALL, suit_of(state.trump)
    if verb == TAKE:
        waiting = state.uncovered
        while waiting and state.defence & covers(lowest(waiting), state.trump):
            waiting &= waiting - 1
        return -20 if waiting else 280
    if verb == PASS:
        return 6 * count(state.defence)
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
        return cost + 4 * count(_beaten_by(card, state.trump) & state.attack)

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
        able, in_suit = theirs & covers(card, state.trump), theirs & higher(card)
        answers, unanswered = answers | able, unanswered or not able
        cost += 4 * grade(card, state.rules) + count(_beaten_by(card, state.trump) & theirs)
        cost += 5 * (able & ~ready == 0) - 5 * (in_suit == 0) - 10 * (in_suit & ~ready == 0)
    return cost - 10 * (unanswered or count(answers) < size)


@inlined
def list_moves(state: Duel, moves: Ints, order: Ints) -> int:
    """As `legal_moves`, and fill `order` for `next_cheapest`."""
    total, order[0] = legal_moves(state, moves), 0
    for index in range(total if total > 1 else 0):
        order[index] = _ordering_cost(state, moves[index]) * MAX_MOVES + index
    return total


@inlined
def next_cheapest(order: Ints, tried: int, total: int) -> int:
    """The index of the next move to try. One step of a selection sort, as most searches stop early."""
    least: int = order[tried]
    for other in range(tried + 1, total):
        least, order[other] = min(least, order[other]), max(least, order[other])
    return least & MAX_MOVES - 1


@inlined
def step(state: Duel, move: int, memory: Ints) -> Duel:
    """Play a move in an open position, with the pass and the draw that must follow it."""
    state = play(state, move)
    if state.phase == THROW and not (state.attack & ranks_in(state.table) and room(state, state.defence) > 0):
        state = play(state, PASS << VERB_SHIFT)
    memory[DECK] = state.trump
    return draw(state, memory[DECK:])


@compiled
def _reaches(state: Duel, goal: int, memory: Ints, place: int) -> int:
    """1, 0 or UNKNOWN. `place` is this position's in PATH."""
    key = state_key(state)
    if state.stock > 2:
        key += (memory[DECK + 1] + CARDS * memory[DECK + 2]) * 0x1B873593CC9E2D51
    if state.rules & TRANSFERS:
        if place - memory[FIRST] > MAX_DEPTH:
            return UNKNOWN
        # Who can win never needs to come round again, so the first repeat already counts as a draw.
        for earlier in range(PATH, place if state.phase == LEAD else PATH):
            if memory[earlier] == key:
                if earlier >= memory[FIRST]:
                    memory[LOOP] = min(memory[LOOP], earlier)
                return 1 - goal
        memory[place] = key

    # An entry is the key, with its low bits replaced by: reaches 0, reaches 1, misses 0, misses 1.
    slot = TABLE + (key >> 4 & len(memory) - TABLE - 1)
    entry = memory[slot] if memory[slot] >> 4 == key >> 4 else key & ~15
    if entry & 5 << goal:
        return entry >> goal & 1
    memory[NODES] -= 1
    if memory[NODES] < 0:
        return UNKNOWN

    moves, order = stack_ints(MAX_MOVES), stack_ints(MAX_MOVES)
    total = list_moves(state, moves, order)
    outer_loop, memory[LOOP] = memory[LOOP], place
    wanted = int(state.phase != DEFEND)
    result = 1 - wanted
    tries = (
        memory[LEADS]
        if state.phase == LEAD
        else memory[REPLIES] * max(1, count(state.uncovered) * (1 - wanted))
    )
    for index in range(total):
        move = moves[next_cheapest(order, index, total)]
        if verb_of(move) <= BEAT:
            tries -= 1
            if tries < 0:
                continue
        child = step(state, move, memory)
        swapped = child.attacker ^ state.attacker
        if is_over(child):
            answer = int(outcome(child) >= goal ^ swapped)
        else:
            answer = _reaches(child, goal ^ swapped, memory, place + 1)
        if answer == UNKNOWN:
            return UNKNOWN
        if answer ^ swapped == wanted:
            result = wanted
            break

    # A forced win holds however the position arose; a save by repeating an earlier one does not.
    if result == goal or memory[LOOP] >= place:
        memory[slot] = entry | (1 | 1 << goal if result else 8 | 4 << goal)
        memory[LOOP] = outer_loop
    else:
        memory[LOOP] = min(memory[LOOP], outer_loop)
    return result


@compiled
def solve(state: Duel, memory: Ints, nodes: int) -> int:
    """The value to the attacker: 1, 0, -1, or UNKNOWN if it takes more nodes than these."""
    memory[NODES] = nodes
    if is_over(state):
        return outcome(state)
    wins = _reaches(state, 1, memory, memory[FIRST])
    if wins:
        return wins
    holds = _reaches(state, 0, memory, memory[FIRST])
    return UNKNOWN if holds == UNKNOWN else holds - 1
