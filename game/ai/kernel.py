"""The rules again, on bitboards: bit `card` of a mask is set when the card is in it.

A move is one integer: the cards that leave the hand, then the verb, then the card being covered.
The end of a bout and the draw are separate steps, so a move can be valued before luck is added.
Repetition needs the history, so it is left to the callers; `state_key` tells them what repeats.
"""

from typing import NamedTuple

from game.ai.compiler import Ints, compiled, count, inlined, lowest, stack_ints

ALL = (1 << 36) - 1
SPADES = ALL // 15  # one bit of every rank; shifted left, any other suit
HAND = 6
MAX_MOVES = 256  # the widest choice that play can bring, three of ten cards to throw in, has 176

THROW_IN, TRANSFERS, AFTER_TAKE, FIRST_FIVE, DRAW_IN_TURN, SHORT_DECK = 1, 2, 4, 8, 16, 32
BELOW_NINE = (1 << 12) - 1  # the deck of 24 is played as that of 36 with these cards in the discard
ATTACK, BEAT, TRANSFER, TAKE, PASS = range(5)
VERB_SHIFT, TARGET_SHIFT = 36, 39

# The defender moves in DEFEND, and the attacker in LEAD, THROW and TAKING. In BEATEN and TAKEN the
# bout is over and the roles are those of the next one, but nobody has drawn yet.
LEAD, DEFEND, THROW, TAKING, BEATEN, TAKEN = range(6)


class State(NamedTuple):
    attack: int  # the attacker's hand
    defence: int
    table: int
    uncovered: int
    discard: int
    seen: int
    stock: int  # how many cards; their order is kept apart, in a `deck` that ends with the top one
    phase: int
    attacker: int
    trump: int  # the turned-up card
    rules: int


FIELDS = len(State._fields)


@inlined
def load(row: Ints) -> State:
    return State(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8], row[9], row[10])


@inlined
def save(state: State, row: Ints) -> None:
    for field in range(FIELDS):
        row[field] = state[field]


@inlined
def suit_of(card: int) -> int:
    return SPADES << (card & 3)


@inlined
def rank_of(card: int) -> int:
    return 15 << (card & ~3)


@inlined
def higher(card: int) -> int:
    """The higher cards of this card's suit."""
    return SPADES << (card + 4) & ALL


@inlined
def covers(card: int, trump: int) -> int:
    return higher(card) | (suit_of(trump) if (card ^ trump) & 3 else 0)


@inlined
def ranks_in(cards: int) -> int:
    """Every card that shares a rank with one of these."""
    cards |= cards >> 2
    return ((cards | cards >> 1) & SPADES) * 15


@inlined
def verb_of(move: int) -> int:
    return move >> VERB_SHIFT & 7


@inlined
def mover(state: State) -> int:
    return state.attacker ^ (state.phase == DEFEND)


@inlined
def nothing_beaten(state: State) -> bool:
    return state.discard == (BELOW_NINE if state.rules & SHORT_DECK else 0)


@inlined
def room(state: State, defending_hand: int) -> int:
    """How many more cards may be laid against this hand."""
    limit = 5 if state.rules & FIRST_FIVE and nothing_beaten(state) else 6
    waiting = count(state.uncovered)
    return min(limit - (count(state.table) + waiting >> 1), count(defending_hand) - waiting)


@inlined
def _add_groups(moves: Ints, total: int, verb: int, cards: int, most: int) -> int:
    group = cards if most > 0 else 0
    while group:
        if count(group) <= most and total < MAX_MOVES - 1:
            moves[total] = verb << VERB_SHIFT | group
            total += 1
        group = group - 1 & cards
    return total


@inlined
def legal_moves(state: State, moves: Ints) -> int:
    """Fill `moves` and say how many there are."""
    total = 0
    if state.phase == LEAD:
        most, left = room(state, state.defence), state.attack
        while left:
            same_rank = left & rank_of(lowest(left))
            total = _add_groups(moves, total, ATTACK, same_rank, most)
            left ^= same_rank
        return total
    if state.phase != DEFEND:
        matching = state.attack & ranks_in(state.table)
        total = _add_groups(moves, total, ATTACK, matching, room(state, state.defence))
        moves[total] = PASS << VERB_SHIFT
        return total + 1
    targets = state.uncovered
    while targets:
        target = lowest(targets)
        targets &= targets - 1
        able = state.defence & covers(target, state.trump)
        while able:
            moves[total] = target << TARGET_SHIFT | BEAT << VERB_SHIFT | able & -able
            total += 1
            able &= able - 1
    if state.rules & TRANSFERS and state.table == state.uncovered:
        matching = state.defence & ranks_in(state.table)
        total = _add_groups(moves, total, TRANSFER, matching, room(state, state.attack))
    moves[total] = TAKE << VERB_SHIFT
    return total + 1


