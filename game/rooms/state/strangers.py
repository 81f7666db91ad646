"""What differs at a table of strangers: nobody is stood in for, and whoever walks away has lost."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256

from game.board.notices import Refused
from game.rooms.state import clocks, dealing, lobby, moves, timing
from game.rooms.state.room import Forfeit, Game, Person, Refusal, Room, Setup

CUT_DIGITS = 8  # too few for a telephone number
_RANDOM_CUT = re.compile(f"([0-9a-f]{{{CUT_DIGITS}}})?")


def begin(
    setup: Setup, people: Sequence[Person], rated: bool, secret: str, next_secret: str, now: float
) -> Room:
    """Return a room in which these people have just been dealt their cards."""
    seated = tuple(replace(person, cut=plain_cut(person.cut)) for person in people)
    return dealing.deal(Room(setup, secret, now, seated, len(seated), rated=rated), next_secret, now)


def plain_cut(cut: str) -> str:
    """Replace a typed word with its hash, since the others can read the cuts in the record."""
    return cut if _RANDOM_CUT.fullmatch(cut) else sha256(cut.encode()).hexdigest()[:CUT_DIGITS]


def forfeit(room: Room, person: Person | None, reason: Forfeit, now: float) -> Room:
    """End the game with this person as the durak, if they are still playing it."""
    game, seat = room.game, room.seat_of(person)
    if game is None or seat is None or not room.among_strangers or not room.holds_cards(person):
        return room
    return moves.resign(room, replace(game, forfeit=reason), seat, now)


def move_on(room: Room, person: Person) -> Room:
    """Let the person go to look for other opponents, unless they are still playing."""
    return room if room.holds_cards(person) else lobby.leave(room, person.visitor_id)


def block(room: Room, person: Person, number: int) -> Room:
    """Note that the person will never play this opponent again, not even a rematch."""
    if number not in {one.number for one in room.blockable_by(person)}:
        raise Refused(Refusal.STALE)
    return room.with_person(person, blocked=(*person.blocked, number), ready=False)


def enforce(room: Room, seen: Mapping[int, float], now: float) -> Room:
    """End a game that somebody has walked away from. Nobody loses by what may be the site's fault."""
    for person in room.people:
        if person.ready and person.away:  # or they would be dealt a game that they cannot but lose
            room = room.with_person(person, ready=False)
    game = room.game
    if game is None or game.over:
        return room
    if room.deserted:
        return _settle_deserted(room, now)
    # A proxy or a network can fail while the site runs on. Then nobody is heard from.
    reachable = any(-timing.CLOCK_SKEW <= now - last <= room.setup.clock for last in seen.values())
    for seat, person in room.players.items():
        if reachable and _has_run_out_again(room, game, seat, now):
            if seen.get(person.number, now) < game.resumed_at:  # the break drove them away
                return call_off(room)
            return forfeit(room, person, Forfeit.TIMEOUTS, now)
    return room


def deadline(room: Room) -> float | None:
    """Return when a game that everybody has left is given up."""
    if not (room.among_strangers and room.playing and room.deserted):
        return None
    return max(person.away_since or 0 for person in room.players.values()) + timing.ABANDONED


def call_off(room: Room) -> Room:
    """Close the table with no result."""
    return replace(room.with_everybody(ready=False), game=None, deals=room.deals + 1)


def _has_run_out_again(room: Room, game: Game, seat: int, now: float) -> bool:
    end = clocks.clock_runs_out_at(room, game, seat)
    last_chance = room.players[seat].timeouts + 1 >= clocks.MOST_TIMEOUTS
    return end is not None and now >= end and last_chance and not clocks.is_silence_a_pass(room, game)


def _settle_deserted(room: Room, now: float) -> Room:
    """Find the loser in whoever went well before another did, or left only computers waiting."""
    holders = [person for person in room.players.values() if room.holds_cards(person)]
    first = min(holders, key=lambda person: person.away_since or 0)
    # A page without a script counts as presence long after it was last heard from.
    last_heard = max((one.away_since or 0 for one in room.players.values() if one.scripted), default=0)
    if last_heard - (first.away_since or 0) > timing.AWAY:
        return forfeit(room, first, Forfeit.LEFT, now)
    if now < (deadline(room) or now):
        return room
    if len(holders) == 1 and room.setup.rules.seats > 2:
        return forfeit(room, first, Forfeit.LEFT, now)
    return call_off(room)
