"""What a player's press does to the game."""

from dataclasses import replace

from game.board.move_input import MOVING, Action, NotAllowed, PartialMove, Press, advance
from game.board.notices import Refused
from game.engine.moves import PASS, Move
from game.engine.seating import is_out
from game.rooms.state import dealing, moves
from game.rooms.state.game import Game
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Mark, Person, Room


def pressed(room: Room, person: Person, mark: Mark, press: Press, twice: bool, now: float) -> Room:
    game, seat = room.game, room.seat_of(person)
    if game is None or game.over or (mark.deal, mark.presses) != (room.deals, person.presses):
        raise Refused(Refusal.STALE)
    if seat is None:
        raise Refused(Refusal.ILLEGAL)
    room = room.changing(person, presses=person.presses + 1, timeouts=0)
    game = game.intending(seat, returned=None)
    intent = game.intents[seat]
    match press:
        case (Action.RESIGN, ()) if not is_out(game.position.out, seat):
            if intent.resigning:
                return moves.resigned(room, game, seat, now)
            return replace(room, game=game.intending(seat, resigning=True))
        case (Action.UNDO, ()) if intent.resigning:
            return replace(room, game=game.intending(seat, resigning=False))
        case (Action.REDEAL, ()) if intent.may_redeal:
            return dealing.redealt(room, game, seat, now)
        case (Action.KEEP, ()) if intent.may_redeal:
            return replace(room, game=game.intending(seat, may_redeal=False))
    late = mark.moves != len(game.record.moves)
    try:
        if press.action not in MOVING or intent.resigning or intent.may_redeal:
            raise NotAllowed(str(press))
        if game.position.table and seat != game.position.defender and mark.moves > game.bout_began:
            return replace(room, game=_thrown(game, seat, press, twice, late, now))
        if late or not game.awaits(seat):
            raise NotAllowed(str(press))
        outcome = advance(game.record.legal, intent.choice, press, twice)
    except NotAllowed:
        # Whoever keeps a hand or passes a moment too late has got what they wanted.
        harmless = late and press.action in (Action.KEEP, Action.PASS)
        raise Refused(None if harmless else Refusal.STALE if late else Refusal.ILLEGAL) from None
    if isinstance(outcome, Move):
        return moves.played(room, game, [outcome], now)
    return replace(room, game=game.intending(seat, choice=outcome))


def _thrown(game: Game, seat: int, press: Press, twice: bool, late: bool, now: float) -> Game:
    """An answer to a round. A card is still wanted after another's has ended the round; a pass is not."""
    intent, options = game.intents[seat], game.options(seat)
    if press.action is Action.UNDO and intent.answer and intent.answer.cards:
        return game.intending(seat, answer=None, interrupted=True, since=now)
    if intent.answer or not (seat in game.asked or intent.interrupted):
        raise NotAllowed(str(press))
    if press.action is Action.PASS and (late or not game.awaits(seat)):
        raise NotAllowed(str(press))
    if press.action in (Action.CARD, Action.CONFIRM) and options == [PASS] and (late or intent.interrupted):
        raise Refused(Refusal.NO_ROOM)
    outcome = advance(options, intent.choice, press, twice)
    if isinstance(outcome, Move):
        return game.intending(seat, answer=outcome, choice=PartialMove())
    return game.intending(seat, choice=outcome, since=now)
