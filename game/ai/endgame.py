"""Open positions, where both hands are known: proofs, the quickest win, and the best try without one."""

from collections.abc import Sequence

import numpy as np

from game.ai.duel import Duel
from game.ai.encoding import drawing_keys, encode, state_of
from game.ai.kernel import duel_of, is_open
from game.ai.solver import (
    MAX_BOUTS,
    NODES,
    OUT_OF_NODES,
    UNKNOWN,
    expectimax,
    new_transposition_table,
    solve,
    step,
    wins_within,
)
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of

FIRST_SLICE = 1_000
MAX_TABLE_BITS = 20  # 8 MB
MAX_EXPECTIMAX_DEPTH = 12
DISTANCE_NODES, DISTANCE_TABLE_BITS = 300_000, 16

Values = dict[Move, int | None]


def can_solve(view: SeatView) -> bool:
    """Return whether the seat is one of the last two, and can deduce the other's hand."""
    return view.seat in (view.attacker, view.defender) and is_open(state_of(view))


class Endgame:
    """A seat's open position, and the nodes that it may still spend on it."""

    def __init__(self, view: SeatView, nodes: int) -> None:
        if not can_solve(view):
            raise ValueError("only two hands, with at most one card in the stock, can be solved")
        self.hand, self.nodes, self.state = view.hand, nodes, duel_of(state_of(view), view.attacker)
        self.seat = self.state.attacker ^ (view.seat != view.attacker)  # as the solver numbers the two
        self.drawing_keys = drawing_keys(view, self.state)
        self.tt = new_transposition_table(min(nodes.bit_length(), MAX_TABLE_BITS), self.drawing_keys)

    def values(self, moves: Sequence[Move], until_win: bool = False) -> Values:
        """Solve each move: 1, 0 or -1 for the seat, or None where the nodes ran out.

        The moves take turns with growing slices of the budget, so a hard one cannot starve the rest.
        """
        values: Values = dict.fromkeys(moves)
        children = self._children(moves)
        allowance = FIRST_SLICE
        while children and self.nodes > 0:
            for turn, (move, child) in enumerate(list(children.items())):
                granted = min(allowance // (1 + turn) if until_win else allowance, self.nodes)
                value = solve(child, self.tt, granted)
                self.nodes -= max(1, granted - int(self.tt[NODES]))
                if value != UNKNOWN:
                    values[move] = value if child.attacker == self.seat else -value
                    del children[move]
                    if until_win and values[move] == 1:
                        return values
            allowance *= 4
        return values

    def quickest_wins(self, moves: Sequence[Move], max_bouts: int = MAX_BOUTS) -> list[Move]:
        """Find the moves that force a win in the fewest bouts, by iterative deepening.

        Those that empty the hand at once are preferred. The list is empty if a win takes more than
        `max_bouts` after this one, or too many nodes to find.
        """
        tt = new_transposition_table(DISTANCE_TABLE_BITS if max_bouts else 8, self.drawing_keys)
        tt[NODES] = DISTANCE_NODES
        children = self._children(moves)
        for bouts in range(max_bouts + 1):
            wins = [move for move in moves if wins_within(children[move], self.seat, bouts, tt) == 1]
            if wins or tt[NODES] < 0:
                return [move for move in wins if self.hand == set(move.laid)] or wins
        return []

    def expectations(self, moves: Sequence[Move], nodes: int) -> dict[Move, float]:
        """Value each move, from -1 to 1, against an opponent who can err. With too few nodes, all are 0."""
        keys, cached = np.zeros(1 << 14, np.int64), np.zeros(1 << 14, np.float32)
        children = self._children(moves)
        deepest, self.tt[NODES] = dict.fromkeys(moves, 0.0), nodes
        for depth in range(1, MAX_EXPECTIMAX_DEPTH + 1):
            found = {
                move: expectimax(child, self.seat, -1, depth, self.tt, keys, cached)
                for move, child in children.items()
            }
            if OUT_OF_NODES in found.values():
                break
            deepest = found
        return deepest

    def _children(self, moves: Sequence[Move]) -> dict[Move, Duel]:
        return {move: step(self.state, encode(move), self.tt) for move in moves}


def exact_values(position: Position, nodes: int = 2_000_000) -> Values:
    """Solve each legal move for the mover: 1, 0, -1, or None if `nodes` in all were too few."""
    view = view_of(position, position.turn)
    return Endgame(view, nodes).values(view.legal)
