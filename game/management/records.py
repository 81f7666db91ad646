"""What the commands that read records have in common."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from game.engine.faults import Malformed
from game.engine.record import BadMove, Record
from game.engine.record_file import read_records
from game.management.base import ToolCommand
from game.review.links import fault_sentence


class RecordsCommand(ToolCommand):
    """Answers each record of a file, goes on past a bad one, and exits 1 if there was any."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a record, or any number of them; - is standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each record")
        parser.add_argument(
            "--language",
            choices=[code for code, _name in settings.LANGUAGES],
            default=settings.LANGUAGE_CODE,
            help="the language of the account in words (default: %(default)s)",
        )

    def as_json(self, record: Record, options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def in_words(self, record: Record, options: dict[str, Any]) -> Iterator[str]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        name, failed = options["file"], False
        source = nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb")  # noqa: SIM115
        with source as file, translation.override(options["language"]):
            for number, record in enumerate(read_records(file), start=1):
                try:
                    self._answer(number, record, options)
                except Malformed as fault:
                    failed = True
                    self._report_error(number, fault, options)
                self.stdout.flush()
        if failed:
            sys.exit(1)

    def _answer(self, number: int, record: Record | Malformed, options: dict[str, Any]) -> None:
        if isinstance(record, Malformed):
            raise record
        if options["json"]:
            self.stdout.write(json.dumps(self.as_json(record, options)))
        else:
            heading = _("Record %(number)s") % {"number": number}
            self.stdout.write("\n".join((heading, *self.in_words(record, options), "\n")))

    def _report_error(self, number: int, fault: Malformed, options: dict[str, Any]) -> None:
        if options["json"]:
            move = fault.index if isinstance(fault, BadMove) else None
            self.stdout.write(json.dumps({"error": str(fault), "move": move}))
        else:
            facts = {"number": number, "cause": fault_sentence(fault)}
            self.stderr.write(_("Record %(number)s cannot be read: %(cause)s.") % facts)
