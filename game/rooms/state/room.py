"""A room as an immutable value: its rules, its people and its game. Times are seconds since the epoch.

These classes are also the stored format, so a new field needs a default, and a renamed one a migration.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from game.ai import Level
from game.board.match import match_losers
from game.board.move_input import PartialMove
from game.board.notices import BaseNotice, Notice
from game.engine.bout import uncovered
from game.engine.cards import Card
from game.engine.moves import PASS, Move
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seating import is_out
from game.engine.variants import Rules
from game.rooms.state import timing

STAND_IN = Level.EXPERT  # plays for a person until they come back
_PUBLIC_FIELDS = attrgetter(
    "number", "name", "face", "seat", "ready", "away", "long_away", "overdue", "stand_in", "phrase"
)


class Refusal(BaseNotice):
    """Why a command has changed nothing."""

    MALFORMED = Notice.MALFORMED.value
    ILLEGAL = Notice.ILLEGAL.value
    STALE = Notice.STALE.value
    NO_ROOM = _("Your card came second, and this bout has no room for it.")
    STRANGER = _("You are not at this table. Give your name to join it.")
    NOT_HOST = _("Only the host can do that.")
    IN_GAME = _("That has to wait until this game is over.")
    BARRED = _("The host has removed you from this room.")
    FACE_TAKEN = _("Somebody else has just taken that face.")
    NO_SEAT = _("Every seat is taken. You can watch.")
    TOO_FEW_SEATS = _("More people are seated than this table would hold. Remove someone first.")
    TOO_MANY_WATCHERS = _("This room is full: every seat is taken, and twenty people are watching.")
    TOO_MANY_ROOMS = _("You are already in ten unfinished rooms. Leave one of them first.")
    BUSY_ADDRESS = _("Too many rooms or names have come from your network. Try again within the hour.")
    TOO_MANY_PHRASES = _("Not so fast: one phrase every few seconds.")
    LONG_NAME = _("A name may be at most 20 characters long.")
    BAD_CUT = _("A cut may be at most 9 characters long, and may not hold a slash.")


class ReturnReason(StrEnum):
    """Why a seat's card stayed in the hand."""

    NO_ROOM = "no_room"
    BOUT_OVER = "bout_over"
    SILENCE = "silence"


class Forfeit(StrEnum):
    """Why a stranger has lost without resigning."""

    LEFT = "left"
    TIMEOUTS = "timeouts"


class PositionId(NamedTuple):
    """The position that a press answers. Another person's half-made move does not change it."""

    deal: int
    moves: int
    presses: int  # the reader's own

    def __str__(self) -> str:
        return ".".join(map(str, self))


@dataclass(frozen=True)
class Setup:
    rules: Rules
    level: Level
    clock: int = 0  # seconds a move, or none
    match: int = 0  # the losses that end a match, or none
    against_durak: bool = False  # after a game with a durak, the first lead goes against that seat
    queue: str = ""  # the one in which strangers met; friends have none


@dataclass(frozen=True)
class Person:
    number: int  # never given to another in this room
    visitor_id: str
    name: str
    face: str = ""  # until they choose one, their initial is drawn
    seat: int | None = None  # for the next deal; a game has its own `owners`
    losses: int = 0
    cut: str = ""  # for the next deal
    ready: bool = False  # has asked for the rematch
    away_since: float | None = None
    long_away: bool = False  # and so passed over as the host
    overdue: bool = False  # has held up the game for so long that the others may seat a computer
    missed_result: bool = False  # the table was cleared before they had answered the last game's result
    question: str = ""  # the button that they have pressed once, and must press again
    timeouts: int = 0  # in a row
    stand_in: bool = False  # a computer plays their cards until they come back
    phrase: str = ""
    spoke_at: float = 0.0
    muted: bool = False
    scripted: bool = True  # their browser runs JavaScript
    presses: int = 0
    blocked: tuple[int, ...] = ()  # the numbers of the strangers whom they will not play again

    @property
    def away(self) -> bool:
        return self.away_since is not None


@dataclass(frozen=True)
class Owner:
    """The person who was dealt a seat's cards. They stay in the game if they leave the room."""

    number: int
    visitor_id: str = ""  # empty once erased, as are the name and the face
    name: str = ""
    face: str = ""


@dataclass(frozen=True)
class SeatInput:
    """What a seat has pressed and the game has not yet applied. It is as secret as the hand."""

    choice: PartialMove = field(default_factory=PartialMove)
    answer: Move | None = None  # to a round of throwing in; cards stay on offer for the next one
    interrupted: bool = False  # was still choosing when another's card ended the round
    since: float = 0.0  # when this seat's own countdown last started again
    may_redeal: bool = False
    resigning: bool = False
    returned: tuple[ReturnReason, int] | None = None  # with the number of the bout

    @property
    def offered(self) -> tuple[Card, ...]:
        return self.answer.cards if self.answer else self.choice.laid


