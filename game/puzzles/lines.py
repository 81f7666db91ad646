"""Perfect play in an open position."""

from functools import lru_cache
from random import Random

from game.ai import Level, choose
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.seat_view import view_of


@lru_cache(maxsize=4096)
def perfect_move(position: Position) -> Move:
    """The master proves positions as small as a puzzle's, and of equal moves picks the most testing."""
    return choose(view_of(position, position.turn), Random(0), Level.MASTER)


def perfect_line(position: Position) -> list[Position]:
    """This position and each that follows, to the end of the game."""
    line = [position]
    while line[-1].outcome is None:
        line.append(line[-1].play(perfect_move(line[-1])))
    return line


def proven_value(position: Position, move: Move) -> int | None:
    """1, 0 or -1 for the mover, or None if it is too hard to prove."""
    from game.ai.endgame import exact_values

    return exact_values(position)[move]
