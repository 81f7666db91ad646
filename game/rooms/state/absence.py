"""Going away and coming back, and the computer that stands in meanwhile."""

from collections.abc import Mapping
from dataclasses import replace

from game.board.notices import Refused
from game.engine.seating import is_out
from game.rooms.state import timing
from game.rooms.state.room import Person, Refusal, Room


def update(room: Room, seen: Mapping[int, float], up_since: float, now: float) -> Room:
    """Mark who is away, from when each was last seen. No time counts from before `up_since`."""
    was_deserted = room.deserted
    for person in room.people:
        last = seen.get(person.number, now)
        if now - last <= timing.AWAY:
            if person.away:
                room = dismiss_stand_in(room.with_person(person, away_since=None, overdue=False), person, now)
        elif person.away or now - up_since > timing.AWAY:
            since = max(last, up_since)
            overdue = now >= since + _patience(room)
            if (since, overdue) != (person.away_since, person.overdue):
                room = room.with_person(person, away_since=since, overdue=overdue)
    restart = now if was_deserted and not room.deserted else up_since
    if room.game and room.playing and not room.deserted and room.game.clock_from < restart:
        room = replace(room, game=replace(room.game, clock_from=restart))
    return room


def overdue_at(room: Room, person: Person) -> float | None:
    """Return when the others may stop waiting for this person."""
    return None if person.away_since is None else person.away_since + _patience(room)


def replaceable(room: Room, by: Person | None) -> list[int]:
    """Return the seats in which this player may put a computer."""
    if not room.game or not room.playing or room.setup.clock or room.seat_of(by) is None:
        return []
    out = room.game.position.out
    return [
        seat for seat, one in room.players.items() if one.overdue and not (one.stand_in or is_out(out, seat))
    ]


def seat_stand_in(room: Room, by: Person, seat: int) -> Room:
    if room.game is None or seat not in replaceable(room, by):
        raise Refused(Refusal.STALE)
    game = room.game.without_input(seat).with_input(seat, answer=room.game.inputs[seat].answer)
    absent = room.players[seat]
    return replace(room.with_person(absent, stand_in=True, presses=absent.presses + 1), game=game)


def dismiss_stand_in(room: Room, person: Person, now: float) -> Room:
    """Give the person their cards back and, if the turn is theirs, all their time for it."""
    if not person.stand_in:
        return room
    room, game, seat = room.with_person(person, stand_in=False, timeouts=0), room.game, room.seat_of(person)
    if game is None or seat is None or not game.awaits(seat):
        return room
    # In a round it is a secret whether the seat has a choice, and the clock that all see must not tell.
    return replace(
        room, game=game.with_input(seat, since=now) if game.asked else replace(game, clock_from=now)
    )


def _patience(room: Room) -> float:
    if not room.playing:
        return timing.HOST_OVERDUE
    return timing.ONLY_OPPONENT_OVERDUE if len(room.players) == 2 else timing.PLAYER_OVERDUE
