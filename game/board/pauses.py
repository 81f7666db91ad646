"""The moments at which a game goes on without the player. Solo games, rooms and puzzles share them."""

from collections.abc import Sequence

from game.engine.moves import TAKE, Move
from game.engine.position import Position
from game.engine.seating import side_of


def is_last_take(position: Position, legal: Sequence[Move]) -> bool:
    """Tell whether the only move is the take that ends a lost game, which needs no tap."""
    if position.stock or list(legal) != [TAKE]:
        return False
    ours = side_of(position.rules, position.turn)
    return not any(hand for seat, hand in enumerate(position.hands) if seat not in ours)


def should_linger(moves: Sequence[Move], after: Position) -> bool:
    """Tell whether these moves ended a bout with a card or a take, which would be swept away unseen."""
    return not after.table and after.losers is None and any(move.laid or move == TAKE for move in moves)


def lingering_position(before: Position, move: Move, reader: int) -> Position:
    """Return the finished bout as it lay before the table cleared, with no move open to the reader."""
    return before.lay(move)._replace(turn=(reader + 1) % before.rules.seats)
