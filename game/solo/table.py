"""`/table/`: the form that chooses a table, and then its board."""

from contextlib import suppress
from dataclasses import replace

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
from game.solo.table_setup import can_be_lost, setup_context
from game.visitors.pages import redirect_page
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor
from game.visitors.sharing import address_for_others


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: Request) -> HttpResponse:
    slot = Slot(request.visitor, TABLE)
    action, _, preset = request.POST.get("do", "create").partition(" ")
    if request.method == "POST":
        if "position" not in request.POST and action in ("create", "preset", "link"):
            return _choose(request, slot, action, preset)
    elif form := TableForm.linked(
        request.GET, slot.game.level if slot.game else Level(request.visitor.level)
    ):
        return _offer(request, slot.game, form)
    if slot.game:
        return views.play(request, slot)
    if request.method == "POST":
        return redirect_page(request, f"{request.path}?notice={Notice.GONE.name.lower()}")
    notice = Notice.UNREADABLE_TABLE if slot.unreadable else Notice.named(request.GET.get("notice", ""))
    return _form_page(request, None, notice=notice)


def _offer(request: Request, game: SoloGame | None, form: TableForm) -> HttpResponse:
    """Answer a link with its table, ready to deal, or with the game that is already being played at it."""
    if not form.is_valid():
        return _form_page(request, game, form, status=400)
    chosen = form.rules, form.cleaned_data["against_durak"], form.cleaned_data["level"]
    seated = game is not None and chosen == (game.record.rules, game.against_durak, game.level)
    return (
        redirect(request.path) if seated and "match" not in request.GET else _form_page(request, game, form)
    )


def _choose(request: Request, slot: Slot, action: str, preset: str) -> HttpResponse:
    game, level = slot.game, Level(request.visitor.level)
    if preset == "usual":
        usual = dict.fromkeys(AS_USUAL, True)
        return _form_page(request, game, TableForm.posted(request.POST, level, **usual))
    form = TableForm.posted(request.POST, level, **(PRESETS[preset][1] if preset in PRESETS else {}))
    if not form.is_valid():
        return _form_page(request, game, form, status=400)
    if action == "link":
        return _form_page(
            request, game, form, link=address_for_others(request, f"{request.path}?{form.query}").link
        )
    if not request.visitor.is_stored:
        slot = Slot(ensure_visitor(request), TABLE)
    if (game := slot.game) and _must_ask(request, game, form.rules):
        answers = {
            name: value for name, value in request.POST.dict().items() if name != "csrfmiddlewaretoken"
        }
        context = {"answers": answers | {"gives_up": game.step, "asked": "on"}, "untouched": game.untouched}
        return render(request, "solo/table/give_up.html", context)
    with suppress(Conflict):  # another tab was quicker, and the board shows what it did
        _seat(request, slot, form)
    return redirect(request.path)


def _must_ask(request: Request, game: SoloGame, rules: Rules) -> bool:
    """Tell whether these rules would give the game up, and the visitor has not yet agreed to that."""
    if not can_be_lost(game) or game.may_go_on_under(rules):
        return False
    # The form names the position whose loss it warned of. Its warning cannot say which rules fit this deal.
    old = game.record.rules
    foreseen = not game.untouched or (rules.seats, rules.deck) != (old.seats, old.deck)
    return request.POST.get("gives_up") != str(game.step) or not (foreseen or "asked" in request.POST)


def _seat(request: Request, slot: Slot, form: TableForm) -> None:
    """Save the new table's game. One that was going on is ended first, or this would be a free redeal."""
    old, rules, chosen = slot.game, form.rules, form.cleaned_data
    level, against_durak = chosen["level"], chosen["against_durak"]
    if old is None:
        game = SoloGame.deal(rules, level)
    elif old.may_go_on_under(rules):
        game = old.under(rules, level).renumbered()
    else:
        if old.state is not State.OVER:
            slot.save(old := played_on(request, old) if old.is_out else old.given_up())
        game = replace(old, against_durak=against_durak).again(rules, level, cut="")
    slot.save(game := replace(game.in_match(chosen["match"] or 0), against_durak=against_durak))
    # Without a script the computers must have moved when the page comes; with one, they are seen to move.
    if "scripted" not in request.POST and game.state is State.OTHERS:
        slot.save(played_on(request, game))


def _form_page(
    request: Request,
    game: SoloGame | None,
    form: TableForm | None = None,
    notice: Notice | None = None,
    status: int = 200,
    link: str = "",
) -> HttpResponse:
    context = {"page": TABLE.texts, "setup": setup_context(request.visitor, game, form), "notice": notice}
    return render(request, "solo/table/new.html", context | {"link": link}, status=status)
