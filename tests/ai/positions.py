"""Positions for the computer's tests, and their translation to the kernel's terms."""

import numpy as np

from game.ai.bridge import mask, state_of
from game.engine.seat_view import view_of
from tests.games import random_game


def to_move(position):
    return view_of(position, position.turn)


def true_state(position):
    """The kernel's state with both real hands in it."""
    attack, defence = (mask(position.hands[seat]) for seat in (position.attacker, position.defender))
    seen = mask(position.seen | {position.trump})
    return state_of(to_move(position))._replace(attack=attack, defence=defence, seen=seen)


def pile_of(position):
    return np.array(position.stock[::-1], np.int64)


def choices(rules, seeds, wanted=lambda position: True):
    """The positions of some random games in which there is a choice."""
    positions = (position for seed in seeds for position in random_game(seed, rules).positions)
    return [position for position in positions if wanted(position) and len(position.legal()) > 1]
