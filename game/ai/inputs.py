"""A position's or a move's whole list of features: the two hands', the other seats', and the customs'."""

from game.ai import kernel
from game.ai.bitboards import ALL, hands_over
from game.ai.compiler import Ints, compiled, count
from game.ai.custom_features import custom_features, custom_move_features
from game.ai.duel import DEFEND
from game.ai.features import duel_features, move_features, sides
from game.ai.kernel import ATTACKER, DEFENDER, PHASE, SEEN, TURN, State
from game.ai.table_features import crowd_features, crowd_move_features

MAX_FEATURES = 400
MAX_MOVE_FEATURES = 64


@compiled
def value_features(state: State, features: Ints) -> int:
    """Fill `features` for a position with all hands open, the attacker in slot 0. Return their count."""
    duel = kernel.duel_of(state, state[ATTACKER])
    total = duel_features(duel, duel.attack, duel.defence, count(duel.defence), features)
    if kernel.is_crowded(state):
        total += crowd_features(state, state[ATTACKER], state[DEFENDER], ALL, features[total:])
    return total + custom_features(state, duel, duel.attack, duel.defence, ALL, features[total:])


@compiled
def policy_features(state: State, features: Ints) -> int:
    """Fill `features` for a position as the mover sees it, from slot 0. Return their count."""
    duel, seat = kernel.movers_duel(state), state[TURN]
    mine, theirs, their_size = sides(duel)
    total, visible = duel_features(duel, mine, theirs, their_size, features), state[SEEN] | mine
    if kernel.is_crowded(state):
        rival = state[ATTACKER] if state[PHASE] == DEFEND else state[DEFENDER]
        total += crowd_features(state, seat, rival, visible, features[total:])
    return total + custom_features(state, duel, mine, theirs, visible, features[total:])


@compiled
def policy_move_features(state: State, move: int, features: Ints) -> int:
    """Fill `features` for a move, as its maker sees it. Return their count."""
    duel = (
        kernel.duel_of(state, kernel.next_defender(state)) if hands_over(move) else kernel.movers_duel(state)
    )
    total = move_features(duel, move, features)
    if kernel.is_crowded(state):
        total += crowd_move_features(state, duel, move, features[total:])
    return total + custom_move_features(duel, move, features[total:])
