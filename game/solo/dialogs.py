"""What the board links to: the log, the discard and the record."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.board.game_log import game_log
from game.board.markup import chip
from game.board.scene import State
from game.board.shown import face_up
from game.engine.cards import SUITS
from game.engine.record import record_to_json
from game.solo import store
from game.solo.daily.deal import is_sealed
from game.solo.practice import own_record
from game.solo.solo_game import SoloGame
from game.visitors.pages import BOARDS, sheet


def of_a_game(view: Callable[[HttpRequest, str, SoloGame], HttpResponse]) -> Callable[..., HttpResponse]:
    """Give the view the slot's game, or say that it is gone."""

    @never_cache
    @require_safe
    @wraps(view)
    def opened(request: HttpRequest, slot: str) -> HttpResponse:
        if slot not in BOARDS:
            raise Http404("No such board.")
        if sitting := store.load_sitting(request.session, slot):
            return view(request, slot, sitting)
        return sheet(request, "solo/gone.html", {"board_url": reverse(f"solo:{slot}")}, status=404)

    return opened


@of_a_game
def log(request: HttpRequest, slot: str, sitting: SoloGame) -> HttpResponse:
    scene = sitting.scene()
    bouts = game_log(scene.view, scene.names, chip)
    return sheet(request, "board/log.html", {"bouts": bouts, "back": reverse(f"solo:{slot}")})


@of_a_game
def discard(request: HttpRequest, slot: str, sitting: SoloGame) -> HttpResponse:
    view = sitting.scene().view
    cards = face_up(view.discard, view.trump.suit, "suit")
    suits = [[shown for shown in cards if shown.card.suit == suit] for suit in range(len(SUITS))]
    context = {"suits": list(filter(None, suits)), "back": reverse(f"solo:{slot}")}
    return sheet(request, "solo/discard.html", context)


@of_a_game
def record(request: HttpRequest, slot: str, sitting: SoloGame) -> HttpResponse:
    if sitting.state is not State.OVER:
        raise Http404("A record holds the whole deck, so a game in progress has none.")
    if is_sealed(sitting):
        raise Http404("The deal of the day has no record until its day has turned.")
    headers = {"Content-Disposition": f'attachment; filename="durak-{slot}.json"'}
    return JsonResponse(record_to_json(own_record(sitting)), headers=headers)
