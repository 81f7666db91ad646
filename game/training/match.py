"""Matches on duplicate deals: the first player takes each seat or team in turn, the second all the others."""

import math
import multiprocessing
import signal
import statistics
import sys
from collections.abc import Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from time import perf_counter

from game.ai import Level, choose, warm_up
from game.engine.deal import opening, shuffle
from game.engine.moves import Move
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.engine.seating import side_of
from game.engine.variants import Rules
from game.training.outside_bot import ANSWER_TIMEOUT, OutsideBot

WINDOWS_MAX_JOBS = 61  # a limit of ProcessPoolExecutor there

_outside_bot = cache(OutsideBot)  # one for each command, in each process


@dataclass
class DealResult:
    """The games of a deal: the first player's points, and each player's seconds for each answer."""

    points: list[float] = field(default_factory=list)
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    records: list[Record] = field(default_factory=list)


def _answer(player: str, view: SeatView, rng: Random, timeout: float, seconds: list[float]) -> Move:
    begun = perf_counter()
    if player in set(Level):
        move = choose(view, rng, Level(player))
    else:
        bot = _outside_bot(player, timeout)
        move = bot.ask(view)
        if bot.answers == 1:  # that time was its start
            return move
    seconds.append(perf_counter() - begun)
    return move


def games_of_a_deal(rules: Rules) -> int:
    return 2 if rules.teams else rules.seats


def play_deal(
    players: tuple[str, str], rules: Rules, seed: str, number: int, timeout: float = ANSWER_TIMEOUT
) -> DealResult:
    """Play one deal from each seat or team. A player is a level's name or a bot's command."""
    result, deck = DealResult(), shuffle(f"{seed}/{number}", size=rules.deck, trump_suits=rules.trump_suits)
    first = (None, *range(rules.seats))[number % (rules.seats + 1)]
    for seat in range(games_of_a_deal(rules)):
        rng = Random(f"{seed}/{number}/{seat}")
        position = opening(deck, first, rules)
        while position.outcome is None:
            view, side = view_of(position, position.turn), int(position.turn not in side_of(rules, seat))
            forced = len(view.legal) == 1
            position = position.play(
                view.legal[0] if forced else _answer(players[side], view, rng, timeout, result.seconds[side])
            )
        result.points.append(position.outcome.score(seat))
        result.records.append(Record(deck, rules, first, tuple(move for _, move in position.history)))
    return result


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker without a traceback
    warm_up()


def play_match(
    players: tuple[str, str], rules: Rules, deals: int, seed: str, jobs: int, timeout: float = ANSWER_TIMEOUT
) -> Generator[DealResult, None, None]:
    """Yield each deal's result. The same seed gives the same games, on any number of processes."""
    warm_up()  # compiles once, before the processes all try to
    play = partial(play_deal, players, rules, seed, timeout=timeout)
    jobs = min(jobs, deals, WINDOWS_MAX_JOBS if sys.platform == "win32" else jobs)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=_start_worker)
    try:
        yield from pool.map(play, range(deals))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Timing:
    """Milliseconds for an answer."""

    mean: float
    p99: float
    most: float

    @classmethod
    def of(cls, seconds: Iterable[float]) -> "Timing":
        times = sorted(1000 * second for second in seconds) or [0]
        return cls(statistics.fmean(times), times[int(0.99 * len(times))], times[-1])


@dataclass(frozen=True)
class Summary:
    won: int
    drawn: int
    lost: int
    score: float
    error95: float
    paces: tuple[Timing, ...]
    durak: float  # the share of the games that were lost

    @classmethod
    def of(cls, results: list[DealResult]) -> "Summary":
        points = [point for result in results for point in result.points]
        # The games of a deal share their luck, so the deal is the unit of the interval.
        means = [statistics.fmean(result.points) for result in results]
        return cls(
            won=points.count(1),
            drawn=points.count(0.5),
            lost=points.count(0),
            durak=points.count(0) / len(points),
            score=statistics.fmean(means),
            error95=1.96 * statistics.stdev(means) / math.sqrt(len(means)),
            paces=tuple(
                Timing.of(time for result in results for time in result.seconds[side]) for side in (0, 1)
            ),
        )
