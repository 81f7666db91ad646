"""Going away and coming back, and the computer that stands in meanwhile."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.board.notices import Refused
from game.rooms.state import timing
from game.rooms.state.game import Intent
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Person, Room


def noted(room: Room, seen: Mapping[int, float], up_since: float, now: float) -> Room:
    """`seen` is when each person was last here. No time counts from before `up_since`."""
    was_deserted = room.deserted
    for person in room.people:
        last = seen.get(person.number, now)
        if now - last <= timing.AWAY:
            if person.away:
                room = came_back(room.changing(person, away_since=None, missed=False), person, now)
        elif person.away or now - up_since > timing.AWAY:
            since = max(last, up_since)
            missed = now >= since + _patience(room)
            if (since, missed) != (person.away_since, person.missed):
                room = room.changing(person, away_since=since, missed=missed)
    afresh = now if was_deserted and not room.deserted else up_since
    if room.game and room.playing and not room.deserted and room.game.clock_from < afresh:
        room = replace(room, game=replace(room.game, clock_from=afresh))
    return room


def deadlines(room: Room) -> Iterator[float]:
    return (one.away_since + _patience(room) for one in room.people if one.away_since is not None)


def came_back(room: Room, person: Person, now: float) -> Room:
    """The stand-in gets up. If the turn is theirs, they have all their time for it."""
    if not person.stand_in:
        return room
    room, game, seat = room.changing(person, stand_in=False, timeouts=0), room.game, room.seat_of(person)
    if game is None or seat is None or not game.awaits(seat):
        return room
    # In a round it is a secret whether the seat has a choice, and the clock that all see must not tell.
    return replace(
        room, game=game.intending(seat, since=now) if game.asked else replace(game, clock_from=now)
    )


def replaceable(room: Room, by: Person | None) -> dict[int, Person]:
    """The absent players in whose seats this one may put a computer."""
    if not room.game or not room.playing or room.setup.clock or room.seat_of(by) is None:
        return {}
    out = {seat for together in room.game.position.out for seat in together}
    return {
        seat: one for seat, one in room.players.items() if one.missed and not one.stand_in and seat not in out
    }


def seat_stand_in(room: Room, by: Person, seat: int) -> Room:
    absent = replaceable(room, by).get(seat)
    if absent is None or room.game is None:
        raise Refused(Refusal.STALE)
    game = room.game
    intents = tuple(
        Intent(answer=one.answer) if place == seat else one for place, one in enumerate(game.intents)
    )
    room = room.changing(absent, stand_in=True, presses=absent.presses + 1)
    return replace(room, game=replace(game, intents=intents))


def _patience(room: Room) -> float:
    if not room.playing:
        return timing.HOST_MISSED
    return timing.ONLY_OPPONENT_MISSED if len(room.players) == 2 else timing.PLAYER_MISSED
