"""The rules for two hands, on a tuple that stays in registers. The solver uses these alone.

Repetition needs the history, so it is left to the callers; `state_key` tells them what repeats.
"""

from typing import NamedTuple

from game.ai.bitboards import (
    AFTER_TAKE,
    ALL,
    ATTACK,
    BEAT,
    DRAW_IN_TURN,
    FIRST_BOUT,
    FIRST_FIVE,
    HAND,
    MAX_MOVES,
    PASS,
    SHOW,
    SHOW_TRUMP,
    SHOWN,
    TAKE,
    TARGET_SHIFT,
    THROW_IN,
    TRANSFER,
    TRANSFERS,
    VERB_SHIFT,
    covers,
    hands_over,
    missing_cards,
    mix_bits,
    rank_of,
    ranks_in,
    revealed_by,
    rules_after,
    suit_of,
    uncovered_after,
    verb_of,
)
from game.ai.compiler import Ints, count, inlined, lowest

# The defender moves in DEFEND, and the attacker in LEAD, THROW and TAKING. In BEATEN and TAKEN the
# bout is over and the roles are those of the next one, but nobody has drawn yet.
LEAD, DEFEND, THROW, TAKING, BEATEN, TAKEN = range(6)


class Duel(NamedTuple):
    attack: int  # the attacker's hand
    defence: int
    table: int
    uncovered: int
    discard: int
    seen: int
    stock: int  # how many cards; their order is kept apart, in a `deck` that ends with the top one
    phase: int
    attacker: int  # which of the two, 0 or 1
    trump: int  # the turned-up card
    rules: int


@inlined
def mover(state: Duel) -> int:
    return state.attacker ^ (state.phase == DEFEND)


@inlined
def nothing_beaten(state: Duel) -> bool:
    return state.discard == missing_cards(state.rules)


@inlined
def room(state: Duel, defending_hand: int) -> int:
    """Return how many more cards may be laid against this hand."""
    limit = 5 if state.rules & FIRST_FIVE and nothing_beaten(state) else 6
    waiting = count(state.uncovered)
    return min(limit - (count(state.table) + waiting >> 1), count(defending_hand) - waiting)


@inlined
def _add_groups(moves: Ints, total: int, verb: int, cards: int, most: int) -> int:
    """Append a move for each subset of up to `most` of the cards. Return the new count."""
    group = cards if most > 0 else 0
    while group:
        if count(group) <= most and total < MAX_MOVES - 1:
            moves[total] = verb << VERB_SHIFT | group
            total += 1
        group = group - 1 & cards
    return total


@inlined
def legal_moves(state: Duel, moves: Ints) -> int:
    """Fill `moves` and return their count."""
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
        able = state.defence & covers(target, state.trump, state.rules)
        while able:
            moves[total] = target << TARGET_SHIFT | BEAT << VERB_SHIFT | able & -able
            total += 1
            able &= able - 1
    if state.rules & (TRANSFERS | FIRST_BOUT) == TRANSFERS and state.table == state.uncovered:
        matching, space = state.defence & ranks_in(state.table), room(state, state.attack)
        total = _add_groups(moves, total, TRANSFER, matching, space)
        if (
            state.rules & (SHOW_TRUMP | SHOWN) == SHOW_TRUMP
            and matching & suit_of(state.trump)
            and space >= 0
        ):
            moves[total] = lowest(matching & suit_of(state.trump)) << TARGET_SHIFT | SHOW << VERB_SHIFT
            total += 1
    moves[total] = TAKE << VERB_SHIFT
    return total + 1


@inlined
def play(state: Duel, move: int) -> Duel:
    """Return the state after a legal move. If that ends the bout, `draw` comes next."""
    attack, defence, table, uncovered, discard, seen, stock, phase, attacker, trump, rules = state
    verb, cards = verb_of(move), move & ALL
    attack, defence, table = attack & ~cards, defence & ~cards, table | cards
    uncovered, seen, rules = (
        uncovered_after(uncovered, move),
        seen | revealed_by(move),
        rules_after(rules, move),
    )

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
    if hands_over(move) or phase == BEATEN:
        attack, defence, attacker = defence, attack, 1 - attacker
    return Duel(attack, defence, table, uncovered, discard, seen, stock, phase, attacker, trump, rules)


@inlined
def draws(state: Duel) -> tuple[int, int]:
    """Return how many cards are due to the seat that draws first, and to the other."""
    first, second = count(state.attack), count(state.defence)
    if state.phase == BEATEN:
        first, second = second, first
    share = state.stock >> 1 if first == second and not state.rules & DRAW_IN_TURN else state.stock
    due = max(0, min(HAND - first, share))
    return due, max(0, min(HAND - second, state.stock - due))


@inlined
def draw(state: Duel, deck: Ints) -> Duel:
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
    return Duel(attack, defence, table, uncovered, discard, seen, stock, LEAD, attacker, trump, rules)


@inlined
def is_over(state: Duel) -> bool:
    return state.phase == LEAD and not (state.attack and state.defence)


@inlined
def outcome(state: Duel) -> int:
    """Return a finished game's value to the attacker: 1, 0 or -1."""
    return (state.attack == 0) - (state.defence == 0)


@inlined
def state_key(state: Duel) -> int:
    """Hash all that decides the rest of an open game."""
    small = state.phase | state.stock << 3 | state.trump << 9 | state.attacker << 15 | state.rules << 16
    hands = mix_bits(state.attack + small * 0x2545F4914F6CDD1D) + state.defence
    return mix_bits(mix_bits(hands) + state.table * 0x1B873593CC9E2D51 + state.uncovered)
