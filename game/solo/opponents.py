"""The computers' names and faces. They are only faces: all of one level play alike."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.ai import Level
from game.board.scene import Player
from game.board.wording import LEVEL_NAMES

CAST = {
    "varya": _("Varya"),
    "kuzma": _("Kuzma"),
    "glasha": _("Glasha"),
    "fyodor": _("Fyodor"),
    "tikhon": _("Tikhon"),
}


def company(seats: int, visitor: int, level: Level) -> list[Player]:
    """Who sits where. Each level has a face of its own one on one, which sits next to the visitor."""
    faces, first = list(CAST), list(Level).index(level)
    note = gettext("computer, %(level)s") % {"level": LEVEL_NAMES[level].lower()}
    players = [Player(gettext("You"), "visitor")] * seats
    for place in range(1, seats):
        face = faces[(first + place - 1) % len(faces)]
        players[(visitor + place) % seats] = Player(str(CAST[face]), face, note)
    return players
