"""`durak restore FILE.gz`: fill an empty database from a backup."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from durak_site.hosting.backups import restore_backup


class Command(BaseCommand):
    help = "Load a backup from this release or an earlier one into a database that has no visitors."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = "%(prog)s FILE.gz"
        parser.add_argument("file", type=Path, help="a file that `backup` wrote, on either database")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            count = restore_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot restore {file} ({error.strerror}).") from None
        self.stdout.write(f"Visitors restored from {file}: {count}.")
