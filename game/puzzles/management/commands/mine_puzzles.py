"""`mine_puzzles`: new lines for the collection of puzzles."""

from argparse import ArgumentParser
from dataclasses import replace
from random import Random
from typing import Any

from django.core.management.base import BaseCommand

from game.engine.variants import VARIANTS
from game.puzzles.collection import Grade, puzzle_to_line, puzzles
from game.puzzles.solutions import theme_of


class Command(BaseCommand):
    help = "Mine endgame puzzles from self-play, and print them as lines for puzzles.jsonl."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        task = parser.add_mutually_exclusive_group(required=True)
        task.add_argument("variant", nargs="?", choices=list(VARIANTS))
        task.add_argument(
            "--themes", action="store_true", help="print the shipped puzzles with their themes found anew"
        )
        parser.add_argument(
            "--each", type=int, default=10, help="puzzles of each grade (default: %(default)s)"
        )
        parser.add_argument("--seed", type=int, default=1, help="a new seed gives new puzzles")

    def handle(self, *args: Any, **options: Any) -> None:
        from game.puzzles.mining import mine

        if options["themes"]:
            for puzzle in puzzles().values():
                self.stdout.write(
                    puzzle_to_line(replace(puzzle, theme=theme_of(puzzle.position, puzzle.solution)))
                )
            return
        rng = Random(options["seed"])
        found = list(mine(options["variant"], rng, dict.fromkeys(Grade, max(0, options["each"]))))
        # Some grades fill up sooner than others, and the puzzle of the day goes through the file in order.
        rng.shuffle(found)
        for puzzle in found:
            self.stdout.write(puzzle_to_line(puzzle))
