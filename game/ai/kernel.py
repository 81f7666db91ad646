"""The rules of every table again, for compiled code. A state is an array of integers, changed in place.

The end of a bout and the draw are separate steps, so a move can be valued before luck is added.
Repetition needs the history, so it is left to the callers.
"""

from game.ai import duel
from game.ai.bitboards import (
    AFTER_TAKE,
    ALL,
    BEAT,
    CROWDED,
    DRAW_IN_TURN,
    HAND,
    MAX_MOVES,
    NEIGHBOURS,
    TAKE,
    TEAMS,
    THROW_IN,
    hands_over,
    revealed_by,
    rules_after,
    uncovered_after,
    verb_of,
)
from game.ai.compiler import Ints, compiled, count, inlined, stack_ints
from game.ai.duel import BEATEN, DEFEND, LEAD, TAKEN, TAKING, THROW, Duel

State = Ints
MAX_SEATS = 6
NOBODY = -1
OVER = TAKEN + 1  # the last phase

# A state begins with each seat's hand. STOCK is a count: the cards' order is kept apart, in a `deck` that
# ends with the top one. PLAYING has a bit for each seat that is not out; once the game is over, for those
# that lost or drew. DRAWS is what `plan_draws` gave when the last bout ended.
(
    TABLE, UNCOVERED, DISCARD, SEEN, STOCK, PHASE, ATTACKER, DEFENDER, TURN, PLACE, PLAYING, DRAWS, TRUMP,
    RULES, SEATS, FIELDS,
) = range(MAX_SEATS, MAX_SEATS + 16)  # fmt: skip
EVEN_SEATS = 0b010101


@inlined
def copy(state: State, target: State) -> None:
    for field in range(FIELDS):
        target[field] = state[field]


@inlined
def side_of(state: State, seat: int) -> int:
    """Return a bit for each seat that wins or loses together with this one."""
    return EVEN_SEATS << (seat & 1) if state[RULES] & TEAMS else 1 << seat


@inlined
def sides_among(state: State, seats: int) -> int:
    if state[RULES] & TEAMS:
        return (seats & EVEN_SEATS != 0) + (seats & ~EVEN_SEATS != 0)
    return count(seats)


@inlined
def is_crowded(state: State) -> bool:
    """Return whether more than two hands take part in the rest of the game."""
    return state[SEATS] > 2 and (count(state[PLAYING]) > 2 or state[STOCK] > 0)


@inlined
def is_open(state: State) -> bool:
    """Return whether just two seats are left, and each can deduce the other's hand."""
    return state[STOCK] <= 1 and not is_crowded(state)


@inlined
def cards_to_come(state: State) -> int:
    """Count the cards in the stock and in hands other than the attacker's and the defender's."""
    total = state[STOCK] - count(state[state[ATTACKER]]) - count(state[state[DEFENDER]])
    for seat in range(state[SEATS]):
        total += count(state[seat])
    return int(total)


@compiled
def player_at(state: State, place: int) -> int:
    """Return who plays a place: its own seat or, once that is out, the next seat or partner."""
    for step in range(0, state[SEATS], 2 if state[RULES] & TEAMS else 1):
        seat: int = (place + step) % state[SEATS]
        if state[PLAYING] >> seat & 1:
            return seat
    return NOBODY


@inlined
def _defending_place(state: State) -> int:
    return int((state[PLACE] + 1) % state[SEATS] if state[RULES] & TEAMS else state[DEFENDER])


@inlined
def next_defender(state: State) -> int:
    """Return the seat that would have to answer a transfer."""
    return player_at(state, _defending_place(state) + 1)


@compiled
def next_thrower(state: State, seat: int) -> int:
    """Return who is asked to throw in after this seat, or NOBODY."""
    if state[RULES] & NEIGHBOURS and seat != state[ATTACKER]:
        return NOBODY
    able = state[PLAYING] & ~side_of(state, state[DEFENDER])
    for step in range(1, (state[ATTACKER] - seat - 1) % state[SEATS] + 1):
        asked: int = (seat + step) % state[SEATS]
        if able >> asked & 1:
            return asked
    return NOBODY


