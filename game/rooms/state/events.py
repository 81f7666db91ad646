"""All that can happen to a room, and the pure function that applies it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.board.move_input import PartialMove, Press
from game.board.notices import Refused
from game.engine.deal import new_secret
from game.rooms.state import absence, clocks, dealing, lobby, moves, strangers, timing
from game.rooms.state.room import Forfeit, Person, PositionId, Refusal, Room, Setup


@dataclass(frozen=True)
class Tick:
    """Time has passed. It brings all that the room cannot know by itself."""

    seen: Mapping[int, float]  # when each person was last here, by their number
    up_since: float
    think: moves.Think
    secret: str = field(default_factory=new_secret)  # for the deal after, should this start a rematch


@dataclass(frozen=True)
class Command:
    """Something that a visitor does."""

    visitor_id: str


@dataclass(frozen=True)
class Visit(Command):
    scripted: bool | None = None  # whether the request came from a script, if it shows
    deliberate: bool = False  # the person made it, and not their page


@dataclass(frozen=True)
class Join(Command):
    name: str
    face: str = ""
    cut: str = ""
    scripted: bool = True


@dataclass(frozen=True)
class Sit(Command):
    cut: str = ""


@dataclass(frozen=True)
class Risky(Command):
    """If it would lose something for good, it only asks, and must be sent again from that board."""

    presses: int | None = field(default=None, kw_only=True)  # from the board's position


@dataclass(frozen=True)
class Cancel(Command):
    pass


@dataclass(frozen=True)
class Leave(Risky):
    erase: bool = False


@dataclass(frozen=True)
class WalkOut(Command):
    """Lose a game among strangers at once. It comes before erasing, while the loser is still known."""


@dataclass(frozen=True)
class MoveOn(Command):
    """Leave a table of strangers for the queues, unless a game there has begun meanwhile."""


@dataclass(frozen=True)
class Block(Risky):
    number: int


@dataclass(frozen=True)
class ChangeSetup(Command):
    setup: Setup


@dataclass(frozen=True)
class Resize(Risky):
    seats: int


@dataclass(frozen=True)
class SetMatch(Risky):
    length: int


@dataclass(frozen=True)
class Reseat(Command):
    number: int
    seat: int


@dataclass(frozen=True)
class Remove(Risky):
    number: int


@dataclass(frozen=True)
class Unseat(Command):
    number: int


@dataclass(frozen=True)
class ChooseFace(Command):
    face: str


@dataclass(frozen=True)
class Start(Command):
    deal: int
    cut: str = ""
    secret: str = field(default_factory=new_secret)  # for the deal after


@dataclass(frozen=True)
class Again(Command):
    deal: int
    cut: str = ""


@dataclass(frozen=True)
class Play(Command):
    position: PositionId
    press: Press
    twice: bool = False  # this visitor confirms each move
    begun: PartialMove | None = None  # the half-made move that it continues, if the page has kept that


@dataclass(frozen=True)
class Begin(Command):
    """The page tells of a half-made move that it shows already."""

    position: PositionId
    begun: PartialMove


@dataclass(frozen=True)
class StandIn(Command):
    seat: int


@dataclass(frozen=True)
class Say(Command):
    phrase: str


@dataclass(frozen=True)
class Mute(Command):
    muted: bool


def apply(room: Room, event: Tick | Command, now: float) -> Room:
    """Return the room after the event. Raises Refused if a command changes nothing."""
    if isinstance(event, Tick):
        return _tick(room, event, now)
    person = room.person(event.visitor_id)
    if room.among_strangers and isinstance(event, (Join, Sit, ChooseFace)):
        raise Refused(Refusal.MALFORMED)
    if isinstance(event, Join):
        after = lobby.join(room, event.visitor_id, event.name, event.face, event.cut, event.scripted)
    elif isinstance(event, WalkOut):
        after = strangers.forfeit(room, person, Forfeit.LEFT, now)
    elif isinstance(event, Leave):
        after = strangers.forfeit(room, person, Forfeit.LEFT, now)
        after = (lobby.erase if event.erase else lobby.leave)(after, event.visitor_id)
    elif person:
        after = _run(room, person, event, now)
    else:
        raise Refused(Refusal.STRANGER)
    if person and not isinstance(event, Visit):
        question = _question(room, person, event, after)
        if (
            question
            and isinstance(event, Risky)
            and (question, event.presses) != (person.question, person.presses)
        ):
            return room.with_person(person, question=question, presses=person.presses + 1)
        if person.question:
            after = after.with_person(person, question="", presses=person.presses + 1)
    # Only a game's moves keep it alive, but any change keeps a lobby.
    return replace(after, active_at=now) if after.game is None and after.public() != room.public() else after


def due_at(room: Room, now: float) -> float | None:
    """Return when a room that has just been ticked needs its next tick."""
    times: list[float | None] = [one.spoke_at + timing.PHRASE for one in room.people if one.phrase]
    times += [*absence.deadlines(room), strangers.deadline(room)]
    if room.game and room.playing and not room.deserted:
        times += clocks.deadlines(room, room.game)
    return min((time for time in times if time is not None and time > now), default=None)


def _tick(room: Room, tick: Tick, now: float) -> Room:
    room = absence.update(clocks.rewind(room, now), tick.seen, tick.up_since, now)
    room = lobby.fade_phrases(room, now)
    if room.among_strangers:
        room = strangers.enforce(room, tick.seen, now)
    if dealing.all_have_asked(room):
        room = dealing.deal(room, tick.secret, now)
    if room.game and room.playing and not room.deserted:
        was_opened = room.game.opened
        room = clocks.advance(room, room.game, tick.think, now)
        if room.game and room.game.opened and not was_opened:  # a computer that leads has had its pause
            room = clocks.advance(room, room.game, tick.think, now)
    return absence.mark_overdue(room, now)


def _question(room: Room, person: Person, command: Command, after: Room) -> str:
    """Return the button's value if the command has to be confirmed."""
    match command:
        case Leave(erase=False) if room.loses_by_leaving(person):
            return "leave"
        case Block(_, number):
            return f"block {number}"
        case Remove(_, number):
            return f"remove {number}"
        case Resize(_, seats) if lobby.wipes_score(room, after.setup):
            return f"seats {seats}"
        case SetMatch(_, length) if lobby.wipes_score(room, after.setup):
            return f"match {length}"
    return ""


