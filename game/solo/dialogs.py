"""What the board links to: the log, the discard and the record."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.board.cards import face_up
from game.board.game_log import game_log
from game.board.markup import chip
from game.board.scene import State
from game.engine.cards import SUITS
from game.engine.record import record_to_json
from game.solo.daily.deal import is_sealed
from game.solo.modes import MODES
from game.solo.practice import own_record
from game.solo.solo_game import SoloGame
from game.solo.store import Slot
from game.visitors.pages import render_dialog
from game.visitors.request import Request


def with_game(view: Callable[[Request, str, SoloGame], HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view the board's game, or say that it is gone."""

    @never_cache
    @require_safe
    @wraps(view)
    def wrapper(request: Request, board: str) -> HttpResponse:
        if board not in MODES:
            raise Http404("No such board.")
        if game := Slot(request.visitor, MODES[board]).game:
            return view(request, board, game)
        return render_dialog(request, "solo/gone.html", {"board_url": reverse(f"solo:{board}")}, status=404)

    return wrapper


@with_game
def log(request: Request, board: str, game: SoloGame) -> HttpResponse:
    scene = game.scene()
    bouts = game_log(scene.view, scene.names, chip, scene.against_durak)
    return render_dialog(request, "board/log.html", {"bouts": bouts, "back": reverse(f"solo:{board}")})


@with_game
def discard(request: Request, board: str, game: SoloGame) -> HttpResponse:
    view = game.scene().view
    cards = face_up(view.discard, view.trump.suit, "suit")
    suits = [[shown for shown in cards if shown.card.suit == suit] for suit in range(len(SUITS))]
    context = {"suits": list(filter(None, suits)), "back": reverse(f"solo:{board}")}
    return render_dialog(request, "solo/discard.html", context)


@with_game
def record(request: Request, board: str, game: SoloGame) -> HttpResponse:
    if game.state is not State.OVER:
        raise Http404("A record holds the whole deck, so a game in progress has none.")
    if is_sealed(game):
        raise Http404("The deal of the day has no record until its day has turned.")
    headers = {"Content-Disposition": f'attachment; filename="durak-{board}.json"'}
    return JsonResponse(record_to_json(own_record(game)), headers=headers)
