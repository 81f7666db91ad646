"""What follows a move: the main line of an open position, or likely play in deals that fit a view."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

import numpy as np

from game.ai import Level, choose, kernel
from game.ai.belief import deal_world
from game.ai.bitboards import CARDS
from game.ai.compiler import Floats, Ints
from game.ai.encoding import encode, mask, state_of
from game.ai.endgame import Endgame
from game.ai.model import shipped_model
from game.ai.network import policy
from game.ai.playouts import GOLDEN
from game.ai.search import Worlds, rate_moves
from game.ai.tactics import futile_covers
from game.engine.cards import FULL_DECK
from game.engine.moves import Move
from game.engine.position import Position
from game.engine.seat_view import SeatView, imagine, view_of

Line = list[Position]  # from the position before the move

# Effort is counted in moves and nodes, never by the clock, so the same view always gives the same lines.
MIN_DEALS, MAX_DEALS, MAX_MOVES = 24, 60, 2_500
PROOF_NODES = 800_000  # for a whole line
MAX_BOUTS, MAX_FAR_BOUTS = 5, 30
_encoded = lru_cache(maxsize=4096)(encode)


def is_stock_ending(view: SeatView) -> bool:
    """Return whether the turned-up card will be drawn within a few bouts."""
    return 0 < view.stock <= 2 * view.rules.seats + 3


def likely_lines(
    view: SeatView, moves: tuple[Move, Move], far: bool = False
) -> tuple[list[Line], list[Line]]:
    """Play both moves out in the same sampled deals: to the end of the bout, or of a short stock.

    With `far` they go on through the next bout, or with a short stock to the end of the game.
    """
    lines: tuple[list[Line], list[Line]] = [], []
    played = 0
    for number, position in enumerate(_sample_deals(view), start=1):
        state = _state_of(position, view)
        for move, found in zip(moves, lines, strict=True):
            found.append(_play_out(position, state.copy(), move, view, far))
            played += len(found[-1])
        if number >= MIN_DEALS and played >= MAX_MOVES:
            break
    return lines


def likely_line(position: Position, move: Move, far: bool = False) -> Line:
    """Play a move out as `likely_lines` does, but with these very cards. Each seat sees only its own."""
    view = view_of(position, position.turn)
    return _play_out(position, _state_of(position, view), move, view, far)


def main_line(view: SeatView, move: Move, score: float | None) -> tuple[Line, bool]:
    """Play an open position to the end. Return the line, and whether it proves the move's `score`.

    Whoever can win or draw makes the likeliest move that does so, and a loser resists as an amateur would.
    Where that is unknown or takes too long to find, the expert plays.
    """
    start = imagine(view, Random(0))
    line, nodes, proven = [start, start.play(move)], PROOF_NODES, score is not None
    while (position := line[-1]).outcome is None:
        seen, reply = view_of(position, position.turn), None
        value = round(2 * (score or 0) - 1) * (1 if position.turn == view.seat else -1)
        if proven and (len(seen.legal) == 1 or value < 0):
            reply = choose(seen, Random(0), Level.AMATEUR)
        elif proven:
            endgame = Endgame(seen, nodes)
            reply, nodes = _move_keeping(value, endgame, seen), max(1, endgame.nodes)
        proven = reply is not None
        line.append(position.play(reply or choose(seen, Random(0), Level.EXPERT)))
    return line, proven


def _move_keeping(value: int, endgame: Endgame, view: SeatView) -> Move | None:
    """Return the policy's favourite among the moves proven to keep this value, if any."""
    futile = futile_covers(view)
    moves = [move for move in rate_moves(shipped_model(), view) if move not in futile]
    if not value:
        return next((move for move in moves if endgame.values([move])[move] == 0), None)
    if at_once := endgame.quickest_wins(moves, max_bouts=0):
        return at_once[0]
    values = endgame.values(moves, until_win=True)
    return next((move for move in moves if values[move] == 1), None)


def _sample_deals(view: SeatView) -> Iterator[Position]:
    """Yield positions that fit the view, with the unseen cards drawn from the computer's belief."""
    worlds, sample = Worlds(shipped_model(), view, 0), imagine(view, Random(0))
    rng, deck, unseen = np.zeros(1, np.int64), np.zeros(CARDS, np.int64), view.unseen
    for number in range(MAX_DEALS):
        state = worlds.state.copy()
        deal_world(state, view.seat, worlds.odds, (0.5 + number * GOLDEN) % 1, rng, deck)
        hands = tuple(
            (hand - unseen).union(card for card in unseen if int(held) >> card & 1)
            for hand, held in zip(sample.hands, state, strict=False)
        )
        yield sample._replace(hands=hands, stock=tuple(FULL_DECK[at] for at in deck[: view.stock][::-1]))


def _state_of(position: Position, view: SeatView) -> Ints:
    state = state_of(view)
    state[: len(position.hands)] = [mask(hand) for hand in position.hands]
    return state


def _play_out(position: Position, state: Ints, move: Move, view: SeatView, far: bool) -> Line:
    """Play on by the policy. The engine makes the moves, and the kernel's `state` is kept in step."""
    line, weights = [position], shipped_model().weights
    deck = np.array(position.stock[::-1], np.int64)
    while True:
        line.append(now := line[-1].play(move))
        kernel.play(state, _encoded(move))
        if not now.table:
            if now.outcome is not None or not _goes_on(view, now, far):
                return line
            kernel.draw(state, deck)
        move = _policy_move(weights, state, now.legal())


def _goes_on(view: SeatView, now: Position, far: bool) -> bool:
    """Return whether a line from the view needs another bout."""
    bouts = len(now.bouts) - len(view.bouts)
    if far:
        return bouts < (MAX_FAR_BOUTS if is_stock_ending(view) or not view.stock else 2)
    return is_stock_ending(view) and bool(now.stock) and bouts < MAX_BOUTS


def _policy_move(weights: Floats, state: Ints, legal: list[Move]) -> Move:
    if len(legal) == 1:
        return legal[0]
    ratings = np.empty(len(legal), np.float32)
    policy(weights, state, np.array(list(map(_encoded, legal)), np.int64), ratings)
    return legal[int(ratings.argmax())]
