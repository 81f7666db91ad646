"""What happens in a game by itself, and when: pauses end, computers move and clocks run out."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.move_input import PartialMove
from game.board.pauses import is_last_take
from game.engine.moves import PASS
from game.engine.seat_view import view_of
from game.rooms.state import moves, rounds, timing
from game.rooms.state.game import Game
from game.rooms.state.room import PEOPLE_FOR_SILENCE, Room

TIMEOUTS_FOR_A_STAND_IN = 2


def run_on(room: Room, game: Game, think: rounds.Think, now: float) -> Room:
    """At most one beat, however late it comes: each is there to be seen."""
    if game.lingering or not game.opened:
        if now < _pause_ends(game):
            return room
        return replace(room, game=replace(game, lingering=False, opened=True, since=now, clock_from=now))
    if game.asked:
        for seat in game.asked:
            if _has_run_out(room, game, seat, now):
                room = _timed_out(room, seat, counts=not is_silence_a_pass(room, game))
                game = game.intending(seat, answer=PASS, choice=PartialMove())
        return rounds.resolved(replace(room, game=game), game, think, now)
    seat, legal = game.position.turn, game.record.legal
    if _has_run_out(room, game, seat, now):
        return moves.played(_timed_out(room, seat), game, [moves.cheapest(game.position, legal)], now)
    if (due := _moves_by_itself_at(room, game)) is not None and now >= due:
        level = room.computer_at(seat)
        move = think(view_of(game.position, seat), level) if level and len(legal) > 1 else legal[0]
        return moves.played(room, game, [move], now)
    return room


def deadlines(room: Room, game: Game) -> Iterator[float | None]:
    if game.lingering or not game.opened:
        yield _pause_ends(game)
        return
    yield game.round_ends if game.asked else _moves_by_itself_at(room, game)
    yield from (deadline(room, game, seat) for seat in room.players)


def deadline(room: Room, game: Game, seat: int) -> float | None:
    """When the time of the person in this seat runs out, if they are being timed."""
    person = room.players.get(seat)
    if person is None or person.stand_in or not game.awaits(seat):
        return None
    begun = max(game.clock_from, game.intents[seat].since)
    if is_silence_a_pass(room, game):
        allowed = timing.SILENCE if person.scripted else timing.SILENCE_WITHOUT_SCRIPTS
        return min(begun + allowed, game.clock_from + timing.LONGEST_ROUND)
    return game.clock_from + room.setup.clock if room.setup.clock else None


def is_silence_a_pass(room: Room, game: Game) -> bool:
    return bool(game.asked) and len(room.players) >= PEOPLE_FOR_SILENCE


def _pause_ends(game: Game) -> float:
    return game.since + (timing.BEAT if game.lingering else timing.NO_LEAD)


def _moves_by_itself_at(room: Room, game: Game) -> float | None:
    if not room.computer_at(game.position.turn) and not is_last_take(game.position, game.record.legal):
        return None
    if not game.record.moves:
        undecided = any(intent.may_redeal for intent in game.intents)
        return game.since + (timing.REDEAL_ANSWER - timing.NO_LEAD if undecided else 0)
    # Before a lead, the cards of the last bout are still flying.
    return game.since + timing.BEAT * (1 if game.position.table else 1.5)


def _has_run_out(room: Room, game: Game, seat: int, now: float) -> bool:
    return (due := deadline(room, game, seat)) is not None and now >= due


def _timed_out(room: Room, seat: int, counts: bool = True) -> Room:
    """A press that was on its way is now stale."""
    person = room.players[seat]
    timeouts = person.timeouts + counts
    stand_in = timeouts >= TIMEOUTS_FOR_A_STAND_IN
    return room.changing(person, presses=person.presses + 1, timeouts=timeouts, stand_in=stand_in)
