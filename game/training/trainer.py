"""The training run: threads that play games and learn from them, sharing one set of weights."""

import threading
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic

import numpy as np
from threadpoolctl import threadpool_limits

from game.ai.belief import BELIEF_SHAPES
from game.ai.brain import Brain, blank, layers_of
from game.ai.compiler import Floats
from game.ai.solver import new_memory
from game.ai.weights import WeightsError, read_weights
from game.training.learner import DENSE, Backprop, adam, muon, random_weights
from game.training.selfplay import LESSON_FLOATS, LESSON_INTS, LONGEST, RULE_MIX, play_game

BATCH = 1024
REPLAY = 150_000  # lessons that each thread remembers
RATE, DECAY = 0.002, 0.02
SAVE_EVERY = 60  # seconds
SNAPSHOTS = 10
CHECKPOINT = "checkpoint.npz"


@dataclass
class Run:
    """All that a checkpoint holds."""

    weights: Floats = field(default_factory=lambda: random_weights(np.random.default_rng(0)))
    means: Floats = field(default_factory=blank)
    squares: Floats = field(default_factory=blank)
    games: int = 0

    def save(self, folder: Path) -> None:
        draft = folder / "draft.npz"
        np.savez(draft, **vars(self))
        draft.replace(folder / CHECKPOINT)

    @classmethod
    def resume(cls, folder: Path) -> "Run":
        """The run saved in this folder, or a new one."""
        run, path = cls(), folder / CHECKPOINT
        if path.exists():
            saved = read_weights(path)
            if vars(run).keys() - saved.keys() or saved["weights"].shape != run.weights.shape:
                raise WeightsError(path, "are not a checkpoint of this version's network")
            for name in "weights", "means", "squares":
                getattr(run, name)[:] = saved[name]
            run.games = int(saved["games"].item())
        return run

    def brain(self) -> Brain:
        """A copy of the weights, with a belief that knows nothing yet."""
        brain, squares = Brain(blank(), blank(BELIEF_SHAPES)), layers_of(self.squares)
        brain.weights[:] = self.weights
        for name, layer in layers_of(brain.weights).items():
            if name not in DENSE:  # a fact that never came up still has its random row
                layer[squares[name].max(axis=1) < 1e-20] = 0
        return brain


class Worker:
    """One thread's games and lessons. Threads update the weights unlocked: a lost step is only noise."""

    def __init__(self, run: Run, goal: int, number: int) -> None:
        self.run, self.goal = run, goal
        self.rng = np.random.default_rng([run.games, number])
        self.dice = self.rng.integers(2**62, size=1)
        self.memory = new_memory(15, leads=5, replies=2)
        self.ints = np.zeros((REPLAY + LONGEST, LESSON_INTS), np.int64)
        self.floats = np.zeros((REPLAY + LONGEST, LESSON_FLOATS), np.float32)
        self.written = self.filled = self.steps = 0
        self.backprop = Backprop(run.weights, blank())
        self.errors = np.zeros(2)

    @property
    def progress(self) -> float:
        return min(1, self.run.games / self.goal)

    def play(self, lessons: int) -> None:
        temperature, trace = 0.025 - 0.015 * self.progress, 0.8 - 0.2 * self.progress
        for rules in self.rng.choice(list(RULE_MIX), lessons, p=list(RULE_MIX.values())):
            ints, floats = self.ints[self.written :].ravel(), self.floats[self.written :].ravel()
            made = play_game(
                self.run.weights, rules, temperature, trace, self.dice, self.memory, ints, floats
            )
            self.run.games += 1
            self.written += made
            self.filled = max(self.filled, self.written)
            if self.written >= REPLAY:
                self.written = 0
            if (lessons := lessons - made) <= 0:
                return

    def learn(self, part: str, size: int) -> float:
        # Early lessons go stale fast, so the window opens as the run goes on.
        window = min(self.filled, 20_000 + self.run.games // 2)
        batch = (self.written - 1 - self.rng.integers(window, size=size)) % self.filled
        error: float = getattr(self.backprop, part)(self.ints[batch], self.floats[batch])
        rate = RATE * min(1, self.steps / 40) * (1.01 - self.progress)
        means, squares = layers_of(self.run.means), layers_of(self.run.squares)
        for name, layer in self.backprop.layers.items():
            if not name.startswith(part):
                continue
            slopes = self.backprop.slopes[name]
            if name in DENSE:
                muon(layer, slopes, means[name], rate, DECAY)
            else:
                flat = layer.ravel(), slopes.ravel(), means[name].ravel(), squares[name].ravel()
                adam(*flat, rate, DECAY)
        return error

    def work(self, stop: threading.Event) -> None:
        self.play(10 * BATCH)
        while self.run.games < self.goal and not stop.is_set():
            self.steps += 1
            self.play(BATCH)
            errors = self.learn("value", 2 * BATCH), self.learn("policy", BATCH * 3 // 4)
            self.errors += (errors - self.errors) / min(self.steps, 200)


def train(run: Run, folder: Path, games: int, threads: int) -> Generator[dict[str, float], None, None]:
    """Go on until the run has played this many games, reporting the networks' errors every second."""
    workers = [Worker(run, games, number) for number in range(threads)]
    stop, saved = threading.Event(), monotonic()
    snapshots = run.games * SNAPSHOTS // games
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        jobs = [pool.submit(worker.work, stop) for worker in workers if run.games < games]
        try:
            while run.games < games:
                for failed in wait(jobs, timeout=1).done:
                    failed.result()
                if monotonic() - saved > SAVE_EVERY:
                    run.save(folder)
                    saved = monotonic()
                if snapshots < run.games * SNAPSHOTS // games < SNAPSHOTS:
                    snapshots = run.games * SNAPSHOTS // games
                    run.brain().save(folder / f"after-{run.games}.npz")
                yield dict(zip(("value_error", "regret"), workers[0].errors.tolist(), strict=True))
        finally:
            stop.set()
            wait(jobs)
            run.save(folder)
