"""What the board links to. htmx opens these over the table; without it, each is a page."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from game.board.chronicle import chronicle, names_for
from game.board.layout import face_up
from game.board.scene import State
from game.engine.record import record_to_json
from game.solo import store
from game.solo.responses import is_htmx
from game.solo.sitting import Sitting
from game.templatetags.cards import chip


def sheet(request: HttpRequest, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    frame = "sheet.html" if is_htmx(request) else "sheet_page.html"
    return render(request, template, {"frame": frame, **context}, status=status)


@never_cache
@require_safe
def log(request: HttpRequest, slot: str) -> HttpResponse:
    view = _sitting(request, slot).scene().view
    # The sentences are our own, and so are the chips in them.
    bouts = [[mark_safe(line) for line in bout] for bout in chronicle(view, names_for(view.seat), chip)]
    return sheet(request, "solo/log.html", {"bouts": bouts, "back": reverse(f"game:{slot}")})


@never_cache
@require_safe
def discard(request: HttpRequest, slot: str) -> HttpResponse:
    view = _sitting(request, slot).scene().view
    cards = face_up(view.discard, view.trump.suit, "suit")
    suits = [[shown for shown in cards if shown.card.suit == suit] for suit in range(4)]
    return sheet(
        request, "solo/discard.html", {"suits": list(filter(None, suits)), "back": reverse(f"game:{slot}")}
    )


@never_cache
@require_safe
def record(request: HttpRequest, slot: str) -> HttpResponse:
    sitting = _sitting(request, slot)
    if sitting.state is not State.OVER:
        raise Http404("A record holds the whole deck, so a game in progress has none.")
    headers = {"Content-Disposition": f'attachment; filename="durak-{slot}.json"'}
    return JsonResponse(record_to_json(sitting.record), headers=headers)


@never_cache
@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    buttons = [
        ("G", "П", _("Play")),
        ("T", "Е", _("Take")),
        ("P", "З", f"{_('Done')} / {_('Pass')}"),
        ("C", "С", _("Cover")),
        ("F", "А", _("Transfer")),
        ("U", "Г", _("Take back")),
        ("H", "Р", _("Hint")),
        ("R", "К", _("Redeal")),
        ("K", "Л", _("Keep hand")),
        ("N", "Т", _("Next game")),
        ("M", "Ь", _("Next game, a level up")),
        ("V", "М", _("Game review")),
        ("Q", "Й", _("Resign")),
        ("L", "Д", _("Log of the game")),
        ("S", "Ы", _("Settings")),
        ("I", "Ш", _("Have the screen reader read the position")),
    ]
    return sheet(request, "board/keys.html", {"keys": buttons, "back": reverse("game:podkidnoy")})


@cache_control(public=True, max_age=24 * 60 * 60)
@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"game/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    data = {
        "name": _("Durak online"),
        "short_name": _("Durak"),
        "lang": get_language(),
        "start_url": reverse("game:podkidnoy"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#17513c",
        "theme_color": "#17513c",
        "icons": icons,
    }
    return JsonResponse(data, content_type="application/manifest+json")


def _sitting(request: HttpRequest, slot: str) -> Sitting:
    if sitting := store.load_sitting(request.session, slot):
        return sitting
    raise Http404("No such game.")
