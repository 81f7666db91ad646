"""Where the rating settles for players of known strength. Exits 1 if a level misses its own anchor.

    uv run python -m tests.benchmarks.rating [--players 10] [LEVEL ...]

First come modelled players, whose results are drawn by lot. Then each level named, by default all but
`master`, plays real games in the visitor's seat, against those same levels.
"""

import sys
from argparse import ArgumentParser
from random import Random
from statistics import mean, pstdev

from game.ai import Level, choose
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from game.progress.rating import Rating, anchors

ALL = tuple(Level)
# A strength, the seats at the table, and the levels met.
MODELLED = [
    (900, 2, ALL),
    (1250, 2, ALL),
    (1600, 2, ALL),
    (1400, 2, (Level.NOVICE,)),
    (1100, 2, (Level.MASTER,)),
    (1350, 4, ALL),
]
DRAWS = 0.1  # of games between equals
STAGES = (20, 50, 150)  # games
FURTHEST = 50  # of a level's mean rating from its anchor


def careers(strength, games, seats=2, levels=ALL, players=100):
    """Each player's ratings, game by game. The results are drawn without the product's own formula."""
    rng = Random(f"{strength} {seats}")
    for _ in range(players):
        ratings = [Rating()]
        for _ in range(games):
            level = rng.choice(levels)
            weakness = [10 ** (-one / 400) for one in (strength, *[anchors()[level]] * (seats - 1))]
            share = weakness[0] / sum(weakness)
            draw = DRAWS * min(share * seats, (1 - share) * 2)
            lost = rng.choices(
                [None, True, False], [draw, share - draw / seats, 1 - share - draw * (1 - 1 / seats)]
            )
            ratings.append(ratings[-1].after(level, seats, lost[0]))
        yield ratings


def real_career(own, levels, rng):
    ratings = [Rating()]
    for _ in range(STAGES[-1]):
        players = own, rng.choice(levels)
        position = Record.dealt(Rules(), f"{rng.getrandbits(128):032x}").replay()
        while position.outcome is None:
            position = position.play(choose(view_of(position, position.turn), rng, players[position.turn]))
        ratings.append(ratings[-1].after(players[1], 2, 0 in position.losers if position.losers else None))
    return ratings


def report(name, players):
    """Prints a row, and returns the mean at the last stage."""
    stages = [[ratings[games].value for ratings in players] for games in STAGES]
    print(name, *(f"{mean(values):.0f} ± {pstdev(values):.0f}" for values in stages), sep=" | ", flush=True)
    return mean(stages[-1])


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Level, default=ALL[:-1], metavar="LEVEL")
    parser.add_argument("--players", type=int, default=10, help="for each level")
    options = parser.parse_args()
    print("Anchors:", ", ".join(f"{level} {value}" for level, value in anchors().items()))
    print("The mean and the standard deviation after so many games:", *STAGES)
    for strength, seats, levels in MODELLED:
        name = f"{strength} against {', '.join(levels)}, at {seats} seats"
        report(name, list(careers(strength, STAGES[-1], seats, levels)))
    misses = 0
    for level in options.levels:
        seeds = (Random(f"{level} {number}") for number in range(options.players))
        settled = report(level, [real_career(level, options.levels, rng) for rng in seeds])
        misses += abs(settled - anchors()[level]) > FURTHEST
    return int(misses > 0)


if __name__ == "__main__":
    sys.exit(main())
