"""The few things that can be said at a table."""

from collections.abc import Iterator

from django.utils.translation import pgettext_lazy

from game.board.notices import Refused
from game.rooms.state import timing
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Person, Room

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


def say(room: Room, person: Person, phrase: str, now: float) -> Room:
    if phrase not in PHRASES or room.seat_of(person) is None:
        raise Refused(Refusal.MALFORMED)
    if now < person.spoke_at + timing.BETWEEN_PHRASES:
        raise Refused(Refusal.TOO_MANY_PHRASES, status=429)
    return room.changing(person, phrase=phrase, spoke_at=now)


def faded(room: Room, now: float) -> Room:
    for person in room.people:
        if person.phrase and now >= person.spoke_at + timing.PHRASE:
            room = room.changing(person, phrase="")
    return room


def deadlines(room: Room) -> Iterator[float]:
    return (person.spoke_at + timing.PHRASE for person in room.people if person.phrase)
