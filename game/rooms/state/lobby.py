"""Who sits where: joining and leaving, and what the host arranges."""

from dataclasses import replace

from game.board.notices import Refused
from game.engine.faults import Malformed
from game.rooms.state.game import Intent
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Person, Room, Setup

MOST_WATCHERS = 20
MOST_BARRED = 20  # then the earliest is forgotten


def join(room: Room, token: str, name: str, cut: str, scripted: bool) -> Room:
    """A free seat between games, one's own cards during one, and otherwise a place to watch."""
    if token in room.barred:
        raise Refused(Refusal.BARRED)
    person = room.person(token)
    if person is None:
        person = Person(room.joined + 1, token, name, scripted=scripted)
        room = replace(room, people=(*room.people, person), joined=person.number)
    own = room.seat_of(person)
    if person.seat is None and room.free_seats and (own is not None or not room.playing):
        return sit(room, person, cut, own)
    return _within_limit(room)


def sit(room: Room, person: Person, cut: str, own: int | None = None) -> Room:
    """Take a computer's seat for the next deal. `own` is the seat whose cards the person holds."""
    if person.seat is not None:
        return room
    if not room.free_seats:
        raise Refused(Refusal.NO_SEAT)
    seat = own if own is not None and own in room.free_seats else room.free_seats[0]
    # During a game the next seal is not on show, so a cut would prove nothing.
    cut = "" if room.playing else cut
    # SoloGame down asks for the rematch, but should not start one with all the others away.
    ready = room.over and any(not one.away for one in room.seated)
    sitter = replace(person, seat=seat, cut=cut, ready=ready)
    others = tuple(one for one in room.people if one.number != person.number)
    losses = tuple(0 if place == seat != own else count for place, count in enumerate(room.losses))
    return replace(room, people=(*others, sitter), losses=losses)


def leave(room: Room, person: Person) -> Room:
    seat = room.seat_of(person)
    room = replace(room, people=tuple(one for one in room.people if one.number != person.number))
    if room.game is None or seat is None:
        return room
    if not room.players:
        return back_to_lobby(room)
    intents = tuple(Intent() if place == seat else one for place, one in enumerate(room.game.intents))
    return replace(room, game=replace(room.game, intents=intents))


def back_to_lobby(room: Room) -> Room:
    if room.game is None:
        return room
    people = tuple(replace(person, ready=False, stand_in=False, timeouts=0) for person in room.people)
    return replace(room, game=None, deals=room.deals + 1, people=people)


def arrange(room: Room, host: Person, setup: Setup) -> Room:
    """Other rules. Those whose seats have gone move to free ones, and the score needs the same sides."""
    _check_host(room, host)
    rules, old = setup.rules, room.setup.rules
    if len(room.seated) > rules.seats:
        raise Refused(Refusal.TOO_FEW_SEATS)
    room = replace(back_to_lobby(room), setup=setup)
    for person in room.seated:
        if person.seat is not None and person.seat >= rules.seats:
            room = room.changing(person, seat=room.free_seats[0])
    same_sides = (rules.seats, rules.teams) == (old.seats, old.teams)
    return room if same_sides else replace(room, losses=(0,) * len(room.losses))


def with_seats(setup: Setup, seats: int) -> Setup | None:
    """None if the rules allow no such table."""
    try:
        return setup._replace(rules=replace(setup.rules, seats=seats))
    except Malformed:
        return None


def resize(room: Room, host: Person, seats: int) -> Room:
    setup = with_seats(room.setup, seats)
    if setup is None or room.game:
        raise Refused(Refusal.STALE)
    return arrange(room, host, setup)


def reseat(room: Room, host: Person, number: int, seat: int) -> Room:
    """The person changes places with whoever has that seat."""
    person = _in_lobby(room, host, number)
    if person.seat is None or not 0 <= seat < room.setup.rules.seats:
        raise Refused(Refusal.STALE)
    swap = {person.seat: seat, seat: person.seat}
    people = (
        one if one.seat is None else replace(one, seat=swap.get(one.seat, one.seat)) for one in room.people
    )
    losses = (room.losses[swap.get(place, place)] for place in range(len(room.losses)))
    return replace(room, people=tuple(people), losses=tuple(losses))


def remove(room: Room, host: Person, number: int) -> Room:
    person = _in_lobby(room, host, number)
    if person.number == host.number:
        raise Refused(Refusal.MALFORMED)
    return replace(leave(room, person), barred=(*room.barred, person.token)[-MOST_BARRED:])


def _check_host(room: Room, person: Person) -> None:
    if not room.is_host(person):
        raise Refused(Refusal.NOT_HOST)
    if room.playing:
        raise Refused(Refusal.IN_GAME)


def _in_lobby(room: Room, host: Person, number: int) -> Person:
    _check_host(room, host)
    person = next((person for person in room.people if person.number == number), None)
    if person is None or room.game:
        raise Refused(Refusal.STALE)
    return person


def _within_limit(room: Room) -> Room:
    """A watcher who has gone gives way to one who has come."""
    watchers = [one for one in room.people if one.seat is None and room.seat_of(one) is None]
    if len(watchers) <= MOST_WATCHERS:
        return room
    if gone := next((watcher for watcher in watchers if watcher.away), None):
        return leave(room, gone)
    raise Refused(Refusal.TOO_MANY_WATCHERS, status=429)
