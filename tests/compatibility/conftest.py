import pytest

from tests.compatibility.markup import Board
from tests.games import saved_lines
from tests.release_1 import old_browser

SAMPLES = ("sessions-v1.jsonl.gz", "table-sessions-v1.jsonl.gz")
SESSIONS = {saved["name"]: saved for sample in SAMPLES for saved in saved_lines(sample)}


@pytest.fixture
def returning(client, db):
    """Stores a saved session, and opens its board."""

    def open_board(name):
        saved = SESSIONS[name]
        old_browser(saved["session"], saved["finished"], client)
        board = Board(client, saved["path"])
        # An attempt at a puzzle lives in its form, not in the session.
        return board.post(saved["posted"]) if "posted" in saved else board

    return open_board
