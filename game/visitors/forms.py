"""Changing the settings."""

from dataclasses import asdict, replace

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.ai import Level
from game.board.wording import LEVEL_NAMES, RULE_NAMES
from game.engine.variants import AS_USUAL
from game.visitors import sessions
from game.visitors.keys import KEYS
from game.visitors.pages import DAILY, PRACTICE, TABLE, sheet, way_back
from game.visitors.preferences import load_preferences, save_preferences


class SettingsForm(forms.Form):
    level = forms.TypedChoiceField(label=_("Opponent"), choices=list(LEVEL_NAMES.items()), coerce=Level)
    after_take = forms.BooleanField(label=RULE_NAMES["after_take"], required=False)
    first_five = forms.BooleanField(label=RULE_NAMES["first_five"], required=False)
    draw_in_turn = forms.BooleanField(label=RULE_NAMES["draw_in_turn"], required=False)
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
@sessions.retrying
def edit(request: HttpRequest) -> HttpResponse:
    back, preferences = way_back(request), load_preferences(request.session)
    practising, at_table, daily = (back == reverse(f"solo:{board}") for board in (PRACTICE, TABLE, DAILY))
    in_room = back.removeprefix("/en").startswith("/room/")
    initial = asdict(preferences) | (
        {"level": preferences.practice_level or preferences.level} if practising else {}
    )
    form = SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    # A table has its own level and rules, and practice the rules of its record: neither changes a saved game.
    for name in ("level", *AS_USUAL) if at_table or in_room or daily else AS_USUAL if practising else ():
        del form.fields[name]
    if not form.is_valid():
        context = {"form": form, "back": back, "practising": practising, "at_table": at_table, "keys": KEYS}
        context |= {"in_room": in_room, "daily": daily}
        return sheet(request, "visitors/settings.html", context, 400 if form.errors else 200)
    chosen = form.cleaned_data
    if practising:
        chosen["practice_level"] = chosen.pop("level")
    sessions.begin(request)
    preferences = replace(load_preferences(request.session), **chosen)
    save_preferences(request.session, preferences.as_usual() if "preset" in request.POST else preferences)
    return redirect(back)
