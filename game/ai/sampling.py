"""Seeded random numbers for compiled code. `dice` is an array of one integer, the seed."""

import math

from game.ai.compiler import Floats, Ints, compiled, inlined, lowest
from game.ai.kernel import scramble


@inlined
def uniform(dice: Ints) -> float:
    dice[0] += 0x1E3779B97F4A7C15
    return (scramble(dice[0]) & (1 << 53) - 1) / (1 << 53)


@compiled
def shuffle_into(pile: Ints, cards: int, dice: Ints) -> None:
    """Lay the cards at the start of `pile` in random order."""
    laid = 0
    while cards:
        place = int(uniform(dice) * (laid + 1))
        pile[laid] = pile[place]
        pile[place] = lowest(cards)
        cards &= cards - 1
        laid += 1


@compiled
def softmax(scores: Floats, temperature: float, shares: Floats) -> None:
    top, total = scores[0], 0.0
    for score in scores:
        top = max(top, score)
    for index in range(len(scores)):
        shares[index] = math.exp((scores[index] - top) / temperature)
        total += shares[index]
    for index in range(len(scores)):
        shares[index] /= total


@compiled
def pick(shares: Floats, roll: float) -> int:
    """The index whose share of the unit interval holds `roll`."""
    for index in range(len(shares) - 1):
        roll -= shares[index]
        if roll < 0:
            return index
    return len(shares) - 1
