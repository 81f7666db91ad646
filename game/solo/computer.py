"""The computers' steps within a request: the master waits for its turn to think."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random

from game.ai import Level
from game.board.scene import State
from game.solo.modes import Mode
from game.solo.solo_game import SoloGame
from game.throttling import queues
from game.throttling.limits import Busy
from game.visitors.request import Request

# These bound an answer that holds several boards. The page asks for what is left with `continue`.
MOST_STEPS = 12
MASTER_SECONDS = 0.4  # after which the master begins no further move


def must_think(game: SoloGame) -> bool:
    """Tell whether the next step is the master's, which may take long."""
    return game.state is State.OTHERS and game.level is Level.MASTER and not game.lingering


def continued(request: Request, game: SoloGame) -> SoloGame:
    if not must_think(game):
        return game.continued(_rng(game))
    with queues.MASTER_MOVES.turn(request):
        return game.continued(_rng(game))


def shows_steps(request: Request) -> bool:
    """Tell whether a script has asked for a board after each step, to show them in turn."""
    return bool(request.htmx) and request.headers.get("Durak-Boards") == "all"


def replies(request: Request, mode: Mode, game: SoloGame, deadline: float) -> Iterator[SoloGame]:
    """Yield the game after each step that this request is to make. A busy queue ends them early.

    A plain form gets every step, since nothing would ask for the rest. The master stops at the `deadline`.
    """
    steps = count() if not request.htmx else range(MOST_STEPS if shows_steps(request) else 0)
    with suppress(Busy):
        for _step in steps:
            if game.state is not State.OTHERS:
                return
            if request.htmx and must_think(game) and time.monotonic() > deadline:
                return
            yield (game := mode.after_press(request.visitor, game, continued(request, game)))


def caught_up(request: Request, game: SoloGame) -> SoloGame:
    """Make the computers' moves for a browser without scripts, which cannot ask for them one by one."""
    return game if request.htmx else played_on(request, game)


def played_on(request: Request, game: SoloGame) -> SoloGame:
    """Make every step up to the visitor's next turn, or to the end."""
    while game.state is State.OTHERS:
        game = continued(request, game)
    return game


def _rng(game: SoloGame) -> Random:
    """Return the computer's generator. The daily deal seeds it, so the same moves get the same answers."""
    return Random(f"{game.record.secret} {len(game.record.moves)}" if game.day else None)
