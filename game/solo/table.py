"""`/table/`: the form that chooses a table, and then its board."""

from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.ai import Level
from game.board.notices import Notice
from game.board.scene import State
from game.board.table_form import PRESETS, TableForm
from game.engine.variants import AS_USUAL, Rules
from game.solo import views
from game.solo.computer import played_on
from game.solo.modes import TABLE
from game.solo.solo_game import SoloGame
from game.solo.store import Conflict, Slot
from game.solo.table_setup import SoloTableForm, can_be_lost, setup_context
from game.visitors.pages import redirect_page
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: Request) -> HttpResponse:
    slot = Slot(request.visitor, TABLE)
    action, _, preset = request.POST.get("do", "create").partition(" ")
    if request.method == "POST" and "position" not in request.POST and action in ("create", "preset"):
        return _choose(request, slot.game, preset)
    if slot.game:
        return views.play(request, slot)
    if request.method == "POST":
        return redirect_page(request, f"{request.path}?notice={Notice.GONE.name.lower()}")
    notice = Notice.UNREADABLE_TABLE if slot.unreadable else Notice.named(request.GET.get("notice", ""))
    return _form_page(request, None, notice=notice)


def _choose(request: Request, game: SoloGame | None, preset: str) -> HttpResponse:
    level = Level(request.visitor.level)
    if preset == "usual":
        usual = dict.fromkeys(AS_USUAL, True)
        return _form_page(request, game, SoloTableForm.posted(request.POST, level, **usual))
    form = SoloTableForm.posted(request.POST, level, **(PRESETS[preset][1] if preset in PRESETS else {}))
    if not form.is_valid():
        return _form_page(request, game, form, status=400)
    slot = Slot(ensure_visitor(request), TABLE)
    game, rules = slot.game, form.rules
    # The form names the position whose loss it warned of. Any other has to be asked about first.
    if game and _gives_up(game, rules) and request.POST.get("gives_up") != str(game.step):
        answers = {
            name: value for name, value in request.POST.dict().items() if name != "csrfmiddlewaretoken"
        }
        return render(request, "solo/table/give_up.html", {"answers": answers | {"gives_up": game.step}})
    with suppress(Conflict):  # another tab was quicker, and the board shows what it did
        _seat(request, slot, rules, form.cleaned_data["level"], form.cleaned_data["match"] or 0)
    return redirect(request.path)


def _gives_up(game: SoloGame, rules: Rules) -> bool:
    return can_be_lost(game) and not game.may_go_on_under(rules)


def _seat(request: Request, slot: Slot, rules: Rules, level: Level, match: int) -> None:
    """Save the new table's game. One that was going on is ended first, or this would be a free redeal."""
    old = slot.game
    if old is None:
        game = SoloGame.deal(rules, level)
    elif old.may_go_on_under(rules):
        game = old.under(rules, level).renumbered()
    else:
        if old.state is not State.OVER:
            slot.save(old := played_on(request, old) if old.is_out else old.given_up())
        game = old.again(rules, level, cut="")
    slot.save(game := game.in_match(match))
    # Without a script the computers must have moved when the page comes; with one, they are seen to move.
    if "scripted" not in request.POST and game.state is State.OTHERS:
        slot.save(played_on(request, game))


def _form_page(
    request: Request,
    game: SoloGame | None,
    form: TableForm | None = None,
    notice: Notice | None = None,
    status: int = 200,
) -> HttpResponse:
    context = {"page": TABLE.texts, "setup": setup_context(request.visitor, game, form), "notice": notice}
    return render(request, "solo/table/new.html", context, status=status)
