"""Conversion of the engine's views and moves to the kernel's integers."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from random import Random

import numpy as np

from game.ai import bitboards, duel, kernel
from game.ai.belief import DRAWN_SHIFT, END_SHIFT
from game.ai.compiler import Ints
from game.ai.duel import Duel
from game.ai.kernel import State
from game.engine.bout import cards_on, is_first_bout, uncovered, was_shown
from game.engine.cards import Card
from game.engine.moves import Move, Verb
from game.engine.seat_view import SeatView, imagine
from game.engine.seating import is_out, player_at
from game.engine.variants import DEFAULTS, Rules

_VERBS = {verb: getattr(bitboards, verb.name) << bitboards.VERB_SHIFT for verb in Verb}


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def encode(move: Move) -> int:
    target = move.cards[0] << bitboards.TARGET_SHIFT if move.verb in (Verb.BEAT, Verb.SHOW) else 0
    return int(_VERBS[move.verb] | target | mask(move.laid))


def encode_all(moves: Iterable[Move]) -> Ints:
    return np.array([encode(move) for move in moves], np.int64)


def flags(rules: Rules) -> int:
    """Convert the rules to the kernel's flags at the deal, refusing any rule that it does not play."""
    switches = [rule for rule in DEFAULTS if getattr(rules, rule) is True]
    if unknown := set(switches) - bitboards.SWITCHES.keys():
        raise NotImplementedError(f"the computer cannot play {min(unknown)!r}: add it to bitboards.SWITCHES")
    idle = () if rules.transfer else ("show_trump", "no_first_transfer")
    found = sum(bitboards.SWITCHES[rule] for rule in switches if rule not in idle)
    found |= bitboards.DRAW_IN_TURN * (not rules.shares_stock)
    return found | {24: bitboards.SHORT_DECK, 36: 0, 52: bitboards.LONG_DECK}[rules.deck]


def state_of(view: SeatView) -> State:
    """Convert a view to a state. The lowest unseen cards stand in for those that the other seats hide."""
    state, rules = np.zeros(kernel.FIELDS, np.int64), flags(view.rules)
    rules |= bitboards.SHOWN * was_shown(view.history)
    if not is_first_bout(view.history):
        rules &= ~bitboards.FIRST_BOUT
    table, discard = mask(cards_on(view.table)), mask(view.discard) | bitboards.missing_cards(rules)
    seen, unseen = table | discard | mask([view.trump]), iter(sorted(view.unseen))
    for seat, (size, shown) in enumerate(zip(view.counts, view.shown, strict=True)):
        stand_ins = [] if seat == view.seat else list(islice(unseen, size - len(shown)))
        state[seat] = mask(view.hand if seat == view.seat else shown.union(stand_ins))
        # Play never hides more than six cards in a hand, though a position set up by hand may.
        seen |= mask(shown.union(stand_ins[bitboards.HAND :]))
    if not table:
        phase = duel.LEAD
    elif view.turn == view.defender:
        phase = duel.DEFEND
    else:
        phase = duel.TAKING if view.taking else duel.THROW
    state[kernel.TABLE], state[kernel.UNCOVERED] = table, mask(uncovered(view.table))
    state[kernel.DISCARD], state[kernel.SEEN], state[kernel.STOCK] = discard, seen, view.stock
    state[kernel.ATTACKER], state[kernel.DEFENDER] = view.attacker, view.defender
    state[kernel.PHASE], state[kernel.TURN], state[kernel.PLACE] = phase, view.turn, view.place
    state[kernel.PLAYING] = sum(1 << seat for seat in range(view.rules.seats) if not is_out(view.out, seat))
    state[kernel.TRUMP], state[kernel.RULES], state[kernel.SEATS] = view.trump, rules, view.rules.seats
    return state


def log_of(view: SeatView) -> Ints:
    """Convert the history to the log that the belief reads."""
    log = np.array([(encode(move), seat) for seat, move in view.history], np.int64).reshape(-1, 2)
    for bout in view.bouts:
        drawn = sum(cards << 3 * seat for seat, cards in enumerate(bout.drawn))
        log[bout.end - 1, 1] |= 1 << END_SHIFT | drawn << DRAWN_SHIFT
    return log.ravel()


def drawing_keys(view: SeatView, now: Duel) -> list[int]:
    """List the `state_key` of each bout of an open game that has begun twice: a third time is a draw."""
    if not view.rules.transfer:
        return []
    pair, keys = {view.attacker, view.defender}, []
    for (place, hands), times in Counter(imagine(view, Random(0)).earlier_starts()).items():
        attacker = player_at(view.rules, view.out, place)
        if times > 1 and pair == {seat for seat, hand in enumerate(hands) if hand}:
            (defender,) = pair - {attacker}
            start = now._replace(table=0, uncovered=0, phase=duel.LEAD, attacker=int(attacker > defender))
            start = start._replace(attack=mask(hands[attacker]), defence=mask(hands[defender]))
            keys.append(duel.state_key(start._replace(rules=now.rules & ~bitboards.SHOWN)))
    return keys
