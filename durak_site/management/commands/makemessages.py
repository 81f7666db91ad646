"""Django's `makemessages`, set so that a new string changes no other line of the catalogue."""

import re
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    # A guessed translation would be a wrong one, and code that moves must not move its strings.
    msgmerge_options = ["-q", "--backup=none", "--update", "--no-fuzzy-matching"]  # noqa: RUF012
    msgattrib_options = ["--no-obsolete", "--sort-output"]  # noqa: RUF012

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(
            locale=["ru"],
            extensions=["html", "jinja", "py", "txt"],
            ignore_patterns=["tests"],
            no_location=True,
            no_obsolete=True,
            no_wrap=True,
        )

    def write_po_file(self, potfile: str, locale: str) -> None:
        super().write_po_file(potfile, locale)
        catalogue = Path(settings.LOCALE_PATHS[0], locale, "LC_MESSAGES", "django.po")
        text = re.sub(r'"POT-Creation-Date: .*\n', "", catalogue.read_text(encoding="utf-8"))
        catalogue.write_text(text, encoding="utf-8", newline="\n")
