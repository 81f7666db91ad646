"""The computers' steps within a request: the master waits for its turn to think."""

from random import Random

from game.ai import Level
from game.board.scene import State
from game.solo.solo_game import SoloGame
from game.throttling import queues
from game.visitors.request import Request


def continued(request: Request, game: SoloGame) -> SoloGame:
    if game.level is not Level.MASTER or game.lingering:
        return game.continued(_rng(game))
    with queues.MASTER_MOVES.turn(request):
        return game.continued(_rng(game))


def caught_up(request: Request, game: SoloGame) -> SoloGame:
    """Make all the computers' moves for a browser without scripts, which cannot ask for them one by one."""
    return game if request.htmx else played_on(request, game)


def played_on(request: Request, game: SoloGame) -> SoloGame:
    """Make every step up to the visitor's next turn, or to the end."""
    while game.state is State.OTHERS:
        game = continued(request, game)
    return game


def _rng(game: SoloGame) -> Random:
    """Return the computer's generator. The daily deal seeds it, so the same moves get the same answers."""
    return Random(f"{game.record.secret} {len(game.record.moves)}" if game.day else None)
