"""The computers' steps within a request: the master waits for its turn to think."""

from random import Random

from django.http import HttpRequest

from game.ai import Level
from game.board.scene import State
from game.solo.sitting import Sitting
from game.visitor import queues


def continued(request: HttpRequest, sitting: Sitting) -> Sitting:
    if sitting.level is not Level.MASTER or sitting.lingering:
        return sitting.continued(Random())
    with queues.MASTER_MOVES.turn(request):
        return sitting.continued(Random())


def played_on(request: HttpRequest, sitting: Sitting) -> Sitting:
    """Every step up to the visitor's next turn, or to the end."""
    while sitting.state is State.OTHERS:
        sitting = continued(request, sitting)
    return sitting
