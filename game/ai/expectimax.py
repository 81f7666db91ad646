"""Where the solver sees no win: the chances that a move gives against an opponent who can err.

That opponent follows the rules of thumb, with some wavering. We answer perfectly, and never give
up a proven draw for a trap.
"""

from game.ai.chance import softmax
from game.ai.compiler import Floats, Ints, compiled, count, stack_floats, stack_ints
from game.ai.habits import appeal
from game.ai.kernel import MOST_MOVES, State, identity, is_over, legal_moves, mover
from game.ai.solver import NODES, UNKNOWN, solve, step

WAVERING = 1.2
UNLIKELY = 0.12  # a reply rarer than this is not followed up
NEGLIGIBLE = 0.02  # and one rarer than this is not looked at
OUT_OF_NODES = -9.0
VISIT = 4  # what a position costs here, in the solver's nodes


@compiled
def hope(state: State, seat: int, floor: int, depth: int, memory: Ints, marks: Ints, hopes: Floats) -> float:
    """The seat's expected value within `depth` of the opponent's choices.

    A position proven to be worth less than `floor` gets just that value. `marks` and `hopes` are
    a table of the answers so far.
    """
    proven = solve(state, memory, memory[NODES] - VISIT)
    if proven == UNKNOWN or memory[NODES] < 0:
        return OUT_OF_NODES
    proven = proven if state.attacker == seat else -proven
    if proven == 1 or proven < floor or is_over(state):
        return proven
    if depth <= 0:  # the more cards are left, the more there is to get wrong
        return proven + 0.01 * min(count(state.attack), count(state.defence))
    mark = identity(state) + depth
    slot = mark & len(marks) - 1
    if marks[slot] == mark:
        return float(hopes[slot])

    moves, shares = stack_ints(MOST_MOVES), stack_floats(MOST_MOVES)
    total, ours = legal_moves(state, moves), mover(state) == seat
    appeal(state, moves[:total], True, shares)
    softmax(shares[:total], WAVERING, shares)
    result = -1.0 if ours else 0.0
    for index in range(total):
        share = shares[index]
        if not ours and share < NEGLIGIBLE:
            result += share * proven
            continue
        deeper = depth if ours else depth - 1 if share > UNLIKELY else 0
        child = step(state, moves[index], memory)
        worth = hope(child, seat, proven if ours else -1, deeper, memory, marks, hopes)
        if worth == OUT_OF_NODES:
            return OUT_OF_NODES
        result = max(result, worth) if ours else result + share * worth
    marks[slot], hopes[slot] = mark, result
    return result
