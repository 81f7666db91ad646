"""Choosing a room's table: for a new room at `/friends/`, and again between its games."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.ai import Level
from game.board.notices import Refused
from game.board.table_form import USUAL_RULES, TableForm
from game.engine.deal import new_secret
from game.engine.variants import AS_USUAL
from game.rooms import membership, names, store
from game.rooms.state.events import Arrange, Join, Visit, apply
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Room, Setup
from game.rooms.views import of_a_room
from game.visitors.request import Request
from game.visitors.sessions import visitor_or_default


class RoomForm(TableForm):
    clock = forms.TypedChoiceField(
        label=_("Time for a move"),
        choices=[(0, _("No clock")), (15, _("15 seconds")), (30, _("30 seconds"))],
        coerce=int,
        required=False,
    )

    @property
    def setup(self) -> Setup:
        return Setup(self.rules, self.cleaned_data["level"], self.cleaned_data["clock"] or 0)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def friends(request: Request) -> HttpResponse:
    level, notice = Level(visitor_or_default(request).level), None
    form, status = _form(request, Setup(USUAL_RULES, level))
    if _is_chosen(request, form):
        try:
            return redirect("rooms:room", _create(request, form.setup))
        except Refused as refused:
            notice, status = refused.notice, refused.status
    context = {
        "form": form,
        "notice": notice,
        "name": request.POST.get("name", request.visitor.name)[: 2 * names.LONGEST],
        "longest_name": names.LONGEST,
        "rooms": membership.open_rooms(request.visitor),
    }
    return render(request, "rooms/friends.html", context, status=status)


@of_a_room
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: Request, code: str) -> HttpResponse:
    token, back = request.visitor.pk, reverse("rooms:room", args=[code])
    room = store.update(code, [Visit(token, None, deliberate=False)], request).room
    if room.playing or not room.is_host(room.person(token)):
        refusal = Refusal.IN_GAME if room.is_host(room.person(token)) else Refusal.NOT_HOST
        return redirect(f"{back}?notice={refusal.name.lower()}")
    (form, status), notice = _form(request, room.setup), None
    if _is_chosen(request, form):
        refused = store.update(code, [Arrange(token, form.setup)], request).refused
        if refused is None:
            return redirect(back)
        notice, status = refused.notice, 400
    return render(request, "rooms/rules.html", {"form": form, "notice": notice, "back": back}, status=status)


def _form(request: Request, setup: Setup) -> tuple[RoomForm, int]:
    """With the status of a page that shows it."""
    if request.method != "POST":
        return RoomForm.showing(setup.rules, setup.level, clock=setup.clock), 200
    usual = dict.fromkeys(AS_USUAL, True) if _is_preset(request) else {}
    form = RoomForm.posted(request.POST, setup.level, **usual)
    return form, 200 if form.is_valid() or usual else 400


def _is_preset(request: Request) -> bool:
    return request.POST.get("do", "").startswith("preset")


def _is_chosen(request: Request, form: RoomForm) -> bool:
    return form.is_valid() and not _is_preset(request)


def _create(request: Request, setup: Setup) -> str:
    name, now = names.cleaned(request.POST.get("name", "")), timezone.now().timestamp()
    host = Join(membership.enrol(request, name, "rooms"), name, scripted="scripted" in request.POST)
    return store.create(apply(Room(setup, new_secret(), now), host, now))
