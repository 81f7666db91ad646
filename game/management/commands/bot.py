"""`manage.py bot`: the computer as a bot on standard input and output."""

import sys
from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management.base import CommandError

from game.ai import Level, choose, warm_up
from game.engine.faults import Malformed
from game.engine.json_fields import decode
from game.engine.moves import Move
from game.engine.view_json import view_from_json, view_to_json
from game.management.base import ToolCommand

VIEW_LIMIT = 256 * 1024  # bytes; the last view of a long game takes about 5,000


class Command(ToolCommand):
    help = "Play as a bot: read one view a line from standard input, and answer each with a move."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level", choices=[*map(str, Level)], default=Level.MASTER, help="default: %(default)s"
        )
        parser.add_argument("--seed", type=int, help="always give the same answer to the same view")

    def handle(self, *args: Any, **options: Any) -> None:
        if sys.stdin is None:
            raise CommandError("standard input is closed, so there are no views to read")
        warm_up()
        lines = iter(lambda: sys.stdin.buffer.readline(VIEW_LIMIT + 1), b"")
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                move = _answer(line, Level(options["level"]), options["seed"])
            except Malformed as fault:
                raise CommandError(f"line {number}: {fault}") from None
            self.stdout.write(str(move))
            self.stdout.flush()


def _answer(line: bytes, level: Level, seed: int | None) -> Move:
    if len(line) > VIEW_LIMIT:
        raise Malformed(f"a view may take at most {VIEW_LIMIT // 1024} KB")
    view = view_from_json(decode(line.strip()))
    if not view.legal:
        raise Malformed("'legal' is empty, so it is not this seat's turn")
    # Seeded by what the view says, so neither its spelling nor the views before it matter.
    return choose(view, Random(None if seed is None else f"{seed} {view_to_json(view)}"), level)
