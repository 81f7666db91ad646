"""From the engine's views and moves to the kernel's numbers."""

from collections import Counter
from collections.abc import Iterable
from random import Random

import numpy as np

from game.ai import kernel
from game.ai.belief import DRAWN_SHIFT, END_SHIFT, SEAT_SHIFT
from game.ai.compiler import Ints
from game.ai.kernel import State
from game.engine.bout import cards_on, uncovered
from game.engine.cards import Card
from game.engine.moves import Move, Verb
from game.engine.seat_view import SeatView, imagine
from game.engine.variants import Rules

_VERBS = {verb: getattr(kernel, verb.name) << kernel.VERB_SHIFT for verb in Verb}


def mask(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def encode(move: Move) -> int:
    target = move.cards[0] << kernel.TARGET_SHIFT if move.verb is Verb.BEAT else 0
    return int(_VERBS[move.verb] | target | mask(move.laid))


def encode_all(moves: Iterable[Move]) -> Ints:
    return np.array([encode(move) for move in moves], np.int64)


def flags(rules: Rules) -> int:
    return (
        kernel.THROW_IN * rules.throw_in
        | kernel.TRANSFERS * rules.transfer
        | kernel.AFTER_TAKE * rules.after_take
        | kernel.FIRST_FIVE * rules.first_five
        | kernel.DRAW_IN_TURN * rules.draw_in_turn
        | kernel.SHORT_DECK * (rules.deck == 24)
    )


def state_of(view: SeatView) -> State:
    """The view as a state. The lowest unseen cards stand in for those that the opponent hides."""
    mine, known, table = mask(view.hand), mask(view.known), mask(cards_on(view.table))
    discard = mask(view.discard) | kernel.BELOW_NINE * (view.rules.deck == 24)
    hidden = view.opponent - len(view.known)
    stand_ins = sorted(view.unseen)[:hidden] if hidden else []
    theirs = known | mask(stand_ins)
    # Play never hides more than six cards in a hand, though a position set up by hand may.
    known |= mask(stand_ins[kernel.HAND :])
    shown = {view.trump}.union(*(move.cards for _, move in view.history))
    if not table:
        phase = kernel.LEAD
    elif view.turn != view.attacker:
        phase = kernel.DEFEND
    else:
        phase = kernel.TAKING if view.taking else kernel.THROW
    attack, defence = (mine, theirs) if view.seat == view.attacker else (theirs, mine)
    return State(
        attack=attack,
        defence=defence,
        table=table,
        uncovered=mask(uncovered(view.table)),
        discard=discard,
        seen=known | table | discard | mask(shown) & mine | 1 << view.trump,
        stock=view.stock,
        phase=phase,
        attacker=view.attacker,
        trump=int(view.trump),
        rules=flags(view.rules),
    )


def log_of(view: SeatView) -> Ints:
    """The history as the belief reads it."""
    log = [encode(move) | seat << SEAT_SHIFT for seat, move in view.history]
    for bout in view.bouts:
        log[bout.end - 1] |= 1 << END_SHIFT | (bout.drawn[0] | bout.drawn[1] << 3) << DRAWN_SHIFT
    return np.array(log, np.int64)


def barred_starts(view: SeatView, state: State) -> list[int]:
    """The bouts of an open game that have begun twice, so that a third time is a draw."""
    if not view.rules.transfer or view.stock > 1:
        return []
    start = state._replace(table=0, uncovered=0, phase=kernel.LEAD)
    starts = Counter(imagine(view, Random(0)).earlier_starts())
    return [
        kernel.state_key(start._replace(attack=mask(hands[who]), defence=mask(hands[1 - who]), attacker=who))
        for (who, hands), times in starts.items()
        if times > 1
    ]
