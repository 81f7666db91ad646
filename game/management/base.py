"""The base of commands that work on files and pipes, with no site around them."""

import io
import os
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.core.management.base import BaseCommand, CommandError


class ToolCommand(BaseCommand):
    """A command that writes UTF-8 whatever the locale, and reports an OSError in one line."""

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
    """Flush stdout or discard it, so that Python prints no second error for a closed pipe at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def between(least: int, most: int) -> Callable[[str], int]:
    """Return an argparse type for a whole number within these bounds."""

    def whole_number(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"must be a whole number from {least} to {most}")
        return int(text)

    return whole_number
