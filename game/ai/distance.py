"""How soon an open position is won: the solver's search, limited to a number of bouts."""

from game.ai.bitboards import MAX_MOVES, ranks_in
from game.ai.compiler import Ints, compiled, count, stack_ints
from game.ai.duel import DEFEND, LEAD, Duel, is_over, mover, state_key
from game.ai.solver import FIRST, NODES, PATH, TABLE, UNKNOWN, list_moves, next_cheapest, step

MAX_BOUTS = 63  # what a table entry has room for


@compiled
def wins_within(state: Duel, seat: int, bouts: int, memory: Ints) -> int:
    """Whether the seat can force a win before more than `bouts` new bouts begin: 1, 0 or UNKNOWN.

    `memory` is laid out as the solver's, but cannot be shared with it. The shortest win never
    repeats a position, so only the barred ones need a check.
    """
    hand = state.attack if seat == state.attacker else state.defence
    if is_over(state):
        return int(hand == 0 and state.attack != state.defence)
    key = state_key(state)
    # An opponent who always takes, and leads single cards, lets a hand shed only one rank in a bout.
    opponent_can_stall = state.phase == LEAD or (state.phase == DEFEND and seat == state.attacker)
    if opponent_can_stall and count(ranks_in(hand) & ~ranks_in(state.table)) > 4 * bouts:
        return 0
    for barred in memory[PATH : memory[FIRST]]:
        if barred == key:
            return 0

    # An entry is the key, with its low bits replaced by a number of bouts and the answer for it.
    slot = TABLE + (key >> 7 & len(memory) - TABLE - 1)
    if memory[slot] >> 7 == key >> 7:
        asked, won = memory[slot] >> 1 & MAX_BOUTS, memory[slot] & 1
        if asked <= bouts if won else asked >= bouts:
            return int(won)
    memory[NODES] -= 1
    if memory[NODES] < 0:
        return UNKNOWN

    moves, order = stack_ints(MAX_MOVES), stack_ints(MAX_MOVES)
    total = list_moves(state, moves, order)
    wanted = int(mover(state) == seat)
    result = 1 - wanted
    for index in range(total):
        child = step(state, moves[next_cheapest(order, index, total)], memory)
        answer = wins_within(child, seat, bouts - (state.phase == LEAD), memory)
        if answer == UNKNOWN:
            return UNKNOWN
        if answer == wanted:
            result = wanted
            break
    memory[slot] = key >> 7 << 7 | bouts << 1 | result
    return result
