from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from durak_site.hosting.backups import BadBackup, restore_backup
from durak_site.hosting.housekeeping import migrate


class Command(BaseCommand):
    help = (
        "Put the visitors in a backup back as they were then. Those who came later are left alone. "
        "The site may be running."
    )
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file that `backup` wrote, on either database")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        migrate()
        try:
            count = restore_backup(file)
        except BadBackup as fault:
            raise CommandError(f"{fault} Nothing has changed.") from None
        except OSError as error:
            raise CommandError(f"Cannot read {file} ({error.strerror}).") from None
        self.stdout.write(f"Visitors restored from {file}: {count}.")
