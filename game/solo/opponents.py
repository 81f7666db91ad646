"""Which computers the visitor meets."""

from collections.abc import Sequence

from django.utils.translation import gettext

from game.ai import Level
from game.board.scene import Player
from game.board.wording import COMPUTER_NAMES, computer_name, computer_note


def players_at(seats: int, visitor: int, level: Level, kept: Sequence[str] = ()) -> list[Player]:
    """Return the players by seat. Each level has a face of its own, which sits next to the visitor."""
    faces, first = list(COMPUTER_NAMES), list(Level).index(level)
    note = computer_note(level)
    players = [Player(gettext("You"), "visitor")] * seats
    for place in range(1, seats):
        seat = (visitor + place) % seats
        face = kept[seat] if kept else faces[(first + place - 1) % len(faces)]
        players[seat] = Player(computer_name(face), face, note)
    return players
