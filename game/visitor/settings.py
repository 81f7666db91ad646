"""Changing the settings, and erasing all that is stored."""

from dataclasses import asdict

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.ai import Level
from game.board.wording import LEVEL_NAMES
from game.engine.variants import VARIANTS
from game.solo import store
from game.solo.sheets import sheet
from game.visitor.preferences import Preferences


class SettingsForm(forms.Form):
    level = forms.TypedChoiceField(label=_("Opponent"), choices=list(LEVEL_NAMES.items()), coerce=Level)
    after_take = forms.BooleanField(label=_("Throwing in after a take"), required=False)
    first_five = forms.BooleanField(label=_("Five cards at most until the first discard"), required=False)
    sort = forms.ChoiceField(
        label=_("Sort the hand"), choices=[("suit", _("By suit")), ("rank", _("By rank"))]
    )
    pace = forms.ChoiceField(
        label=_("Pace"), choices=[("calm", _("Calm")), ("normal", _("Normal")), ("fast", _("Fast"))]
    )
    theme = forms.ChoiceField(
        label=_("Theme"), choices=[("system", _("Automatic")), ("light", _("Light")), ("dark", _("Dark"))]
    )
    confirm = forms.BooleanField(label=_("Confirm each move with a second tap"), required=False)
    four_colours = forms.BooleanField(label=_("Four-colour suits"), required=False)
    sound = forms.BooleanField(label=_("Sound"), required=False)
    show_discard = forms.BooleanField(label=_("Look through the discard"), required=False)
    show_known = forms.BooleanField(label=_("Show the cards that the computer picked up"), required=False)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@store.retrying
def edit(request: HttpRequest) -> HttpResponse:
    slot = request.GET.get("from", "")
    back = reverse(f"game:{slot}" if slot in (*VARIANTS, store.PRACTICE) else "game:podkidnoy")
    initial = asdict(store.load_preferences(request.session))
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if not form.is_valid():
        return sheet(
            request, "visitor/settings.html", {"form": form, "back": back}, 400 if form.errors else 200
        )
    store.begin(request)
    store.save_preferences(request.session, Preferences(**form.cleaned_data))
    return redirect(back)


@require_POST
def erase(request: HttpRequest) -> HttpResponse:
    store.erase(request)
    response = redirect(reverse("rules:privacy", query={"erased": 1}))
    response["Clear-Site-Data"] = '"storage"'  # the seals that the browser remembers
    return response