@dataclass(frozen=True)
class Game:
    record: Record
    owners: tuple[Owner | None, ...]  # by seat; None is a computer
    losses: tuple[int, ...]  # by seat: the room's score, with this game in it once it is over
    since: float  # when the position came about
    clock_from: float  # the same, or the end of an outage or of everybody's absence
    inputs: tuple[SeatInput, ...] = ()
    opened: bool = False  # the pause after the deal is over
    lingering: bool = False  # the bout is over, and its table is being shown before it clears
    proofs_from: int = 0  # the redeals from this one on are still to be shown
    cut_by: tuple[int, ...] = ()  # the seats whose cuts went into the shuffle
    computer_played: tuple[int, ...] = ()  # the seats where it has moved since their owner last did
    resumed_at: float = 0.0  # among strangers: the end of the last outage, or of everybody's absence
    forfeit: Forfeit | None = None

    @cached_property
    def position(self) -> Position:
        return self.record.replay()

    @property
    def over(self) -> bool:
        return self.position.outcome is not None

    @cached_property
    def asked(self) -> list[int]:
        """The seats in this round of throwing in, in the order of their right. Empty if there is no round."""
        position = self.position
        if self.over or not position.table or position.turn == position.defender:
            return []
        if uncovered(position.table) and not position.taking:
            return [position.turn]
        return position.throwers[position.throwers.index(position.turn) :]

    @property
    def round_ends(self) -> float:
        """The earliest end of this round. It comes from the secret, so that no player can foresee it."""
        return self.since + Random(f"{self.record.secret} {len(self.record.moves)}").uniform(*timing.ROUND)

    def options(self, seat: int) -> list[Move]:
        """Return what the seat could play if it were asked now."""
        return self.record.legal if seat == self.position.turn else self.position._replace(turn=seat).legal()

    def awaits(self, seat: int) -> bool:
        """Tell whether the game is waiting for this seat to choose."""
        if self.asked:
            return seat in self.asked and self.inputs[seat].answer is None and self.options(seat) != [PASS]
        return self.opened and not self.lingering and not self.over and seat == self.position.turn

    def with_input(self, seat: int, **changes: Any) -> "Game":
        changed = replace(self.inputs[seat], **changes)
        return replace(self, inputs=(*self.inputs[:seat], changed, *self.inputs[seat + 1 :]))

    def without_input(self, seat: int) -> "Game":
        return self.with_input(seat, **vars(SeatInput()))

    def public(self) -> object:
        moves = len(self.record.moves)
        return moves, self.owners, self.record.resigned, self.clock_from, self.opened, self.lingering


