"""The list of the board's keys."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.visitors.pages import sheet, way_back

# The letter, the same key in the Russian layout, and what it does.
KEYS = [
    ("G", "П", _("Play")),
    ("T", "Е", _("Take")),
    ("P", "З", _("Done, or pass")),
    ("C", "С", _("Cover")),
    ("F", "А", _("Transfer")),
    ("U", "Г", _("Take back")),
    ("H", "Р", _("Hint")),
    ("R", "К", _("Redeal")),
    ("K", "Л", _("Keep hand")),
    ("E", "У", _("To the result")),
    ("N", "Т", _("Next game")),
    ("M", "Ь", _("Next game, a level up")),
    ("V", "М", _("Game review")),
    ("Q", "Й", _("Resign")),
    ("L", "Д", _("Log of the game")),
    ("S", "Ы", _("Settings")),
    ("I", "Ш", _("Have the screen reader read the position")),
]


@never_cache
@require_safe
def show(request: HttpRequest) -> HttpResponse:
    return sheet(request, "visitors/keys.html", {"keys": KEYS, "back": way_back(request)})
