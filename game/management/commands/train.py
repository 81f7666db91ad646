"""`manage.py train`: training by self-play, from the start or from a checkpoint."""

import os
from argparse import ArgumentParser
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from game.management.base import ToolCommand, between


class Command(ToolCommand):
    help = "Train the computer's network by self-play. Run it again with the same folder to resume."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="holds the checkpoint, the snapshots and weights.npz")
        parser.add_argument(
            "--games", type=between(100, 10**10), default=800_000, help="in all (default: %(default)s)"
        )
        parser.add_argument(
            "--threads", type=between(1, 256), default=os.cpu_count() or 1, help="default: one for each core"
        )
        parser.add_argument(
            "--only",
            choices=("duel", "crowd"),
            help="train just the layers for two hands, or just those for more",
        )
        parser.add_argument(
            "--start", type=Path, metavar="WEIGHTS", help="begin from these, not from random ones"
        )
        parser.add_argument(
            "--customs",
            action="store_true",
            help="train just the inputs for spades_only and show_trump, on top of --start",
        )
        parser.add_argument(
            "--rate",
            type=between(1, 100),
            default=100,
            help="the learning rate, in per cent of the usual one",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not find_spec("threadpoolctl"):
            raise CommandError("training needs its optional dependencies: run it with `uv run --group train`")
        from game.ai.model import STACKS
        from game.training.belief import ROUND, train_belief
        from game.training.curve import measure_curve
        from game.training.trainer import RATE, Run, train

        folder, games, customs = options["folder"], options["games"], options["customs"]
        stacks, rate = [options["only"]] if options["only"] else STACKS, RATE * options["rate"] / 100
        folder.mkdir(parents=True, exist_ok=True)
        run = Run.resume(folder, options["start"])
        run.save(folder)  # a folder that cannot be written is found before the work, not after it
        with (
            tqdm(desc="self-play", initial=run.games, total=games, unit="game") as progress,
            closing(train(run, folder, stacks, games, rate, options["threads"], customs)) as reports,
        ):
            for report in reports:
                progress.set_postfix(report, refresh=False)
                progress.update(min(run.games, games) - progress.n)

        model, rounds = run.model(), 1 + games // len(stacks) // 5 // ROUND
        for stack in stacks:
            with tqdm(
                train_belief(model, stack, rounds, customs), desc="belief", total=rounds, unit="round"
            ) as gains:
                for bits in gains:
                    gains.set_postfix(bits=bits, refresh=False)
        model.save(folder / "weights.npz")
        for stack in stacks:
            for played, score in measure_curve(folder, model, stack, min(2000, games // 50), customs):
                self.stdout.write(
                    f"after {played:,} games the {stack} policy scored {score:.3f} against the final one"
                )
        self.stdout.write(f"To play with {folder / 'weights.npz'}, copy it over game/ai/weights.npz.")
