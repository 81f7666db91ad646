"""`durak restore FILE.gz`: put the visitors and rooms in a backup back."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from durak_site.hosting import database
from durak_site.hosting.backup_file import BadBackup
from durak_site.hosting.backups import check_backup, restore_backup


class Command(BaseCommand):
    help = (
        "Put the visitors and rooms in a backup back as they were then. Those who came later are left alone. "
        "The site may be running."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.usage = "%(prog)s FILE.gz"
        parser.add_argument("file", type=Path, help="a file that `backup` wrote, on either database")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            if file.exists() and not file.is_file():  # a pipe could not be read a second time
                raise BadBackup(f"{file} is not an ordinary file")
            count = check_backup(file)
        except BadBackup as fault:
            raise CommandError(f"{fault}; nothing has changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file} ({error.strerror}).") from None
        database.check_integrity()
        database.migrate()
        restore_backup(file)
        self.stdout.write(f"Visitors restored from {file}: {count}.")
