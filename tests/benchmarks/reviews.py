"""The time of hints and reviews, their calibration, reasons and accuracy. Exits 1 unless all is met.

uv run python -m tests.benchmarks.reviews time [--seats N]
uv run python -m tests.benchmarks.reviews calibration [--seats N]
uv run python -m tests.benchmarks.reviews reasons [--seats N]
uv run python -m tests.benchmarks.reviews accuracy [--seats N]
"""

import math
import sys
from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import fmean, median
from time import process_time

from game.ai import Level, choose, warm_up
from game.coach.decisions import grade, judge, suggest
from game.coach.timeline import Moment, accuracy_in, is_decision, moment_at, moments_after
from game.engine.cards import DECK
from game.engine.record import Record
from game.engine.seat_view import view_of
from game.engine.variants import SEAT_COUNTS, VARIANTS
from game.management.base import between

HINT_SECONDS, REVIEW_SECONDS, CALIBRATION = 0.5, 5, 0.05
LEAST_EXPLAINED, MOST_OF_A_KIND = 0.9, 0.35
POSITIONS_OF_A_GAME = 6
CARELESS, LEAST_ACCURACY_GAP = "first legal move", 25


def self_play(games, seats, rng, pupils=(Level.EXPERT,)):
    """Games of the three variants in turn. The pupils take turns in seat 0, and experts sit in the others."""
    for rules, pupil in islice(zip(cycle(VARIANTS.values()), cycle(pupils)), games):
        record = Record(tuple(rng.sample(DECK, len(DECK))), replace(rules, seats=seats))
        while (position := record.replay()).outcome is None:
            level = Level.EXPERT if position.turn else pupil
            view = view_of(position, position.turn)
            record = record.then(view.legal[0] if level == CARELESS else choose(view, rng, level))
        yield record


def seconds(work, *arguments):
    start = process_time()
    work(*arguments)
    return process_time() - start


def time(games, seats, rng):
    moves, hints, reviews = [], [], []
    for record in self_play(games or 15, seats, rng):
        for view in (view_of(position, 0) for position in record.positions if is_decision(position, 0)):
            moves.append(seconds(choose, view, rng, Level.MASTER))
            hints.append(seconds(suggest, view))
        reviews.append(seconds(list, moments_after((), record, 0)))
    for name, times in (("master's move", moves), ("hint", hints), ("review", reviews)):
        print(
            f"{name:14} n={len(times):<4} median {median(times):.3f} s, longest {max(times):.3f} s of CPU; "
            f"the mean is {fmean(times) / fmean(moves):.1f} master's moves"
        )
    return max(hints) <= HINT_SECONDS and median(reviews) <= REVIEW_SECONDS


def calibration(games, seats, rng):
    """Proven values are left out: they would flatter the estimates."""
    pairs = []
    for record in self_play(games or 500, seats, rng):
        losers = record.replay().losers
        for index in rng.sample(range(len(record.moves)), POSITIONS_OF_A_GAME):
            seat = rng.randrange(seats)
            moment = moment_at(record.positions[index], seat, record.moves[index])
            if not moment.proven:
                pairs.append((moment.chances, float(seat not in losers) if losers else 0.5))
    pairs.sort()
    size, gaps = len(pairs), []
    by_count = [pairs[fifth * size // 5 : (fifth + 1) * size // 5] for fifth in range(5)]
    by_value = [[pair for pair in pairs if min(4, int(5 * pair[0])) == fifth] for fifth in range(5)]
    for name, fifths in (("of the estimates", by_count), ("of the scale", by_value)):
        print(f"Fifths {name}")
        for fifth in fifths:
            if not fifth:
                gaps.append(math.inf)
                print("  NOT MEASURED: no estimate fell here; raise --games")
                continue
            predicted, scored = map(fmean, zip(*fifth, strict=True))
            gaps.append(abs(scored - predicted))
            print(f"  n={len(fifth):<5} predicted {predicted:.3f}, scored {scored:.3f}, gap {gaps[-1]:.3f}")
    return max(gaps) <= CALIBRATION


def reasons(games, seats, rng):
    kinds = Counter()
    for record in self_play(games or 100, seats, rng, (Level.NOVICE, Level.AMATEUR)):
        for position, move in zip(record.positions, record.moves, strict=False):
            if is_decision(position, 0) and (decision := judge(view_of(position, 0), move)).grave:
                kinds[decision.why and decision.why.kind] += 1
    total, silent = kinds.total(), kinds.pop(None, 0)
    if not kinds:
        print("NOT MEASURED: no reason was given; raise --games")
        return False
    print(f"{total - silent} of {total} mistakes and blunders have a reason: {1 - silent / total:.1%}")
    for kind, count in kinds.most_common():
        print(f"  {kind:20} {count:4} {count / total:6.1%}")
    return 1 - silent / total >= LEAST_EXPLAINED and max(kinds.values()) / total <= MOST_OF_A_KIND


def accuracy(games, seats, rng):
    """Single games overlap, so it is the means that must lie apart."""
    figures = {}
    for pupil in (CARELESS, Level.NOVICE, Level.AMATEUR, Level.EXPERT):
        found = [accuracy_in(list(graded(record))) for record in self_play(games or 12, seats, rng, (pupil,))]
        figures[pupil] = found = [percent for percent in found if percent is not None]
        print(f"{pupil:16} n={len(found):<4} mean {fmean(found):.0f}%, from {min(found)}% to {max(found)}%")
    return fmean(figures[Level.EXPERT]) - fmean(figures[CARELESS]) >= LEAST_ACCURACY_GAP


def graded(record):
    for position, move in zip(record.positions, record.moves, strict=False):
        if is_decision(position, 0):
            yield Moment(0, False, grade(view_of(position, 0), move))


if __name__ == "__main__":
    figures = {"time": time, "calibration": calibration, "reasons": reasons, "accuracy": accuracy}
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("figure", choices=figures)
    parser.add_argument("--games", type=between(1, 100_000))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=2)
    options = parser.parse_args()
    warm_up()
    sys.exit(not figures[options.figure](options.games, options.seats, Random(options.seed)))
