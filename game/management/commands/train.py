import os
from argparse import ArgumentParser
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from game.management.counts import between


class Command(BaseCommand):
    help = "Train the computer's network by self-play. Run it again with the same folder to resume."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="holds the checkpoint, the snapshots and weights.npz")
        parser.add_argument(
            "--games", type=between(100, 10**10), default=800_000, help="in all (default: %(default)s)"
        )
        parser.add_argument(
            "--threads", type=between(1, 256), default=os.cpu_count() or 1, help="default: one for each core"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not find_spec("threadpoolctl"):
            raise CommandError("training needs its optional dependencies: run it with `uv run --group train`")
        from game.training.curve import measure_curve
        from game.training.reading import ROUND, teach_belief
        from game.training.trainer import Run, train

        folder, games = options["folder"], options["games"]
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as fault:
            raise CommandError(f"cannot use the folder {folder}: {fault.strerror}") from None
        run = Run.resume(folder)
        with (
            tqdm(desc="self-play", initial=run.games, total=games, unit="game") as progress,
            closing(train(run, folder, games, options["threads"])) as reports,
        ):
            for report in reports:
                progress.set_postfix(report, refresh=False)
                progress.update(min(run.games, games) - progress.n)

        brain, rounds = run.brain(), 1 + games // 5 // ROUND
        with tqdm(teach_belief(brain, rounds), desc="belief", total=rounds, unit="round") as lessons:
            for bits in lessons:
                lessons.set_postfix(bits=bits, refresh=False)
        brain.save(folder / "weights.npz")
        for played, score in measure_curve(folder, brain, deals=min(4000, games // 10)):
            self.stdout.write(f"after {played:,} games the policy scored {score:.3f} against the final one")
        self.stdout.write(f"To play with {folder / 'weights.npz'}, copy it over game/ai/weights.npz.")
