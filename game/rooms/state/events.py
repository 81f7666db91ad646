"""All that can happen to a room, and the one pure function that makes it happen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.board.move_input import Press
from game.board.notices import Refused
from game.engine.deal import new_secret
from game.rooms.state import absence, clocks, dealing, lobby, phrases, timing
from game.rooms.state.presses import pressed
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Mark, Person, Room, Setup
from game.rooms.state.rounds import Think


@dataclass(frozen=True)
class Tick:
    """Time has passed. It brings all that the room cannot know by itself."""

    seen: Mapping[int, float]  # by a person's number
    up_since: float
    think: Think
    secret: str = field(default_factory=new_secret)  # for the deal after, should this start a rematch


@dataclass(frozen=True)
class Act:
    """Something that a visitor does."""

    token: str


@dataclass(frozen=True)
class Visit(Act):
    scripted: bool | None  # whether the request came from a script, if it shows
    deliberate: bool  # the person made it, and not their page


@dataclass(frozen=True)
class Join(Act):
    name: str
    cut: str = ""
    scripted: bool = True


@dataclass(frozen=True)
class Sit(Act):
    cut: str = ""


@dataclass(frozen=True)
class Leave(Act):
    pass


@dataclass(frozen=True)
class Arrange(Act):
    setup: Setup


@dataclass(frozen=True)
class Resize(Act):
    seats: int


@dataclass(frozen=True)
class Reseat(Act):
    number: int
    seat: int


@dataclass(frozen=True)
class Remove(Act):
    number: int


@dataclass(frozen=True)
class Start(Act):
    deal: int
    cut: str = ""
    secret: str = field(default_factory=new_secret)  # for the deal after


@dataclass(frozen=True)
class Again(Act):
    deal: int
    cut: str = ""


@dataclass(frozen=True)
class Play(Act):
    mark: Mark
    press: Press
    twice: bool = False  # this visitor confirms each move


@dataclass(frozen=True)
class StandIn(Act):
    seat: int


@dataclass(frozen=True)
class Say(Act):
    phrase: str


@dataclass(frozen=True)
class Mute(Act):
    muted: bool


def apply(room: Room, event: Tick | Act, now: float) -> Room:
    """Raises Refused if an act changes nothing."""
    if isinstance(event, Tick):
        return _ticked(room, event, now)
    if isinstance(event, Join):
        after = lobby.join(room, event.token, event.name, event.cut, event.scripted)
    elif person := room.person(event.token):
        after = _acted(room, person, event, now)
    else:
        raise Refused(None if isinstance(event, Leave) else Refusal.STRANGER)
    # Only a game's moves keep it alive, but any change keeps a lobby.
    return replace(after, active_at=now) if after.game is None and after.public() != room.public() else after


def due_at(room: Room, now: float) -> float | None:
    """When a room that has just been ticked next needs to be. In a deserted one, no game goes on."""
    times: list[float | None] = [*absence.deadlines(room), *phrases.deadlines(room)]
    if room.game and room.playing and not room.deserted:
        times += clocks.deadlines(room, room.game)
    return min((time for time in times if time is not None and time > now), default=None)


def expires_at(room: Room) -> float:
    return room.active_at + (timing.ROOM_KEPT if room.game else timing.LOBBY_KEPT)


def _ticked(room: Room, tick: Tick, now: float) -> Room:
    room = phrases.faded(absence.noted(room, tick.seen, tick.up_since, now), now)
    if dealing.all_have_asked(room):
        room = dealing.dealt(room, tick.secret, now)
    if room.game and room.playing and not room.deserted:
        was_opened = room.game.opened
        room = clocks.run_on(room, room.game, tick.think, now)
        if room.game and room.game.opened and not was_opened:  # a computer has had its beat
            room = clocks.run_on(room, room.game, tick.think, now)
    return room


def _acted(room: Room, person: Person, act: Act, now: float) -> Room:
    match act:
        case Visit(_, scripted, deliberate):
            if scripted not in (None, person.scripted):
                room = room.changing(person, scripted=scripted)
            return absence.came_back(room, person, now) if deliberate else room
        case Sit(_, cut):
            return lobby.sit(room, person, cut)
        case Leave():
            return lobby.leave(room, person)
        case Arrange(_, setup):
            return lobby.arrange(room, person, setup)
        case Resize(_, seats):
            return lobby.resize(room, person, seats)
        case Reseat(_, number, seat):
            return lobby.reseat(room, person, number, seat)
        case Remove(_, number):
            return lobby.remove(room, person, number)
        case Start(_, deal, cut, secret):
            return dealing.start(room, person, deal, cut, secret, now)
        case Again(_, deal, cut):
            return dealing.ask_again(room, person, deal, cut)
        case Play(_, mark, press, twice):
            return pressed(room, person, mark, press, twice, now)
        case StandIn(_, seat):
            return absence.seat_stand_in(room, person, seat)
        case Say(_, phrase):
            return phrases.say(room, person, phrase, now)
        case Mute(_, muted):
            return room.changing(person, muted=muted)
    raise TypeError(type(act))
