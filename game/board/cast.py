"""The faces at the table, and the names that are drawn for strangers."""

from random import Random

from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

# What a person may choose from: each file's stem in static/board/faces/, and what it shows.
# Visitor.face stores the stem, so a stem is never renamed.
PEOPLE_FACES = {
    "grandmother": _("Grandmother in a headscarf"),
    "sailor": _("Sailor in a striped vest"),
    "student": _("Student in glasses"),
    "conductor": _("Train conductor with tea"),
    "fisherman": _("Fisherman in an ushanka"),
    "girl": _("Girl with braids"),
    "professor": _("Professor in a bow tie"),
    "singer": _("Singer with a rose"),
    "cook": _("Cook with a moustache"),
    "painter": _("Painter in a beret"),
    "beekeeper": _("Beekeeper in a straw hat"),
    "herder": _("Woman in a fur hood"),
    "accordionist": _("Accordionist in a cap"),
    "teadrinker": _("Grandfather in a skullcap"),
}
_WOMENS_FACES = ("grandmother", "conductor", "girl", "singer", "painter", "herder")
# A room and a finished game store the English spelling, so none is ever changed.
_WOMEN = (
    gettext_noop("Alla"),
    gettext_noop("Anya"),
    gettext_noop("Dasha"),
    gettext_noop("Galya"),
    gettext_noop("Inna"),
    gettext_noop("Katya"),
    gettext_noop("Lena"),
    gettext_noop("Lida"),
    gettext_noop("Masha"),
    gettext_noop("Nadya"),
    gettext_noop("Nina"),
    gettext_noop("Olya"),
    gettext_noop("Rita"),
    gettext_noop("Sonya"),
    gettext_noop("Tanya"),
    gettext_noop("Vera"),
    gettext_noop("Yulia"),
    gettext_noop("Zoya"),
)
_MEN = (
    gettext_noop("Andrei"),
    gettext_noop("Borya"),
    gettext_noop("Denis"),
    gettext_noop("Dima"),
    gettext_noop("Gena"),
    gettext_noop("Grisha"),
    gettext_noop("Igor"),
    gettext_noop("Ilya"),
    gettext_noop("Kolya"),
    gettext_noop("Kostya"),
    gettext_noop("Lyova"),
    gettext_noop("Misha"),
    gettext_noop("Oleg"),
    gettext_noop("Pasha"),
    gettext_noop("Roma"),
    gettext_noop("Senya"),
    gettext_noop("Tolya"),
    gettext_noop("Yura"),
)


def draw_strangers(count: int, rng: Random) -> list[tuple[str, str]]:
    """Draw a name and a face for each of so many people, all different."""
    women, men = rng.sample(_WOMEN, count), rng.sample(_MEN, count)
    faces = rng.sample(list(PEOPLE_FACES), count)
    return [((women if face in _WOMENS_FACES else men).pop(), face) for face in faces]


def drawn_name(stored: str) -> str:
    """Return a drawn name in the reader's language."""
    return stored and gettext(stored)
