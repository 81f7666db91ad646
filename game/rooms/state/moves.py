"""Moves entering the record: what they do to the cards on offer, and to the score."""

from collections.abc import Sequence
from dataclasses import replace

from game.board.move_input import Action, PartialMove
from game.board.pauses import should_linger
from game.engine.link import link_of
from game.engine.moves import PASS, TAKE, Move, Verb
from game.engine.position import Position
from game.engine.record import Record
from game.rooms.state.game import Game, Intent, Why
from game.rooms.state.room import Finished, Room

GAMES_KEPT = 10


def played(room: Room, before: Game, moves: Sequence[Move], now: float) -> Room:
    """The room after these moves, which are seen together."""
    record = before.record
    for move in moves:
        record = record.then(move)
    lingering = should_linger(moves, record.replay())
    after = replace(before, record=record, since=now, clock_from=now, lingering=lingering)
    intents = tuple(_carried(before, after, seat) for seat in range(len(before.intents)))
    return _counted(replace(room, active_at=now), replace(after, intents=intents))


def resigned(room: Room, game: Game, seat: int, now: float) -> Room:
    record: Record = replace(game.record, resigned=seat)
    return _counted(replace(room, active_at=now), replace(game, record=record, lingering=False))


def cheapest(position: Position, legal: Sequence[Move]) -> Move:
    """What the clock plays: a pass, a take or the lowest lead."""
    if position.table:
        return PASS if PASS in legal else TAKE
    return min(
        legal, key=lambda move: (len(move.cards), move.cards[0].suit == position.trump.suit, move.cards)
    )


def _carried(before: Game, after: Game, seat: int) -> Intent:
    """What is left of a seat's intent. Cards that came second stay on offer while they are legal."""
    old, position = before.intents[seat], after.position
    fresh = Intent(resigning=old.resigning, returned=old.returned)
    bout = len(before.position.bouts)
    if old.returned and len(position.bouts) > old.returned[1] + 1:
        fresh = replace(fresh, returned=None)
    if not before.position.table or seat == before.position.defender:
        return fresh
    laid = {
        card
        for mover, move in position.history[len(before.record.moves) :]
        if mover == seat
        for card in move.laid
    }
    waiting = tuple(sorted(set(old.offered) - laid))
    if waiting and not position.table:
        return replace(fresh, returned=(Why.NO_ROOM if before.asked else Why.BOUT_OVER, bout))
    if waiting and Move(Verb.ATTACK, waiting) not in after.options(seat):
        return replace(fresh, returned=(Why.NO_ROOM, bout))
    if laid or old.answer == PASS or not position.table:
        return fresh
    armed = old.choice.armed if old.choice.armed and old.choice.armed.action is Action.CARD else None
    if armed and after.options(seat) == [PASS]:
        return replace(fresh, returned=(Why.NO_ROOM, bout))
    interrupted = before.awaits(seat) if seat in before.asked else old.interrupted
    return replace(
        fresh, choice=PartialMove(old.choice.laid, armed=armed), answer=old.answer, interrupted=interrupted
    )


def _counted(room: Room, game: Game) -> Room:
    losers = game.position.losers
    if losers is None:
        return replace(room, game=game)
    players = room.players
    numbers = tuple(players[seat].number if seat in players else None for seat in range(len(game.owners)))
    # Whoever has only booked a seat for the rematch does not answer for the computer in it.
    booked = {person.seat for person in room.seated if room.seat_of(person) != person.seat}
    return replace(
        room,
        game=replace(game, intents=(Intent(),) * len(game.intents)),
        losses=tuple(
            count + (seat in losers and seat not in booked) for seat, count in enumerate(room.losses)
        ),
        finished=(*room.finished, Finished(link_of(game.record), numbers))[-GAMES_KEPT:],
    )