@inlined
def duel_of(state: State, seat: int) -> Duel:
    """Return the bout as a game of two: this seat against the defender."""
    defender, rules = state[DEFENDER], state[RULES] | CROWDED * is_crowded(state)
    return Duel(
        state[seat], state[defender], state[TABLE], state[UNCOVERED], state[DISCARD], state[SEEN],
        state[STOCK], state[PHASE], int(seat > defender), state[TRUMP], rules,
    )  # fmt: skip


@inlined
def movers_duel(state: State) -> Duel:
    return duel_of(state, state[ATTACKER] if state[PHASE] == DEFEND else state[TURN])


@compiled
def legal_moves(state: State, moves: Ints) -> int:
    """Fill `moves` and return their count."""
    return duel.legal_moves(
        duel_of(state, next_defender(state) if state[PHASE] == DEFEND else state[TURN]), moves
    )


@compiled
def plan_draws(state: State) -> int:
    """Return the draws if the bout ended now, in order: three bits for a seat and three for its count."""
    stock, attacker, defender = state[STOCK], state[ATTACKER], state[DEFENDER]
    shared = count(state[attacker]) == count(state[defender]) and not state[RULES] & DRAW_IN_TURN
    share, draws, shift = stock >> 1 if shared else stock, 0, 0
    for step in range(state[SEATS] + 1):
        seat = defender if step == state[SEATS] else (attacker + step) % state[SEATS]
        due = min(HAND - count(state[seat]), stock if step else share)
        if due > 0 and (seat != defender or step == state[SEATS]):
            draws, shift, stock = draws | (seat | due << 3) << shift, shift + 6, stock - due
    return draws


@compiled
def _begin_attack(state: State, place: int) -> None:
    state[ATTACKER] = state[TURN] = player_at(state, place)
    state[PLACE] = place % state[SEATS] if state[RULES] & TEAMS else state[ATTACKER]
    state[DEFENDER] = player_at(state, state[PLACE] + 1)


@compiled
def _end_bout(state: State, taken: bool) -> None:
    state[state[DEFENDER] if taken else DISCARD] |= state[TABLE]
    state[TABLE] = state[UNCOVERED] = 0
    state[DRAWS] = draws = plan_draws(state)
    playing = 0
    for seat in range(state[SEATS]):
        playing |= (state[seat] != 0) << seat
    while draws:
        playing, draws = playing | 1 << (draws & 7), draws >> 6
    state[PLAYING] = playing or state[PLAYING]
    if sides_among(state, playing) <= 1:
        state[PHASE] = OVER
    else:
        state[PHASE] = TAKEN if taken else BEATEN
        _begin_attack(state, _defending_place(state) + taken)


@compiled
def play(state: State, move: int) -> None:
    """Make a legal move. If that ends the bout, `draw` comes next."""
    verb, cards, seat = verb_of(move), move & ALL, state[TURN]
    state[seat] &= ~cards
    state[TABLE] |= cards
    state[SEEN] |= revealed_by(move)
    state[RULES] = rules_after(state[RULES], move)
    state[UNCOVERED] = uncovered_after(state[UNCOVERED], move)
    if hands_over(move):
        _begin_attack(state, _defending_place(state))

    taking = verb == TAKE or state[PHASE] == TAKING
    if (verb == TAKE and state[RULES] & AFTER_TAKE) or (verb == BEAT and state[RULES] & THROW_IN):
        turn = state[ATTACKER]
    elif state[UNCOVERED] and not taking:
        turn = state[DEFENDER]
    else:
        turn = NOBODY if seat == state[DEFENDER] else next_thrower(state, seat)
    if turn == NOBODY:
        _end_bout(state, taking)
    else:
        state[TURN], state[PHASE] = turn, TAKING if taking else DEFEND if turn == state[DEFENDER] else THROW


@compiled
def draw(state: State, deck: Ints) -> None:
    """Fill the hands if a bout has just ended. `deck[0]` is the turned-up card."""
    while state[DRAWS]:
        for _ in range(state[DRAWS] >> 3 & 7):
            state[STOCK] -= 1
            state[state[DRAWS] & 7] |= 1 << deck[state[STOCK]]
        state[DRAWS] >>= 6
    if BEATEN <= state[PHASE] < OVER:
        state[PHASE] = LEAD


@compiled
def play_forced(state: State) -> None:
    """Play on while there is no choice, up to the end of the bout."""
    moves = stack_ints(MAX_MOVES)
    while LEAD < state[PHASE] < BEATEN and legal_moves(state, moves) == 1:
        play(state, moves[0])
