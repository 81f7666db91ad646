"""The faces at the table."""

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
