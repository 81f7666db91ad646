"""`durak stats`, on a saved site."""

import re
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from game.progress.models import Game
from tests.site import samples


def test_it_counts_by_the_sites_day_and_names_nobody(transactional_db, monkeypatch, capsys):
    monkeypatch.setattr(timezone, "now", lambda: samples.MADE_AT["site"])
    call_command("restore", samples.BACKUPS["site"])
    Game.objects.filter(kind="table").update(finished_at=datetime(2026, 12, 29, 21, 10, tzinfo=UTC))
    capsys.readouterr()
    call_command("stats", days=2)
    totals, table = capsys.readouterr().out.split("\n\n")
    assert re.fullmatch(
        r"Visitors: 5\nFinished games: 9\nOpen rooms: 1\nDatabase: (?!0\.0)\d+\.\d MB", totals
    )
    assert [line.split() for line in table.splitlines()] == [
        ["day", "newcomers", "players", "daily", "podkidnoy", "room", "table"],
        ["2026-12-31", "4", "3", "2", "5", "1", "0"],
        ["2026-12-30", "1", "1", "0", "0", "0", "1"],
    ]


@pytest.mark.parametrize("days", [0, 10**9])
def test_a_wrong_number_of_days_gets_a_sentence(days):
    with pytest.raises(CommandError, match="from 1 to 400"):
        call_command("stats", days=days)
