"""A round of throwing in: all are asked at once, and their answers are applied in the order of the rules.

Nothing is applied until the outcome is certain. Passes shown one by one would point at whoever has a card.
"""

from collections.abc import Callable
from dataclasses import replace

from game.ai import Level
from game.engine.moves import PASS, Move, Verb
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of
from game.rooms.state.game import Game
from game.rooms.state.moves import played
from game.rooms.state.room import Room

Think = Callable[[SeatView, Level], Move]


def resolved(room: Room, game: Game, think: Think, now: float) -> Room:
    """The room after the round, or still in it if somebody's answer is needed."""
    if now < game.round_ends:
        return room
    position, taking = game.position, game.position.taking
    if taking and any(game.awaits(seat) and not room.computer_at(seat) for seat in game.asked):
        return room
    moves: list[Move] = []
    for seat in game.asked:
        legal, answer = position.legal(), game.intents[seat].answer
        if legal == [PASS]:
            move = PASS
        elif answer:
            move = _as_much_as_fits(answer, legal, position)
        elif level := room.computer_at(seat):
            move = think(view_of(position, seat), level)
            game = game.intending(seat, answer=move)
        else:
            return replace(room, game=game)
        moves.append(move)
        if move != PASS and not taking:
            break
        position = position.play(move)
    return played(room, game, moves, now)


def _as_much_as_fits(answer: Move, legal: list[Move], position: Position) -> Move:
    """After a take there is no next round to wait for. Trumps are the first to stay in the hand."""
    cards = sorted(answer.cards, key=lambda card: (card.suit == position.trump.suit, card))
    parts = (Move(Verb.ATTACK, tuple(sorted(cards[:count]))) for count in range(len(cards), 0, -1))
    return next((move for move in parts if move in legal), PASS)
