"""Where the rating against people settles. Exits 1 if a strength is missed, or one pair can farm it.

    uv run python -m tests.benchmarks.people_rating

Players of known strength meet at random, as in a short queue. Their results are drawn by lot.
"""

import sys
from collections import Counter
from random import Random
from statistics import mean, pstdev

from game.progress.rating import Rating

STRENGTHS = (900, 1050, 1200, 1350, 1500)
DRAWS = 0.1  # of games between equals
STAGES = (20, 50, 150)  # games
FURTHEST = 50  # of a strength's mean rating from the truth


def rounds(players, games):
    """Everybody's rating after each round. All the games fall within the time for which repeats count."""
    rng, met = Random(1), Counter()
    truth = [STRENGTHS[number % len(STRENGTHS)] for number in range(players)]
    ratings = [Rating()] * players
    for _ in range(games):
        order = rng.sample(range(players), players)
        for one, other in zip(order[::2], order[1::2], strict=True):
            share = 1 / (1 + 10 ** ((truth[other] - truth[one]) / 400))
            draw, pair = DRAWS * 2 * min(share, 1 - share), frozenset((one, other))
            [score] = rng.choices([0.5, 1, 0], [draw, share - draw / 2, 1 - share - draw / 2])
            ratings[one], ratings[other] = (
                ratings[one].after_meeting(ratings[other], score, met[pair]),
                ratings[other].after_meeting(ratings[one], 1 - score, met[pair]),
            )
            met[pair] += 1
        yield {strength: ratings[at :: len(STRENGTHS)] for at, strength in enumerate(STRENGTHS)}


def farmed(games):
    """The rating of someone who beats one accomplice so many times."""
    own = other = Rating()
    for repeats in range(games):
        own, other = own.after_meeting(other, 1, repeats), other.after_meeting(own, 0, repeats)
    return own


def main():
    history, misses = list(rounds(500, STAGES[-1])), 0
    print("The mean and the standard deviation of 100 players, after so many games:", *STAGES)
    for strength in STRENGTHS:
        stages = [[rating.value for rating in history[games - 1][strength]] for games in STAGES]
        print(strength, *(f"{mean(values):.0f} ± {pstdev(values):.0f}" for values in stages), sep=" | ")
        misses += abs(mean(stages[-1]) - strength) > FURTHEST
    print("Wins over one accomplice:", *(f"{games}: {farmed(games).value:.0f}" for games in (1, 10, 1000)))
    return int(misses or farmed(1000).value - farmed(10).value > 10 or not farmed(1000).provisional)


if __name__ == "__main__":
    sys.exit(main())
