"""The visitor's own pages: settings, keys, carrying on in another browser, and erasing."""

from math import ceil

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game.engine.variants import AS_USUAL
from game.visitors import device_links, sessions
from game.visitors.forms import SettingsForm
from game.visitors.models import HOUSE_RULE_FIELDS
from game.visitors.pages import board_at, render_dialog, way_back
from game.visitors.request import Request
from game.visitors.sharing import address_for_others

# The letter, the same key in the Russian layout, and what it does.
KEYS = [
    ("G", "П", _("Play")),
    ("T", "Е", _("Take")),
    ("P", "З", _("Done, or pass")),
    ("C", "С", _("Cover")),
    ("F", "А", _("Transfer")),
    ("O", "Щ", _("Show the trump, where that transfers")),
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
# The settings that a board leaves out, because its game has its own.
_FIXED_BY = {"practice": HOUSE_RULE_FIELDS} | dict.fromkeys(
    ("table", "daily", "room"), ("level", *HOUSE_RULE_FIELDS)
)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: Request) -> HttpResponse:
    back = way_back(request)
    board, initial = board_at(back), model_to_dict(request.visitor)
    if board == "practice":
        initial["level"] = initial["practice_level"] or initial["level"]
    data = request.POST if request.method == "POST" else None
    form = SettingsForm(data, without=_FIXED_BY.get(board, ()), initial=initial)
    if not form.is_valid():
        context = {"form": form, "back": back, "board": board, "keys": KEYS}
        return render_dialog(request, "visitors/settings.html", context, 400 if form.errors else 200)
    changes = form.changes | (dict.fromkeys(AS_USUAL, True) if "preset" in request.POST else {})
    if board == "practice" and "level" in changes:
        changes["practice_level"] = changes.pop("level")
    sessions.ensure_visitor(request).update(**changes)
    return redirect(back)


@never_cache
@require_safe
def keys(request: Request) -> HttpResponse:
    return render_dialog(request, "visitors/keys.html", {"keys": KEYS, "back": way_back(request)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def browsers(request: Request) -> HttpResponse:
    """Offer a link for another browser, or to disconnect the others."""
    stored = request.visitor.is_stored
    if request.method == "POST" and stored:
        if request.POST.get("do") == "disconnect":
            device_links.disconnect_others(request)
            return redirect(reverse("visitors:browsers", query={"alone": 1}))
        # The link is its own page, so a messenger's "Open in browser" does all that is needed.
        return redirect("visitors:device_link", device_links.create(request))
    shared = device_links.is_shared(request.visitor)
    context = {
        "stored": stored,
        "shared": shared,
        "joined": shared and "joined" in request.GET,
        "alone": stored and not shared and "alone" in request.GET,
    }
    return render(request, "visitors/device_links/offer.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def device_link(request: Request, token: str) -> HttpResponse:
    """Show a link to its maker. Any other browser is asked, and then joins the link's visitor."""
    link, here = device_links.find(token), request.visitor
    joined = redirect(reverse("visitors:browsers", query={"joined": 1}))
    if link and link.visitor_id == here.pk:
        minutes = ceil((link.expires_at - timezone.now()).total_seconds() / 60)
        context = {"address": address_for_others(request, request.path), "minutes": minutes}
        return joined if link.taken_by else render(request, "visitors/device_links/link.html", context)
    if link and device_links.is_open_to(request, link):
        if request.method != "POST" or (here.is_stored and "replace" not in request.POST):
            context = {
                "coming": link.visitor,
                "here": here.is_stored and here,
                "held_elsewhere": device_links.is_shared(here),
                "unanswered": request.method == "POST",
            }
            return render(request, "visitors/device_links/take.html", context)
        if device_links.take(request, link, token):
            return joined
    return render(request, "visitors/device_links/spent.html", status=404)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def erase(request: Request) -> HttpResponse:
    if request.method != "POST":  # an error page's "Try again"
        return redirect(reverse("rules:privacy", query={"confirm": 1}, fragment="erase"))
    sessions.forget(request)
    response = redirect(reverse("rules:privacy", query={"erased": 1}))
    # For a browser with scripts off. Only some heed it, and only over https: privacy.js does the rest.
    response["Clear-Site-Data"] = '"storage"'
    return response
