"""`durak backup FILE.gz`: save the database to a file."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from durak_site.hosting.backups import write_backup


class Command(BaseCommand):
    help = "Copy all visitors, games and rooms to a file. It changes nothing, and the site may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = "%(prog)s FILE.gz"
        parser.add_argument("file", type=Path, help="where to write, such as durak.jsonl.gz")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.suffix != ".gz":
            raise CommandError("A backup's name must end in .gz, so that a slip overwrites no other file.")
        try:
            count = write_backup(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file} ({error.strerror}).") from None
        self.stdout.write(f"Visitors saved to {file}: {count}.")
