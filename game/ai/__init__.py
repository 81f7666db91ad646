"""The computer player. It chooses from one seat's view, and is given nothing else.

Importing this package is cheap: the compiled code and the weights load at first use, or in `warm_up`.
"""

from enum import StrEnum
from random import Random

from game.ai.weights import WeightsError, read_weights
from game.engine.cards import Card
from game.engine.moves import Move
from game.engine.seat_view import SeatView
from game.engine.variants import Rules

__all__ = ["Level", "WeightsError", "choose", "wants_redeal", "warm_up"]


class Level(StrEnum):
    """How well the computer plays, weakest first."""

    NOVICE = "novice"
    AMATEUR = "amateur"
    EXPERT = "expert"
    MASTER = "master"


def choose(view: SeatView, rng: Random, level: Level = Level.MASTER) -> Move:
    """Choose a move for the view's seat. The same view and state of `rng` give the same move."""
    if not view.legal:
        raise ValueError("it is not this seat's turn")
    if len(view.legal) == 1:
        return view.legal[0]
    from game.ai.players import PLAYERS

    return PLAYERS[level](view, rng)


def wants_redeal(hand: frozenset[Card], trump: Card, rules: Rules, level: Level) -> bool:
    """Return whether the level would give up a hand that entitles it to a new deal."""
    from game.ai.players import is_poor_hand

    return is_poor_hand(hand, trump, rules, level)


def warm_up() -> None:
    """Load the weights, and compile all code or load it from the cache. Raises WeightsError."""
    read_weights()
    from game.ai import analysis, players  # noqa: F401 (importing is what compiles)
    from game.ai.model import shipped_model

    shipped_model()
