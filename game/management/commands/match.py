"""`manage.py match`: a match between two levels or bots."""

import json
import os
from argparse import ArgumentParser, ArgumentTypeError
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from tqdm import tqdm

from game.ai import Level
from game.engine.cards import DECKS
from game.engine.faults import Malformed
from game.engine.record import record_to_json
from game.engine.variants import DEFAULTS, NAMED_GAMES, SEAT_COUNTS
from game.management.base import ToolCommand, between
from game.training.match import DealResult, Summary, play_match
from game.training.outside_bot import ANSWER_TIMEOUT, BotError

SWITCHES = [rule for rule, default in DEFAULTS.items() if default is False and rule != "transfer"]
NEED_TRANSFERS = ("show_trump", "no_first_transfer")


class Command(ToolCommand):
    help = "Play two levels or bot commands against each other: the first takes each seat of a deal in turn."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help=f"{', '.join(Level)}, or a bot's command; its score is reported")
        parser.add_argument("opponent", help="the same")
        parser.add_argument("--deals", type=between(2, 100_000), default=200, help="default: %(default)s")
        parser.add_argument("--seed", type=_text, default="0", help="names the deals (default: %(default)s)")
        parser.add_argument("--variant", choices=NAMED_GAMES, default="podkidnoy")
        parser.add_argument("--seats", type=int, choices=SEAT_COUNTS, default=2)
        parser.add_argument("--deck", type=int, choices=DECKS, default=36)
        parser.add_argument(
            "--with", dest="house_rules", action="append", choices=SWITCHES, help="add a house rule"
        )
        parser.add_argument(
            "--jobs", type=between(1, 1024), default=os.cpu_count() or 1, help="default: one for each core"
        )
        parser.add_argument("--records", metavar="FILE", help="save every game there; - is standard output")
        parser.add_argument(
            "--timeout",
            type=between(1, 86_400),
            default=ANSWER_TIMEOUT,
            help="seconds for a bot's answer, its start included (default: %(default)s)",
        )
        parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        players, deals = (options["player"], options["opponent"]), options["deals"]
        switches: dict[str, Any] = dict.fromkeys(options["house_rules"] or (), True)
        try:
            rules = replace(
                NAMED_GAMES[options["variant"]], seats=options["seats"], deck=options["deck"], **switches
            )
        except Malformed as fault:
            raise CommandError(str(fault)) from None
        for rule in NEED_TRANSFERS:
            if rule in switches and not rules.transfer:
                raise CommandError(f"{rule} needs a game with transfers: use --variant perevodnoy")
        match = play_match(players, rules, deals, options["seed"], options["jobs"], options["timeout"])
        results: list[DealResult] = []
        points = 0.0
        try:
            with closing(match), tqdm(match, total=deals, unit="deal", disable=None) as progress:
                for result in progress:
                    if options["records"]:
                        self._save(result, options["records"], first=not results)
                    results.append(result)
                    points += sum(result.points) / len(result.points)
                    progress.set_postfix(score=f"{points / len(results):.3f}", refresh=False)
        except BotError as error:
            raise CommandError(str(error)) from None
        except BrokenProcessPool:
            raise CommandError("a process of the match was killed; if memory ran out, lower --jobs") from None
        summary = Summary.of(results)
        self.stdout.write(json.dumps(asdict(summary)) if options["json"] else _in_words(summary, players))

    def _save(self, result: DealResult, name: str, first: bool) -> None:
        """Write a deal's records. An old file is replaced only once there are games to put in it."""
        lines = "".join(json.dumps(record_to_json(record)) + "\n" for record in result.records)
        if name == "-":
            self.stdout.write(lines)
            return
        with Path(name).open("w" if first else "a", encoding="utf-8") as file:
            file.write(lines)


def _text(argument: str) -> str:
    if not argument.isprintable():
        raise ArgumentTypeError("must be printable text in UTF-8")
    return argument


def _in_words(summary: Summary, players: tuple[str, str]) -> str:
    lines = [
        f"{players[0]} scores {summary.score:.3f} ± {summary.error95:.3f} (95%) against {players[1]}",
        f"won {summary.won}, drawn {summary.drawn}, lost {summary.lost} (the durak in {summary.durak:.3f})",
    ]
    for player, pace in zip(players, summary.paces, strict=True):
        lines.append(f"{player}: {pace.mean:.1f} ms a move, p99 {pace.p99:.1f}, at most {pace.most:.1f}")
    return "\n".join(lines)
