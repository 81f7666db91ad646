"""What happens in a game by itself: a player's clock runs out, a pause ends, or a computer moves."""

from collections.abc import Iterator
from dataclasses import replace

from game.board.move_input import PartialMove, intended
from game.board.pauses import is_last_take
from game.engine.moves import PASS, TAKE, Move
from game.engine.seat_view import view_of
from game.rooms.state import moves, timing
from game.rooms.state.room import Game, ReturnReason, Room

MOST_TIMEOUTS = 2  # in a row; then a friend gets a stand-in, and a stranger loses
TIMEOUT_PHRASE = "timeout"  # is shown by the seat, as if its person had said it
PEOPLE_FOR_SILENCE = 3  # with fewer, a round of throwing in is an ordinary turn


def clock_runs_out_at(room: Room, game: Game, seat: int) -> float | None:
    """Return when the time of the person in this seat runs out, or None if they are not being timed."""
    person = room.players.get(seat)
    if person is None or person.stand_in or not game.awaits(seat):
        return None
    if is_silence_a_pass(room, game):
        begun = max(game.clock_from, game.inputs[seat].since)
        allowed = timing.SILENCE if person.scripted else timing.SILENCE_WITHOUT_SCRIPTS
        return min(begun + allowed, game.clock_from + timing.LONGEST_ROUND)
    return game.clock_from + room.setup.clock if room.setup.clock else None


def may_be_cut_short(room: Room, game: Game, seat: int) -> bool:
    """Tell whether the seat's clock, or an earlier seat's card, can end its turn with a move half made."""
    return game.awaits(seat) and (seat in game.asked[1:] or clock_runs_out_at(room, game, seat) is not None)


def time_out(room: Room, game: Game, seat: int, now: float) -> Room:
    """Move for the person whose clock has run out, and seat a stand-in after too many timeouts in a row."""
    person, move = room.players[seat], _timeout_move(game, seat)
    room = room.with_person(person, presses=person.presses + 1)  # which makes stale any that is on its way
    if not is_silence_a_pass(room, game):
        stand_in = person.timeouts + 1 >= MOST_TIMEOUTS and not room.among_strangers
        room = room.with_person(person, timeouts=person.timeouts + 1, stand_in=stand_in)
        room = room.with_person(person, phrase=TIMEOUT_PHRASE, spoke_at=now)
    elif move == PASS:
        game = game.with_input(seat, returned=(ReturnReason.SILENCE, len(game.position.bouts)))
    if game.asked:
        return replace(room, game=game.with_input(seat, answer=move, choice=PartialMove()))
    return moves.play(room, game, [move], now)


def advance(room: Room, game: Game, think: moves.Think, now: float) -> Room:
    """Do what is due. However late it is, take one step only, so that each is seen."""
    if game.lingering or not game.opened:
        if now < _pause_ends(room, game):
            return room
        return replace(room, game=replace(game, lingering=False, opened=True, since=now, clock_from=now))
    turn, legal = game.position.turn, game.record.legal
    if game.asked:
        for seat in game.asked:
            if _has_come(clock_runs_out_at(room, game, seat), now):
                room = time_out(room, game, seat, now)
                game = room.game or game
        return moves.resolve_round(room, game, think, now)
    if _has_come(clock_runs_out_at(room, game, turn), now):
        return time_out(room, game, turn, now)
    if _has_come(_automatic_move_at(room, game), now):
        level = room.computer_at(turn)
        move = think(view_of(game.position, turn), level) if level and len(legal) > 1 else legal[0]
        return moves.play(room, game, [move], now)
    return room


def deadlines(room: Room, game: Game) -> Iterator[float | None]:
    """Yield the times at which `advance` may have something to do."""
    if game.lingering or not game.opened:
        yield _pause_ends(room, game)
        return
    yield game.round_ends if game.asked else _automatic_move_at(room, game)
    yield from (clock_runs_out_at(room, game, seat) for seat in room.players)


def rewind(room: Room, now: float) -> Room:
    """Start every wait again if the system clock was set back, or it would last until that caught up."""
    game, ahead = room.game, now + timing.CLOCK_SKEW
    if room.active_at > ahead:
        room = replace(room, active_at=now)
    for person in room.people:
        if person.spoke_at > ahead:
            room = room.with_person(person, spoke_at=0.0)
    if game and max(game.since, game.clock_from, *(one.since for one in game.inputs)) > ahead:
        inputs = tuple(replace(one, since=0.0) for one in game.inputs)
        room = replace(room, game=replace(game, since=now, clock_from=now, inputs=inputs))
    return room


def is_silence_a_pass(room: Room, game: Game) -> bool:
    return bool(game.asked) and len(room.players) >= PEOPLE_FOR_SILENCE


def _pause_ends(room: Room, game: Game) -> float:
    if game.lingering or len(room.players) == 1:  # one person's lead can cut off nobody's redeal
        return game.since + timing.BEAT
    reloading = any(not person.scripted for person in room.players.values())
    return game.since + timing.NO_LEAD + reloading * timing.RELOAD


def _timeout_move(game: Game, seat: int) -> Move:
    """Return the cards that the seat has laid down, or else a pass, a take or the lowest lead."""
    if laid := intended(game.options(seat), PartialMove(game.inputs[seat].choice.laid)):
        return laid
    if game.position.table:
        return PASS if game.asked else TAKE
    trumps = game.position.trump.suit
    return min(
        game.record.legal, key=lambda move: (len(move.cards), move.cards[0].suit == trumps, move.cards)
    )


def _automatic_move_at(room: Room, game: Game) -> float | None:
    if not room.computer_at(game.position.turn) and not is_last_take(game.position, game.record.legal):
        return None
    if not game.record.moves:
        undecided = any(one.may_redeal for one in game.inputs)
        return game.since + (timing.REDEAL_ANSWER if undecided else 0)
    # Before a lead, the cards of the last bout are still flying.
    return game.since + timing.BEAT * (1 if game.position.table else 1.5)


def _has_come(moment: float | None, now: float) -> bool:
    return moment is not None and now >= moment
