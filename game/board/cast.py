"""The computers' names and faces. They are only faces: all of one level play alike."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.ai import Level
from game.board.wording import LEVEL_NAMES

CAST = {
    "varya": _("Varya"),
    "kuzma": _("Kuzma"),
    "glasha": _("Glasha"),
    "fyodor": _("Fyodor"),
    "tikhon": _("Tikhon"),
}


def computer_note(level: Level) -> str:
    return gettext("computer, %(level)s") % {"level": LEVEL_NAMES[level].lower()}
