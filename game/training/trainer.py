"""The training run: threads that play games and learn from them, sharing one set of weights."""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import monotonic

import numpy as np
from threadpoolctl import threadpool_limits

from game.ai.belief import BELIEF_SHAPES
from game.ai.compiler import Floats
from game.ai.encoding import flags
from game.ai.model import Model, aligned_zeros, layers_of
from game.ai.solver import new_transposition_table
from game.ai.weights import WeightsError, read_weights
from game.training.backprop import CUSTOM_ROWS, DENSE, Backprop, adam, muon, random_weights
from game.training.selfplay import MAX_CHOICES, SAMPLE_FLOATS, SAMPLE_INTS, play_game, random_table

BATCH = 1024
BUFFER_SIZE = 150_000  # samples in each thread's buffer for a stack
RATE, DECAY = 0.002, 0.02
WARM_UP = 200  # steps: fewer would jolt weights that are already trained
SAVE_EVERY = 60  # seconds
SNAPSHOTS = 10
CHECKPOINT = "checkpoint.npz"


@dataclass
class Run:
    """All that a checkpoint holds."""

    weights: Floats = field(default_factory=lambda: random_weights(np.random.default_rng(0)))
    means: Floats = field(default_factory=aligned_zeros)
    squares: Floats = field(default_factory=aligned_zeros)
    belief: Floats = field(default_factory=lambda: aligned_zeros(BELIEF_SHAPES))
    games: int = 0

    def save(self, folder: Path) -> None:
        draft = folder / "draft.npz"
        np.savez(draft, **vars(self))
        draft.replace(folder / CHECKPOINT)

    @classmethod
    def resume(cls, folder: Path, start: Path | None = None) -> "Run":
        """Load the run saved in this folder, or start one: from the `start` weights, or from random ones."""
        run, path = cls(), folder / CHECKPOINT
        if path.exists():
            saved = read_weights(path)
            shapes = {name: np.shape(part) for name, part in vars(run).items()}
            if shapes != {name: part.shape for name, part in saved.items()} or saved["games"] < 0:
                raise WeightsError(path, "are not a checkpoint of this version's network")
            for name in "weights", "means", "squares", "belief":
                getattr(run, name)[:] = saved[name]
            run.games = int(saved["games"].item())
        elif start:
            run.weights, run.belief = Model.load(start)
        return run

    def model(self) -> Model:
        return Model(self.weights, self.belief)


class Worker:
    """One thread's replay buffer for a stack. Updates take no lock, as in Hogwild! (Niu et al., 2011)."""

    def __init__(
        self, run: Run, stack: str, goal: int, rate: float, number: int, customs: bool = False
    ) -> None:
        self.run, self.stack, self.goal, self.rate = run, stack, goal, rate
        self.rng = np.random.default_rng([run.games, number])
        self.tables_rng = Random(f"{run.games} {number}")
        self.rng_state = self.rng.integers(2**62, size=1)
        self.transposition_table = new_transposition_table(15, leads=5, replies=2)
        self.ints = np.zeros((BUFFER_SIZE + MAX_CHOICES, SAMPLE_INTS), np.int64)
        self.floats = np.zeros((BUFFER_SIZE + MAX_CHOICES, SAMPLE_FLOATS), np.float32)
        self.written = self.filled = self.steps = 0
        self.backprop = Backprop(run.weights, aligned_zeros(), stack, customs)
        self.errors = np.zeros(2)

    @property
    def progress(self) -> float:
        return min(1, self.run.games / self.goal)

    def play(self, samples: int) -> None:
        temperature, trace = 0.025 - 0.015 * self.progress, 0.8 - 0.2 * self.progress
        while samples > 0:
            rules = random_table(self.stack, self.tables_rng, self.backprop.customs)
            ints, floats = self.ints[self.written :].ravel(), self.floats[self.written :].ravel()
            made = play_game(
                self.run.weights,
                flags(rules),
                rules.seats,
                temperature,
                trace,
                self.rng_state,
                self.transposition_table,
                ints,
                floats,
            )
            self.run.games += 1
            self.written += made
            self.filled = max(self.filled, self.written)
            if self.written >= BUFFER_SIZE:
                self.written = 0
            samples -= made

    def learn(self, part: str, size: int) -> float:
        # Early samples go stale fast, so the window opens as the run goes on.
        window = min(self.filled, 20_000 + self.run.games // 2)
        batch = (self.written - 1 - self.rng.integers(window, size=size)) % self.filled
        error: float = getattr(self.backprop, part)(self.ints[batch], self.floats[batch])
        rate = self.rate * min(1, self.steps / WARM_UP) * (1.01 - self.progress)
        means, squares = layers_of(self.run.means, self.stack), layers_of(self.run.squares, self.stack)
        trained = CUSTOM_ROWS if self.backprop.customs else dict.fromkeys(self.backprop.layers, slice(None))
        for name, rows in trained.items():
            if not name.startswith(part):
                continue
            layer, gradients = self.backprop.layers[name][rows], self.backprop.gradients[name][rows]
            if name in DENSE:
                muon(layer, gradients, means[name], rate, DECAY)
            else:
                moments = means[name][rows].ravel(), squares[name][rows].ravel()
                adam(layer.ravel(), gradients.ravel(), *moments, rate, DECAY)
        return error

    def step(self) -> None:
        self.play(BATCH if self.filled else 10 * BATCH)
        self.steps += 1
        errors = self.learn("value", 2 * BATCH), self.learn("policy", BATCH * 3 // 4)
        self.errors += (errors - self.errors) / min(self.steps, 200)


def _work(workers: list[Worker], stop: threading.Event) -> None:
    while workers[0].progress < 1 and not stop.is_set():
        for worker in workers:
            worker.step()


def train(
    run: Run,
    folder: Path,
    stacks: Sequence[str],
    games: int,
    rate: float,
    threads: int,
    customs: bool = False,
) -> Generator[dict[str, float], None, None]:
    """Train until the run has played this many games, yielding the networks' errors every second.

    With `customs`, the games have those rules, and only their rows of weights change.
    """
    teams = [
        [Worker(run, stack, games, rate, number, customs) for stack in stacks] for number in range(threads)
    ]
    stop, saved = threading.Event(), monotonic()
    snapshots = run.games * SNAPSHOTS // games
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        jobs = [pool.submit(_work, workers, stop) for workers in teams]
        try:
            while run.games < games:
                for failed in wait(jobs, timeout=1).done:
                    failed.result()
                if monotonic() - saved > SAVE_EVERY:
                    run.save(folder)
                    saved = monotonic()
                if snapshots < run.games * SNAPSHOTS // games < SNAPSHOTS:
                    snapshots = run.games * SNAPSHOTS // games
                    run.model().save(folder / f"after-{run.games}.npz")
                yield dict(zip(("value_error", "regret"), teams[0][-1].errors.tolist(), strict=True))
        finally:
            stop.set()
            wait(jobs)
            run.save(folder)
