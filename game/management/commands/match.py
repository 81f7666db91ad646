import json
import os
from argparse import ArgumentParser, FileType
from dataclasses import asdict, replace
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from game.ai import Level
from game.engine.record import record_to_json
from game.engine.variants import HOUSE_RULES, VARIANTS
from game.management.counts import between
from game.training.match import BotError, Summary, play_match


class Command(BaseCommand):
    help = "Play two levels or bot commands against each other: every deal twice, with the seats swapped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help=f"{', '.join(Level)}, or a bot's command; its score is reported")
        parser.add_argument("opponent", help="the same")
        parser.add_argument("--deals", type=between(2, 100_000), default=200, help="default: %(default)s")
        parser.add_argument("--seed", default="0", help="names the deals (default: %(default)s)")
        parser.add_argument("--variant", choices=VARIANTS, default="podkidnoy")
        parser.add_argument(
            "--with", dest="house_rules", action="append", choices=HOUSE_RULES, help="add a house rule"
        )
        parser.add_argument(
            "--jobs", type=between(1, 1024), default=os.cpu_count() or 1, help="default: one for each core"
        )
        parser.add_argument("--records", type=FileType("w"), help="save every game in this file")
        parser.add_argument("--json", action="store_true", help="print the result as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        players, deals, pairs = (options["player"], options["opponent"]), options["deals"], []
        rules = replace(VARIANTS[options["variant"]], **dict.fromkeys(options["house_rules"] or (), True))
        match = play_match(players, rules, deals, options["seed"], min(options["jobs"], deals))
        points = 0.0
        try:
            with tqdm(match, total=deals, unit="deal", disable=None) as progress:
                for pair in progress:
                    pairs.append(pair)
                    points += sum(pair.points)
                    progress.set_postfix(score=f"{points / 2 / len(pairs):.3f}", refresh=False)
                    for record in pair.records if options["records"] else ():
                        print(json.dumps(record_to_json(record)), file=options["records"], flush=True)
        except BotError as error:
            raise CommandError(str(error)) from None
        summary = Summary.of(pairs)
        self.stdout.write(json.dumps(asdict(summary)) if options["json"] else _in_words(summary, players))


def _in_words(summary: Summary, players: tuple[str, str]) -> str:
    lines = [
        f"{players[0]} scores {summary.score:.3f} ± {summary.error95:.3f} (95%) against {players[1]}",
        f"won {summary.won}, drawn {summary.drawn}, lost {summary.lost}",
    ]
    for player, pace in zip(players, summary.paces, strict=True):
        lines.append(f"{player}: {pace.mean:.1f} ms a move, p99 {pace.p99:.1f}, at most {pace.most:.1f}")
    return "\n".join(lines)
