"""`durak stats`: count visitors, games and rooms."""

from datetime import timedelta
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db.models import Count
from django.utils import timezone

from durak_site.hosting import database
from game.progress.models import Game, Player
from game.rooms.models import Room
from game.visitors import clock
from game.visitors.models import Visitor

MOST_DAYS = 400


class Command(BaseCommand):
    help = "Count visitors and finished games by day and kind, open rooms, and the database's size."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=14, help="how many days to list (default 14)")

    def handle(self, *args: Any, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        database.require_migrated()
        rooms = Room.objects.filter(expires_at__gt=timezone.now(), over=False)
        self.stdout.write(f"Visitors: {Visitor.objects.count()}")
        self.stdout.write(f"Finished games: {Game.objects.count()}")
        self.stdout.write(f"Open rooms: {rooms.count()}")
        self.stdout.write(f"Database: {database.size() / 1e6:.1f} MB\n\n")
        table = _by_day(days)
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for row in table:
            self.stdout.write("  ".join(map(str.rjust, row, widths)))


def _by_day(count: int) -> list[list[str]]:
    """Return a heading and a row for each day, the latest first."""
    days = [clock.today() - timedelta(days=back) for back in range(count)]
    since = clock.end_of(days[-1] - timedelta(days=1))
    visitors = Visitor.objects.filter(created_at__gte=since).values_list("created_at__date")
    players = Player.objects.filter(game__finished_at__gte=since).values_list("game__finished_at__date")
    games = Game.objects.filter(finished_at__gte=since).values_list("kind", "finished_at__date")
    columns: dict[str, dict[Any, int]] = {
        "newcomers": dict(visitors.annotate(Count("pk"))),
        "players": dict(players.annotate(Count("visitor", distinct=True))),
    }
    for kind, day, number in games.annotate(Count("pk")).order_by("kind"):
        columns.setdefault(kind, {})[day] = number
    rows = ([str(day), *(str(column.get(day, 0)) for column in columns.values())] for day in days)
    return [["day", *columns], *rows]
