"""`/table/`: the board of a table that the visitor has chosen, and the form that chooses it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from game.ai import Level
from game.board.notices import Notice
from game.board.scene import State
from game.board.table_form import PRESETS, TableForm
from game.engine.variants import AS_USUAL, Rules
from game.solo import store, views
from game.solo.computer import played_on
from game.solo.responses import table_setup
from game.solo.solo_game import SoloGame
from game.solo.titles import PAGES
from game.visitors import sessions
from game.visitors.pages import TABLE, is_htmx
from game.visitors.preferences import load_preferences


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@sessions.retrying
def table(request: HttpRequest) -> HttpResponse:
    action, _, preset = request.POST.get("do", "create").partition(" ")
    if request.method == "POST" and "position" not in request.POST and action in ("create", "preset"):
        return _choose(request, preset)
    if sitting := store.load_sitting(request.session, TABLE):
        return views.play(request, TABLE, sitting)
    if request.method == "POST":
        address = f"{request.path}?notice={Notice.GONE.name.lower()}"
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    unreadable = store.has_game(request.session, TABLE)
    notice = Notice.UNREADABLE_TABLE if unreadable else Notice.named(request.GET.get("notice", ""))
    return _form_page(request, notice=notice)


def _choose(request: HttpRequest, preset: str) -> HttpResponse:
    level = load_preferences(request.session).level
    if preset == "usual":
        return _form_page(request, TableForm.posted(request.POST, level, **dict.fromkeys(AS_USUAL, True)))
    form = TableForm.posted(request.POST, level, **(PRESETS[preset][1] if preset in PRESETS else {}))
    if not form.is_valid():
        return _form_page(request, form, status=400)
    sessions.begin(request)
    sitting = _seated(request, form.rules, form.cleaned_data["level"])
    store.start_sitting(request.session, TABLE, sitting)
    # Without a script the computers must have moved when the page comes; with one, they are seen to move.
    if "scripted" not in request.POST and sitting.state is State.OTHERS:
        store.save_sitting(request.session, TABLE, played_on(request, sitting))
    return redirect(request.path)


def _seated(request: HttpRequest, rules: Rules, level: Level) -> SoloGame:
    """The game at the new table. One that was going on is given up, or it would be a free redeal."""
    old = store.load_sitting(request.session, TABLE)
    if old is None:
        return SoloGame.deal(rules, level)
    if old.may_go_on_under(rules):
        return old.under(rules, level).renumbered()
    if old.state is not State.OVER:
        old = played_on(request, old) if old.is_out else old.given_up()
        store.save_sitting(request.session, TABLE, old)
    return old.again(rules, level, cut="")


def _form_page(
    request: HttpRequest, form: TableForm | None = None, notice: Notice | None = None, status: int = 200
) -> HttpResponse:
    setup = table_setup(request, store.load_sitting(request.session, TABLE), form)
    return render(
        request,
        "solo/new_table.html",
        {"page": PAGES[TABLE], "setup": setup, "notice": notice},
        status=status,
    )