def _run(room: Room, person: Person, command: Command, now: float) -> Room:
    match command:
        case Visit(_, scripted, deliberate):
            if scripted not in (None, person.scripted):
                room = room.with_person(person, scripted=scripted)
            return absence.dismiss_stand_in(room, person, now) if deliberate else room
        case Sit(_, cut):
            return lobby.sit(room, person, cut)
        case ChangeSetup(_, setup):
            return lobby.change_setup(room, person, setup)
        case Resize(_, seats):
            return lobby.adjust(room, person, lobby.with_seats(room.setup, seats))
        case SetMatch(_, length):
            return lobby.adjust(room, person, replace(room.setup, match=length))
        case Unseat(_, number):
            return lobby.unseat(room, person, number)
        case ChooseFace(_, face):
            return lobby.choose_face(room, person, face)
        case Cancel():
            return room
        case Reseat(_, number, seat):
            return lobby.reseat(room, person, number, seat)
        case Remove(_, number):
            return lobby.remove(room, person, number)
        case Start(_, deal, cut, secret):
            return dealing.start(room, person, deal, cut, secret, now)
        case Again(_, deal, cut):
            cut = strangers.plain_cut(cut) if room.among_strangers else cut
            return dealing.ask_again(room, person, deal, cut)
        case MoveOn():
            return strangers.move_on(room, person)
        case Block(_, number):
            return strangers.block(room, person, number)
        case Play(_, position, press, twice, begun):
            return moves.handle_press(room, person, position, press, twice, begun, now)
        case Begin(_, position, begun):
            return moves.note_begun(room, person, position, begun, now)
        case StandIn(_, seat):
            return absence.seat_stand_in(room, person, seat)
        case Say(_, phrase):
            return lobby.say(room, person, phrase, now)
        case Mute(_, muted):
            return room.with_person(person, muted=muted)
    raise TypeError(type(command))
