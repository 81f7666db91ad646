"""Where the solver sees no win: expectimax against a model of an opponent who can err.

That opponent samples its moves from a softmax of the heuristics. We answer perfectly, and never
give up a proven draw for a chance of a win.
"""

from game.ai.bitboards import MAX_MOVES
from game.ai.compiler import Floats, Ints, compiled, count, stack_floats, stack_ints
from game.ai.duel import Duel, is_over, legal_moves, mover, state_key
from game.ai.heuristics import heuristic_scores
from game.ai.sampling import softmax
from game.ai.solver import NODES, UNKNOWN, solve, step

TEMPERATURE = 1.2
UNLIKELY = 0.12  # a reply rarer than this is not followed up
NEGLIGIBLE = 0.02  # and one rarer than this is not looked at
OUT_OF_NODES = -9.0
VISIT = 4  # what a position costs here, in the solver's nodes


@compiled
def expectimax(
    state: Duel, seat: int, floor: int, depth: int, memory: Ints, keys: Ints, values: Floats
) -> float:
    """The seat's expected value within `depth` of the opponent's choices.

    A position proven to be worth less than `floor` gets just that value. `keys` and `values` are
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
        child = step(state, moves[index], memory)
        value = expectimax(child, seat, proven if ours else -1, deeper, memory, keys, values)
        if value == OUT_OF_NODES:
            return OUT_OF_NODES
        result = max(result, value) if ours else result + probability * value
    keys[slot], values[slot] = key, result
    return result
