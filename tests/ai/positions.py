"""Positions for the computer's tests, and their translation to the kernel's terms."""

from dataclasses import replace
from random import Random

import numpy as np

from game.ai import choose, kernel
from game.ai.encoding import mask, state_of
from game.ai.endgame import can_solve
from game.engine.seat_view import view_of
from tests.games import random_game


def to_move(position):
    return view_of(position, position.turn)


def true_state(position):
    """The kernel's state with the real hands in it."""
    state = state_of(to_move(position))
    state[: len(position.hands)] = list(map(mask, position.hands))
    state[kernel.SEEN] = mask(position.seen | {position.trump}) | state[kernel.DISCARD]
    return state


def true_duel(position):
    return kernel.duel_of(true_state(position), position.attacker)


def deck_of(position):
    return np.array(position.stock[::-1], np.int64)


def choices(rules, seeds, wanted=lambda position: True):
    """The positions of some random games in which there is a choice."""
    positions = (position for seed in seeds for position in random_game(seed, rules).positions)
    return [position for position in positions if wanted(position) and len(position.legal()) > 1]


def twin_games(record, length, seat, rng):
    """The game's first moves, and the same moves from a deck in which the seat's unseen cards are shuffled.

    Those cards are found from the deck and the moves. A view must have no say, since it may be the leak.
    """
    game = replace(record, first=record.positions[0].attacker, moves=record.moves[:length], resigned=None)
    shown = {record.deck[-1]}.union(game.replay().hands[seat], *(move.cards for move in game.moves))
    unseen = sorted(set(record.deck) - shown)
    swaps = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    return game, replace(game, deck=tuple(swaps.get(card, card) for card in game.deck))


def twin_positions(rules, seed, wanted=lambda position: True):
    """Pairs of positions with a choice that differ only in cards that the mover has not seen."""
    record, rng = random_game(seed, rules), Random(seed)
    for length, position in enumerate(record.positions):
        if len(position.legal()) > 1 and not can_solve(to_move(position)) and wanted(position):
            real, other = (game.replay() for game in twin_games(record, length, position.turn, rng))
            if real.hands != other.hands:
                yield real, other


def changed_moves(twins, level, look):
    moves = ({choose(look(position), Random(1), level) for position in pair} for pair in twins)
    return sum(len(found) > 1 for found in moves)
