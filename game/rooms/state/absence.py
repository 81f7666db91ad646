"""Going away and coming back, and the computer that stands in meanwhile."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.board.notices import Refused
from game.rooms.state import timing
from game.rooms.state.clocks import is_silence_a_pass
from game.rooms.state.room import Person, Refusal, Room


def update(room: Room, seen: Mapping[int, float], up_since: float, now: float) -> Room:
    """Mark who is away, from when each was last seen. No time counts from before `up_since`."""
    was_deserted = room.deserted
    for person in room.people:
        last = seen.get(person.number, now)
        if now - last <= timing.AWAY:
            if person.away:
                room = _come_back(room, person, now)
        elif person.away or now - up_since > timing.AWAY:
            since = max(last, up_since)
            long_away = now >= since + timing.HOST_AWAY
            if (since, long_away) != (person.away_since, person.long_away):
                room = room.with_person(person, away_since=since, long_away=long_away)
    restart = now if was_deserted and not room.deserted else up_since
    if room.game and room.playing and not room.deserted and room.game.clock_from < restart:
        room = replace(room, game=replace(room.game, clock_from=restart))
        if room.among_strangers and room.game:
            room = replace(room.with_everybody(timeouts=0), game=replace(room.game, resumed_at=restart))
    return room


def mark_overdue(room: Room, now: float) -> Room:
    """Mark the players for whom the others need wait no longer."""
    for person in room.people:
        if (overdue := any(now >= time for time in _overdue_at(room, person))) != person.overdue:
            room = room.with_person(person, overdue=overdue)
    return room


def deadlines(room: Room) -> Iterator[float]:
    """Yield the times at which somebody becomes long away or overdue."""
    for person in room.people:
        yield from _overdue_at(room, person)
        if person.away_since is not None:
            yield person.away_since + timing.HOST_AWAY


def replaceable(room: Room, by: Person | None) -> list[int]:
    """Return the seats in which this player may put a computer."""
    own = room.seat_of(by)
    return [seat for seat, person in room.players.items() if person.overdue and own not in (None, seat)]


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


def _come_back(room: Room, person: Person, now: float) -> Room:
    room = dismiss_stand_in(room.with_person(person, away_since=None, long_away=False), person, now)
    if room.game and room.playing and (seat := room.seat_of(person)) is not None:
        return replace(room, game=room.game.with_input(seat, since=now))
    return room


def _overdue_at(room: Room, person: Person) -> Iterator[float]:
    """Yield when a player will have been away, or had the turn, for too long. With a clock, nobody is."""
    game, seat = room.game, room.seat_of(person)
    if game is None or seat is None or room.setup.clock or person.stand_in or not room.holds_cards(person):
        return
    patience = timing.ONLY_OPPONENT_OVERDUE if len(room.players) == 2 else timing.PLAYER_OVERDUE
    if person.away_since is not None:
        yield person.away_since + patience
    if len(room.players) > 1 and game.awaits(seat) and not is_silence_a_pass(room, game):
        yield max(game.clock_from, game.inputs[seat].since) + patience
