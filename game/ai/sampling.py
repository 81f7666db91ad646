"""Seeded random numbers for compiled code. `rng` is an array of one integer, the generator's state."""

import math

from game.ai.bitboards import mix_bits
from game.ai.compiler import Floats, Ints, compiled, inlined, lowest


@inlined
def uniform(rng: Ints) -> float:
    rng[0] += 0x1E3779B97F4A7C15
    return (mix_bits(rng[0]) & (1 << 53) - 1) / (1 << 53)


@compiled
def shuffle_into(deck: Ints, cards: int, rng: Ints) -> int:
    """Put the cards at the start of `deck` in random order (Fisher-Yates). Return their count."""
    laid = 0
    while cards:
        place = int(uniform(rng) * (laid + 1))
        deck[laid] = deck[place]
        deck[place] = lowest(cards)
        cards &= cards - 1
        laid += 1
    return laid


@compiled
def softmax(scores: Floats, temperature: float, probabilities: Floats) -> None:
    top, total = scores[0], 0.0
    for score in scores:
        top = max(top, score)
    for index in range(len(scores)):
        probabilities[index] = math.exp((scores[index] - top) / temperature)
        total += probabilities[index]
    for index in range(len(scores)):
        probabilities[index] /= total


@compiled
def sample_index(probabilities: Floats, quantile: float) -> int:
    """Return the index whose part of the unit interval holds `quantile`."""
    for index in range(len(probabilities) - 1):
        quantile -= probabilities[index]
        if quantile < 0:
            return index
    return len(probabilities) - 1
