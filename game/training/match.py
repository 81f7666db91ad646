"""Two players on paired deals: every deck is played twice, with the seats swapped."""

import json
import math
import multiprocessing
import shlex
import statistics
import subprocess
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from random import Random
from time import perf_counter

from game.ai import Level, choose, warm_up
from game.engine.deal import opening, shuffle
from game.engine.faults import Malformed
from game.engine.moves import Move, parse_move
from game.engine.position import SEATS
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.engine.variants import Rules
from game.engine.view_json import view_to_json

PATIENCE = 180  # seconds for an outside bot's answer, its start included


class BotError(Exception):
    """An outside bot did not start, stopped, or gave no legal answer."""


class OutsideBot:
    """A program that speaks the bot protocol. It ends when its input closes with this process."""

    def __init__(self, command: str) -> None:
        self.command, self.reader, self.answers = command, ThreadPoolExecutor(1), 0
        try:
            self.process = subprocess.Popen(
                shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except (OSError, ValueError, IndexError) as error:
            raise BotError(f"{command!r} is neither a level nor a command that starts: {error}") from None

    def ask(self, view: SeatView) -> Move:
        assert self.process.stdin
        assert self.process.stdout
        with suppress(OSError):  # a bot that has stopped gives an empty answer below
            self.process.stdin.write(json.dumps(view_to_json(view)).encode() + b"\n")
        try:
            answer = self.reader.submit(self.process.stdout.readline, 1000).result(PATIENCE)
        except TimeoutError:
            self.process.kill()
            raise BotError(f"{self.command!r} gave no answer in {PATIENCE} s") from None
        if not answer:
            raise BotError(f"{self.command!r} stopped without an answer")
        self.answers += 1
        text = answer.decode(errors="replace").strip()
        with suppress(Malformed):
            if (move := parse_move(text)) in view.legal:
                return move
        raise BotError(f"{self.command!r} answered {text!r}, which is not a legal move")


_outside_bot = cache(OutsideBot)  # one for each command, in each process


@dataclass
class Pair:
    """Both games of a deal: the first player's points, and each player's seconds for each answer."""

    points: list[float] = field(default_factory=list)
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))
    records: list[Record] = field(default_factory=list)


def _answer(player: str, view: SeatView, rng: Random, seconds: list[float]) -> Move:
    begun = perf_counter()
    if player in set(Level):
        move = choose(view, rng, Level(player))
    else:
        bot = _outside_bot(player)
        move = bot.ask(view)
        if bot.answers == 1:  # that time was its start
            return move
    seconds.append(perf_counter() - begun)
    return move


def play_pair(players: tuple[str, str], rules: Rules, seed: str, number: int) -> Pair:
    """Each player is a level's name or a command."""
    pair, deck, first = Pair(), shuffle(f"{seed}/{number}"), (None, *SEATS)[number % 3]
    for seat in SEATS:
        rng = Random(f"{seed}/{number}/{seat}")
        position = opening(deck, first, rules)
        while position.result is None:
            view, side = view_of(position, position.turn), position.turn ^ seat
            forced = len(view.legal) == 1
            position = position.play(
                view.legal[0] if forced else _answer(players[side], view, rng, pair.seconds[side])
            )
        pair.points.append(0.5 if position.result == "draw" else float(position.result == seat))
        pair.records.append(Record(deck, rules, first, tuple(move for _, move in position.history)))
    return pair


def play_match(players: tuple[str, str], rules: Rules, deals: int, seed: str, jobs: int) -> Iterator[Pair]:
    """The same seed gives the same games, on any number of processes."""
    warm_up()  # compiles once, before the processes all try to
    play = partial(play_pair, players, rules, seed)
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), initializer=warm_up)
    try:
        yield from pool.map(play, range(deals))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Pace:
    """Milliseconds for an answer."""

    mean: float
    p99: float
    most: float

    @classmethod
    def of(cls, seconds: Iterable[float]) -> "Pace":
        times = sorted(1000 * second for second in seconds) or [0]
        return cls(statistics.fmean(times), times[int(0.99 * len(times))], times[-1])


@dataclass(frozen=True)
class Summary:
    won: int
    drawn: int
    lost: int
    score: float
    error95: float
    paces: tuple[Pace, ...]

    @classmethod
    def of(cls, pairs: list[Pair]) -> "Summary":
        points = [point for pair in pairs for point in pair.points]
        # The two games of a deal share their luck, so the deal is the unit of the interval.
        means = [statistics.fmean(pair.points) for pair in pairs]
        return cls(
            won=points.count(1),
            drawn=points.count(0.5),
            lost=points.count(0),
            score=statistics.fmean(means),
            error95=1.96 * statistics.stdev(means) / math.sqrt(len(means)),
            paces=tuple(Pace.of(time for pair in pairs for time in pair.seconds[side]) for side in SEATS),
        )