@dataclass(frozen=True)
class Room:
    setup: Setup
    secret: str  # of the next deal
    active_at: float
    people: tuple[Person, ...] = ()  # in the order in which they sat down
    joined: int = 0  # the last number given to a person
    banned: tuple[str, ...] = ()  # the ids of the visitors whom a host has removed
    game: Game | None = None  # None in the lobby
    deals: int = 0
    computer_losses: tuple[int, ...] = (0,) * 6  # by seat
    restored: bool = False  # from a backup, since the last deal
    changed_by: int = 0  # the number of the person whose request made the last public change, if one did
    rated: bool = False

    @property
    def among_strangers(self) -> bool:
        return bool(self.setup.queue)

    @property
    def called_off(self) -> bool:
        """Whether this is a table of strangers whose game has ended with no result."""
        return self.among_strangers and self.game is None

    @property
    def over(self) -> bool:
        return self.game is not None and self.game.over

    @property
    def playing(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def seated(self) -> dict[int, Person]:
        """The people who have a seat for the next deal, by seat."""
        return {person.seat: person for person in self.people if person.seat is not None}

    @property
    def free_seats(self) -> list[int]:
        return sorted(set(range(self.setup.rules.seats)) - self.seated.keys())

    @property
    def host(self) -> Person | None:
        """Whoever has sat longest and is not long away. Between games, that failing, a watcher."""
        if self.among_strangers:
            return None
        seated = list(self.seated.values())
        here = (
            person for person in (*seated, *(() if self.playing else self.people)) if not person.long_away
        )
        return next(here, seated[0] if seated else None)

    @property
    def match_over(self) -> bool:
        return self.game is not None and bool(match_losers(self.game.losses, self.setup.match))

    @property
    def faces(self) -> set[str]:
        return {person.face for person in self.people} - {""}

    @cached_property
    def owners(self) -> dict[int, Owner]:
        return {seat: owner for seat, owner in enumerate(self.game.owners if self.game else ()) if owner}

    @cached_property
    def players(self) -> dict[int, Person]:
        """The people in the room who hold cards in this game, by seat."""
        seats = {owner.number: seat for seat, owner in self.owners.items()}
        return {seats[person.number]: person for person in self.people if person.number in seats}

    @property
    def deserted(self) -> bool:
        """Whether the game waits for somebody to return. Strangers who are out are owed their result."""
        if self.among_strangers and not any(map(self.holds_cards, self.players.values())):
            return False
        return all(person.away for person in self.players.values())

    @property
    def blocks(self) -> set[tuple[str, str]]:
        """The ids of each visitor here and of an opponent whom they have blocked."""
        ids = {owner.number: owner.visitor_id for owner in self.owners.values()}
        return {(one.visitor_id, ids[n]) for one in self.people for n in one.blocked if ids.get(n)}

    @property
    def former_members(self) -> set[str]:
        """The ids of the visitors who have left, and whom the game or the list of bans still names."""
        named = {owner.visitor_id for owner in self.owners.values()}.union(self.banned)
        return named - {"", *(person.visitor_id for person in self.people)}

    def person(self, visitor_id: str) -> Person | None:
        return next((person for person in self.people if person.visitor_id == visitor_id), None)

    def seat_of(self, person: Person | None) -> int | None:
        """Return the seat whose cards this person holds."""
        return self.dealt_to(person.visitor_id) if person else None

    def holds_cards(self, person: Person | None) -> bool:
        """Tell whether this person is still playing the game."""
        game, seat = self.game, self.seat_of(person)
        return game is not None and seat is not None and not game.over and not is_out(game.position.out, seat)

    def loses_by_leaving(self, person: Person | None) -> bool:
        """Tell whether leaving gives up a game, or a seat in a lobby where somebody else is left."""
        seated = self.game is None and person in self.seated.values() and len(self.people) > 1
        return self.holds_cards(person) or (seated and not self.among_strangers)

    def dealt_to(self, visitor_id: str) -> int | None:
        """Return the seat that this visitor was dealt, even if they have left since."""
        return next((seat for seat, owner in self.owners.items() if owner.visitor_id == visitor_id), None)

    def computer_at(self, seat: int) -> Level | None:
        person = self.players.get(seat)
        return self.setup.level if person is None else STAND_IN if person.stand_in else None

    def score(self) -> tuple[int, ...]:
        """Return how often each seat of the next deal has been the durak."""
        seated, seats = self.seated, range(self.setup.rules.seats)
        return tuple(seated[seat].losses if seat in seated else self.computer_losses[seat] for seat in seats)

    def is_host(self, person: Person | None) -> bool:
        return person is not None and self.host is not None and person.number == self.host.number

    def may_start(self, person: Person | None) -> bool:
        return not self.playing and person in self.seated.values() and self.is_host(person)

    def may_ask_again(self, person: Person | None) -> bool:
        """Tell whether a rematch is open to this person. Strangers need somebody left to play."""
        if not self.over or person is None or person.seat is None:
            return False
        others = {one.number for one in self.people} - {person.number}
        anybody_here = any(not one.away for one in self.people if one.number in others)
        return not self.among_strangers or (anybody_here and others.isdisjoint(person.blocked))

    def blockable_by(self, person: Person | None) -> list[Owner]:
        if person is None or not self.among_strangers:
            return []
        return [one for one in self.owners.values() if one.number not in (person.number, *person.blocked)]

    def position_id(self, person: Person | None) -> PositionId:
        moves = len(self.game.record.moves) if self.game else 0
        return PositionId(self.deals, moves, person.presses if person else 0)

    def with_person(self, person: Person, **changes: Any) -> "Room":
        people = (replace(one, **changes) if one.number == person.number else one for one in self.people)
        return replace(self, people=tuple(people))

    def with_everybody(self, **changes: Any) -> "Room":
        return replace(self, people=tuple(replace(person, **changes) for person in self.people))

    def without_score(self) -> "Room":
        return replace(self.with_everybody(losses=0), computer_losses=Room.computer_losses)

    def public(self) -> object:
        """Return all that everybody may know. Browsers are told of a change only when this changes."""
        people = [_PUBLIC_FIELDS(person) for person in self.people]
        return self.setup, self.deals, self.restored, people, self.game and self.game.public()
