"""The base of commands that work on files and pipes, with no site around them."""

import io
import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class ToolCommand(BaseCommand):
    """Writes UTF-8 whatever the locale, and puts the system's refusals in a sentence."""

    requires_system_checks = ()

    def run_from_argv(self, argv: list[str]) -> None:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        try:
            super().run_from_argv(argv)
        except SystemExit:
            _flush_or_drop_output()
            raise

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
            self.stdout.flush()
        except OSError as fault:
            raise CommandError(f"cannot use {fault.filename or 'a file or pipe'}: {fault.strerror}") from None


def _flush_or_drop_output() -> None:
    """Python would otherwise try once more as it exits, and report the failure in its own way."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
