"""Which computers the visitor meets."""

from django.utils.translation import gettext

from game.ai import Level
from game.board.cast import CAST, computer_note
from game.board.scene import Player


def company(seats: int, visitor: int, level: Level) -> list[Player]:
    """Who sits where. Each level has a face of its own one on one, which sits next to the visitor."""
    faces, first = list(CAST), list(Level).index(level)
    note = computer_note(level)
    players = [Player(gettext("You"), "visitor")] * seats
    for place in range(1, seats):
        face = faces[(first + place - 1) % len(faces)]
        players[(visitor + place) % seats] = Player(str(CAST[face]), face, note)
    return players
