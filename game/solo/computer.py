"""The computers' steps within a request: the master waits for its turn to think."""

from random import Random

from django.http import HttpRequest

from game.ai import Level
from game.board.scene import State
from game.solo.solo_game import SoloGame
from game.throttling import queues
from game.visitors.pages import is_htmx


def continued(request: HttpRequest, sitting: SoloGame) -> SoloGame:
    if sitting.level is not Level.MASTER or sitting.lingering:
        return sitting.continued(_rng(sitting))
    with queues.MASTER_MOVES.turn(request):
        return sitting.continued(_rng(sitting))


def caught_up(request: HttpRequest, sitting: SoloGame) -> SoloGame:
    """A browser without scripts cannot ask for the computers' moves one by one."""
    return sitting if is_htmx(request) else played_on(request, sitting)


def played_on(request: HttpRequest, sitting: SoloGame) -> SoloGame:
    """Every step up to the visitor's next turn, or to the end."""
    while sitting.state is State.OTHERS:
        sitting = continued(request, sitting)
    return sitting


def _rng(sitting: SoloGame) -> Random:
    """In the deal of the day, the same moves get the same answers."""
    return Random(f"{sitting.record.secret} {len(sitting.record.moves)}" if sitting.day else None)
