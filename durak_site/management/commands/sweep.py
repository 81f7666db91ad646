"""`durak sweep`: delete what has expired."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from durak_site.hosting import database
from durak_site.hosting.housekeeping import sweep


class Command(BaseCommand):
    help = (
        "Delete expired visitors, rooms and caches. `durak` does this itself; under another server, run it."
    )
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        database.require_migrated()
        if not sweep():
            raise CommandError("The clock has jumped since the last sweep, so nothing was deleted.")
