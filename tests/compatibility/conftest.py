from datetime import UTC, datetime

import pytest
from django.contrib.sessions.models import Session
from game.models import FinishedGame

from tests.compatibility.markup import Board
from tests.games import saved_lines

SAMPLES = ("sessions-v1.jsonl.gz", "table-sessions-v1.jsonl.gz")
SESSIONS = {saved["name"]: saved for sample in SAMPLES for saved in saved_lines(sample)}
KEY = "0123456789abcdef" * 2


@pytest.fixture
def returning(client, db):
    """Stores a saved session, and opens its board."""

    def open_board(name):
        saved = SESSIONS[name]
        Session.objects.create(
            pk=KEY, session_data=saved["session"], expire_date=datetime(2999, 1, 1, tzinfo=UTC)
        )
        for game in saved["finished"]:
            FinishedGame.objects.create(session_id=KEY, **game)
        client.cookies["sessionid"] = KEY
        board = Board(client, saved["path"])
        # An attempt at a puzzle lives in its form, not in the session.
        return board.post(saved["posted"]) if "posted" in saved else board

    return open_board
