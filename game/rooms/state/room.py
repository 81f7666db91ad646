"""A room as a value: its table, its people and its game. Times are seconds since the epoch."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from game.ai import Level
from game.engine.variants import Rules
from game.rooms.state.game import Game

STAND_IN = Level.EXPERT
PEOPLE_FOR_SILENCE = 3  # with fewer, a round of throwing in is an ordinary turn


class Setup(NamedTuple):
    rules: Rules
    level: Level
    clock: int = 0  # seconds a move, or none


@dataclass(frozen=True)
class Person:
    number: int  # never given to another in this room
    token: str
    name: str
    seat: int | None = None  # for the next deal; a game knows its own players
    cut: str = ""  # for the next deal
    ready: bool = False  # has asked for the rematch
    away_since: float | None = None
    missed: bool = False  # away for so long that the others need not wait
    timeouts: int = 0  # in a row
    stand_in: bool = False  # a computer plays their cards until they come back
    phrase: str = ""
    spoke_at: float = 0.0
    muted: bool = False
    scripted: bool = True  # their browser runs JavaScript
    presses: int = 0  # their own part of a position's number

    @property
    def away(self) -> bool:
        return self.away_since is not None


class Finished(NamedTuple):
    link: str
    players: tuple[int | None, ...]  # by seat: a person's number


class Mark(NamedTuple):
    """The number of a position, as one person sees it. Nobody else's half-made move changes it."""

    deal: int
    moves: int
    presses: int

    def __str__(self) -> str:
        return ".".join(map(str, self))


@dataclass(frozen=True)
class Room:
    setup: Setup
    secret: str  # of the next deal
    active_at: float
    people: tuple[Person, ...] = ()  # in the order in which they sat down
    joined: int = 0  # how many ever have
    barred: tuple[str, ...] = ()  # the tokens of those whom a host has removed
    game: Game | None = None  # None in the lobby
    deals: int = 0
    losses: tuple[int, ...] = (0,) * 6  # by seat: how often its holder has been the durak
    finished: tuple[Finished, ...] = ()  # the latest last
    restored: bool = False  # from a backup, since the last deal

    @property
    def over(self) -> bool:
        return self.game is not None and self.game.over

    @property
    def playing(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def seated(self) -> list[Person]:
        return [person for person in self.people if person.seat is not None]

    @property
    def sitters(self) -> dict[int, Person]:
        return {person.seat: person for person in self.people if person.seat is not None}

    @property
    def host(self) -> Person | None:
        return next(iter(self.seated), None)

    @property
    def free_seats(self) -> list[int]:
        taken = {person.seat for person in self.people}
        return [seat for seat in range(self.setup.rules.seats) if seat not in taken]

    @property
    def players(self) -> dict[int, Person]:
        """The people who hold cards in this game, by seat."""
        owners = self.game.owners if self.game else ()
        return {owners.index(person.token): person for person in self.people if person.token in owners}

    @property
    def deserted(self) -> bool:
        return all(person.away for person in self.players.values())

    def person(self, token: str | None) -> Person | None:
        return next((person for person in self.people if person.token == token), None)

    def seat_of(self, person: Person | None) -> int | None:
        """Whose cards this person may see."""
        owners = self.game.owners if self.game else ()
        return owners.index(person.token) if person and person.token in owners else None

    def computer_at(self, seat: int) -> Level | None:
        person = self.players.get(seat)
        return self.setup.level if person is None else STAND_IN if person.stand_in else None

    def is_host(self, person: Person | None) -> bool:
        return person is not None and self.host is not None and person.number == self.host.number

    def may_start(self, person: Person | None) -> bool:
        if self.playing or person is None or person.seat is None or self.host is None:
            return False
        return self.is_host(person) or self.host.missed

    def mark_for(self, person: Person | None) -> Mark:
        return Mark(
            self.deals, len(self.game.record.moves) if self.game else 0, person.presses if person else 0
        )

    def changing(self, person: Person, **changes: Any) -> "Room":
        people = (replace(one, **changes) if one.number == person.number else one for one in self.people)
        return replace(self, people=tuple(people))

    def public(self) -> object:
        """All that everybody may know. While it stays the same, nobody is told that anything has happened."""
        people = [
            (one.number, one.name, one.seat, one.ready, one.away, one.missed, one.stand_in, one.phrase)
            for one in self.people
        ]
        return self.setup, self.deals, self.restored, people, self.game and self.game.public()
