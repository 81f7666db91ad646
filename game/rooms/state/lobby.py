"""The people in a room: joining and leaving, what the host arranges, and what they can say."""

from dataclasses import replace

from django.utils.translation import pgettext_lazy

from game.board.notices import Refused
from game.engine.faults import Malformed
from game.rooms.state import timing
from game.rooms.state.room import Owner, Person, Refusal, Room, Setup

MOST_WATCHERS = 20
MOST_BANNED = 20  # then the earliest is forgotten
PHRASES = {
    "hello": pgettext_lazy("a phrase", "Hello!"),
    "nice": pgettext_lazy("a phrase", "Nice one!"),
    "oops": pgettext_lazy("a phrase", "Oops!"),
    "thanks": pgettext_lazy("a phrase", "Thank you!"),
    "moment": pgettext_lazy("a phrase", "One moment"),
    "waiting": pgettext_lazy("a phrase", "We’re waiting"),
    "again": pgettext_lazy("a phrase", "Once more?"),
    "bye": pgettext_lazy("a phrase", "Bye!"),
}


def join(room: Room, visitor_id: str, name: str, cut: str, scripted: bool) -> Room:
    """Give the visitor a free seat between games, their own cards during one, or else a place to watch."""
    if visitor_id in room.banned:
        raise Refused(Refusal.BARRED)
    person, own = room.person(visitor_id), room.dealt_to(visitor_id)
    if person is None:
        person = Person(room.joined + 1, visitor_id, name, scripted=scripted)
        if room.game and own is not None:
            person = replace(person, number=room.owners[own].number, losses=room.game.losses[own])
        room = replace(room, people=(*room.people, person), joined=max(room.joined, person.number))
    if person.seat is None and room.free_seats and (own is not None or not room.playing):
        return sit(room, person, cut)
    watchers = [one for one in room.people if one.seat is None and room.seat_of(one) is None]
    if len(watchers) <= MOST_WATCHERS:
        return room
    if absent := next((watcher for watcher in watchers if watcher.away), None):
        return leave(room, absent.visitor_id)
    raise Refused(Refusal.TOO_MANY_WATCHERS, status=429)


def sit(room: Room, person: Person, cut: str) -> Room:
    """Give the person a computer's seat for the next deal: if it is free, the one whose cards they hold."""
    if person.seat is not None:
        return room
    if not room.free_seats:
        raise Refused(Refusal.NO_SEAT)
    seat = own if (own := room.seat_of(person)) in room.free_seats else room.free_seats[0]
    # During a game the next seal is not on show, so a cut would prove nothing.
    cut = "" if room.playing else cut
    # Sitting down asks for the rematch, but should not start one with all the others away.
    ready = room.over and any(not one.away for one in room.seated.values())
    others = (one for one in room.people if one.number != person.number)
    return replace(room, people=(*others, replace(person, seat=seat, cut=cut, ready=ready)))


def leave(room: Room, visitor_id: str) -> Room:
    """Take the visitor out of the room. A computer plays their cards, unless no player is left."""
    seat = room.seat_of(room.person(visitor_id))
    room = replace(room, people=tuple(one for one in room.people if one.visitor_id != visitor_id))
    if room.game is None or seat is None:
        return room
    return replace(room, game=room.game.without_input(seat)) if room.players else _back_to_lobby(room)


def erase(room: Room, visitor_id: str) -> Room:
    """Take the visitor out of the room, and their id and name out of its game and its bans."""
    room = leave(room, visitor_id)
    if room.game:
        owners = (
            Owner(one.number) if one and one.visitor_id == visitor_id else one for one in room.game.owners
        )
        room = replace(room, game=replace(room.game, owners=tuple(owners)))
    return replace(room, banned=tuple(banned for banned in room.banned if banned != visitor_id))


def change_setup(room: Room, host: Person, setup: Setup) -> Room:
    """Reopen the lobby with other rules. The score is kept only if the sides stay the same."""
    _check_host(room, host)
    rules, old = setup.rules, room.setup.rules
    if len(room.seated) > rules.seats:
        raise Refused(Refusal.TOO_FEW_SEATS)
    room = replace(_back_to_lobby(room), setup=setup)
    for seat, person in room.seated.items():
        if seat >= rules.seats:
            room = room.with_person(person, seat=room.free_seats[0])
    if (rules.seats, rules.teams) == (old.seats, old.teams):
        return room
    return replace(room.with_everybody(losses=0), computer_losses=Room.computer_losses)


def with_seats(setup: Setup, seats: int) -> Setup | None:
    """Return the setup for a table of this size, or None if its rules allow none."""
    try:
        return replace(setup, rules=replace(setup.rules, seats=seats))
    except Malformed:
        return None


def resize(room: Room, host: Person, seats: int) -> Room:
    setup = with_seats(room.setup, seats)
    if setup is None or room.game:
        raise Refused(Refusal.STALE)
    return change_setup(room, host, setup)


def reseat(room: Room, host: Person, number: int, seat: int) -> Room:
    """Make the person change places with whoever has that seat."""
    person = _find_in_lobby(room, host, number)
    if person.seat is None or not 0 <= seat < room.setup.rules.seats:
        raise Refused(Refusal.STALE)
    if other := room.seated.get(seat):
        room = room.with_person(other, seat=person.seat)
    losses = list(room.computer_losses)
    losses[seat], losses[person.seat] = losses[person.seat], losses[seat]
    return replace(room.with_person(person, seat=seat), computer_losses=tuple(losses))


def remove(room: Room, host: Person, number: int) -> Room:
    """Take the person out of the room, and ban their browser from it."""
    person = _find_in_lobby(room, host, number)
    if person.number == host.number:
        raise Refused(Refusal.MALFORMED)
    return replace(leave(room, person.visitor_id), banned=(*room.banned, person.visitor_id)[-MOST_BANNED:])


def say(room: Room, person: Person, phrase: str, now: float) -> Room:
    if phrase not in PHRASES or room.seat_of(person) is None:
        raise Refused(Refusal.MALFORMED)
    if now < person.spoke_at + timing.BETWEEN_PHRASES:
        raise Refused(Refusal.TOO_MANY_PHRASES, status=429)
    return room.with_person(person, phrase=phrase, spoke_at=now)


def fade_phrases(room: Room, now: float) -> Room:
    for person in room.people:
        if person.phrase and now >= person.spoke_at + timing.PHRASE:
            room = room.with_person(person, phrase="")
    return room


def _back_to_lobby(room: Room) -> Room:
    if room.game is None:
        return room
    return replace(
        room.with_everybody(ready=False, stand_in=False, timeouts=0), game=None, deals=room.deals + 1
    )


def _check_host(room: Room, person: Person) -> None:
    if not room.is_host(person):
        raise Refused(Refusal.NOT_HOST)
    if room.playing:
        raise Refused(Refusal.IN_GAME)


def _find_in_lobby(room: Room, host: Person, number: int) -> Person:
    _check_host(room, host)
    person = next((person for person in room.people if person.number == number), None)
    if person is None or room.game:
        raise Refused(Refusal.STALE)
    return person