@inlined
def play(state: State, move: int) -> State:
    """The state after a legal move. If that ends the bout, `draw` comes next."""
    attack, defence, table, uncovered, discard, seen, stock, phase, attacker, trump, rules = state
    verb, cards = verb_of(move), move & ALL
    attack, defence, table, seen = attack & ~cards, defence & ~cards, table | cards, seen | cards
    uncovered = uncovered ^ 1 << (move >> TARGET_SHIFT) if verb == BEAT else uncovered | cards

    if verb == TAKE and rules & AFTER_TAKE:
        phase = TAKING
    elif verb == BEAT and rules & THROW_IN:
        phase = THROW
    elif verb == TAKE or phase == TAKING:
        defence, table, uncovered, phase = defence | table, 0, 0, TAKEN
    elif uncovered:
        phase = DEFEND
    else:
        discard, table, phase = discard | table, 0, BEATEN
    if verb == TRANSFER or phase == BEATEN:
        attack, defence, attacker = defence, attack, 1 - attacker
    return State(attack, defence, table, uncovered, discard, seen, stock, phase, attacker, trump, rules)


@inlined
def draws(state: State) -> tuple[int, int]:
    """How many cards are due to the one who draws first, and to the other."""
    first, second = count(state.attack), count(state.defence)
    if state.phase == BEATEN:
        first, second = second, first
    share = state.stock >> 1 if first == second and not state.rules & DRAW_IN_TURN else state.stock
    due = max(0, min(HAND - first, share))
    return due, max(0, min(HAND - second, state.stock - due))


@inlined
def draw(state: State, deck: Ints) -> State:
    """Fill the hands if a bout has just ended. `deck[0]` is the turned-up card."""
    attack, defence, table, uncovered, discard, seen, stock, phase, attacker, trump, rules = state
    if phase < BEATEN:
        return state
    if stock:
        first, second = draws(state)
        for drawn in range(first + second):
            stock -= 1
            if (drawn < first) == (phase == TAKEN):
                attack |= 1 << deck[stock]
            else:
                defence |= 1 << deck[stock]
    return State(attack, defence, table, uncovered, discard, seen, stock, LEAD, attacker, trump, rules)


@inlined
def is_over(state: State) -> bool:
    return state.phase == LEAD and not (state.attack and state.defence)


@inlined
def outcome(state: State) -> int:
    """A finished game's value to the attacker: 1, 0 or -1."""
    return (state.attack == 0) - (state.defence == 0)


@compiled
def play_forced(state: State) -> State:
    """Play on while there is no choice, up to the end of the bout."""
    moves = stack_ints(MAX_MOVES)
    while LEAD < state.phase < BEATEN and legal_moves(state, moves) == 1:
        state = play(state, moves[0])
    return state


@inlined
def with_hands(state: State, attack: int, defence: int) -> State:
    _, _, table, uncovered, discard, seen, stock, phase, attacker, trump, rules = state
    return State(attack, defence, table, uncovered, discard, seen, stock, phase, attacker, trump, rules)


@inlined
def mix_bits(bits: int) -> int:
    """Spread any change over all 64 bits."""
    bits = (bits ^ bits >> 32 & 0xFFFFFFFF) * 0x2545F4914F6CDD1D
    bits = (bits ^ bits >> 29 & 0x7FFFFFFFF) * 0x5851F42D4C957F2D
    return bits ^ bits >> 32 & 0xFFFFFFFF


@inlined
def state_key(state: State) -> int:
    """A hash of all that decides the rest of an open game."""
    small = state.phase | state.stock << 3 | state.trump << 8 | state.rules << 14 | state.attacker << 20
    hands = mix_bits(state.attack | small << 36) + state.defence
    return mix_bits(mix_bits(hands) + state.table * 0x1B873593CC9E2D51 + state.uncovered)
