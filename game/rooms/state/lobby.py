"""The people in a room: joining and leaving, what the host arranges, and what they can say."""

from dataclasses import replace

from django.utils.translation import pgettext_lazy

from game.board.notices import Refused
from game.engine.faults import Malformed
from game.rooms.state import dealing, timing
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
    "take": pgettext_lazy("a phrase", "Take them, don’t be shy!"),
    "trumps": pgettext_lazy("a phrase", "Saving those trumps for winter?"),
    "fan": pgettext_lazy("a phrase", "What a lovely fan you have!"),
    "cap": pgettext_lazy("a phrase", "The cap suits you!"),
    "pogony": pgettext_lazy("a phrase", "Get your shoulders ready!"),
    "dealer": pgettext_lazy("a phrase", "Who dealt this?"),
    "again": pgettext_lazy("a phrase", "Once more?"),
    "bye": pgettext_lazy("a phrase", "Bye!"),
}
_TAUNTS = ("take", "trumps", "fan", "cap", "pogony")  # a joke among friends, and rude from a stranger


def join(room: Room, visitor_id: str, name: str, face: str, cut: str, scripted: bool) -> Room:
    """Give the visitor a free seat between games, their own cards during one, or else a place to watch."""
    if visitor_id in room.banned:
        raise Refused(Refusal.BARRED)
    person, own = room.person(visitor_id), room.dealt_to(visitor_id)
    if person is None:
        person = Person(
            room.joined + 1, visitor_id, name, "" if face in room.faces else face, scripted=scripted
        )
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
    others = (one for one in room.people if one.number != person.number)
    return replace(room, people=(*others, replace(person, seat=seat, cut=cut, ready=room.over)))


def leave(room: Room, visitor_id: str) -> Room:
    """Take the visitor out of the room. A computer plays their cards, unless no player is left."""
    seat = room.seat_of(room.person(visitor_id))
    room = replace(room, people=tuple(one for one in room.people if one.visitor_id != visitor_id))
    if room.game is None or seat is None:
        return room
    if room.players or room.among_strangers:  # whose game has to reach their histories
        return replace(room, game=room.game.without_input(seat))
    return _back_to_lobby(room)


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
    """Reopen the lobby with other rules."""
    _check_host(room, host)
    if room.playing:
        raise Refused(Refusal.IN_GAME)
    rules, wiped = setup.rules, wipes_score(room, setup)
    if len(room.seated) > rules.seats:
        raise Refused(Refusal.TOO_FEW_SEATS)
    room = replace(_back_to_lobby(room.with_person(host, ready=room.over)), setup=setup)
    for seat, person in room.seated.items():
        if seat >= rules.seats:
            room = room.with_person(person, seat=room.free_seats[0])
    return room.without_score() if wiped else room


def wipes_score(room: Room, setup: Setup) -> bool:
    """Tell whether there is a score that this setup would wipe, by other sides or a new match."""
    new, old = setup.rules, room.setup.rules
    restarts = (new.seats, new.teams) != (old.seats, old.teams) or setup.match not in (0, room.setup.match)
    return (
        restarts
        and not room.match_over
        and any((*room.computer_losses, *(one.losses for one in room.people)))
    )


def with_seats(setup: Setup, seats: int) -> Setup | None:
    """Return the setup for a table of this size, or None if its rules allow none."""
    try:
        return replace(setup, rules=replace(setup.rules, seats=seats))
    except Malformed:
        return None


def adjust(room: Room, host: Person, setup: Setup | None) -> Room:
    """Change the setup from the lobby's own buttons."""
    if setup is None or room.game:
        raise Refused(Refusal.STALE)
    return change_setup(room, host, setup)


def reseat(room: Room, host: Person, number: int, seat: int) -> Room:
    """Make the person change places with whoever has that seat."""
    person = _find(room, host, number)
    if room.game or person.seat is None or not 0 <= seat < room.setup.rules.seats:
        raise Refused(Refusal.STALE)
    if other := room.seated.get(seat):
        room = room.with_person(other, seat=person.seat)
    losses = list(room.computer_losses)
    losses[seat], losses[person.seat] = losses[person.seat], losses[seat]
    return replace(room.with_person(person, seat=seat), computer_losses=tuple(losses))


def unseat(room: Room, host: Person, number: int) -> Room:
    """Free the person's seat from the next deal on. They stay, and may sit down again."""
    return room.with_person(_find(room, host, number), seat=None, ready=False, cut="")


def remove(room: Room, host: Person, number: int) -> Room:
    """Take the person out of the room, and ban their browser. A game in progress is no longer theirs."""
    person = _find(room, host, number)
    if person.number == host.number:
        raise Refused(Refusal.MALFORMED)
    room = (erase if room.playing else leave)(room, person.visitor_id)
    return replace(room, banned=(*room.banned, person.visitor_id)[-MOST_BANNED:])


def choose_face(room: Room, person: Person, face: str) -> Room:
    if face != person.face and face in room.faces:
        raise Refused(Refusal.FACE_TAKEN)
    if room.game and room.playing:
        owners = (
            replace(one, face=face) if one and one.number == person.number else one
            for one in room.game.owners
        )
        room = replace(room, game=replace(room.game, owners=tuple(owners)))
    return room.with_person(person, face=face)


def phrases_of(room: Room) -> list[str]:
    return [key for key in PHRASES if not (room.among_strangers and key in _TAUNTS)]


def say(room: Room, person: Person, phrase: str, now: float) -> Room:
    if phrase not in phrases_of(room) or room.seat_of(person) is None:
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
    return replace(dealing.clear_table(room).with_everybody(stand_in=False), game=None, deals=room.deals + 1)


def _check_host(room: Room, person: Person) -> None:
    if not room.is_host(person):
        raise Refused(Refusal.NOT_HOST)


def _find(room: Room, host: Person, number: int) -> Person:
    _check_host(room, host)
    person = next((person for person in room.people if person.number == number), None)
    if person is None:
        raise Refused(Refusal.STALE)
    return person
