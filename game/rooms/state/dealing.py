"""The start of a game: everybody's cut, the shuffle, the redeals and the rematch."""

from dataclasses import replace

from game.ai import wants_redeal
from game.board.notices import Refused
from game.engine.record import Record
from game.rooms.state.game import Game, Intent
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Person, Room

CUT_LIMIT = 9  # characters from one person


def start(room: Room, person: Person, deal: int, cut: str, secret: str, now: float) -> Room:
    if deal != room.deals or room.playing:
        raise Refused
    if not room.may_start(person):
        raise Refused(Refusal.NOT_HOST)
    return dealt(room.changing(person, cut=cut or person.cut), secret, now)


def ask_again(room: Room, person: Person, deal: int, cut: str) -> Room:
    if deal != room.deals or not room.over or person.seat is None:
        raise Refused
    return room.changing(person, ready=True, cut=cut or person.cut)


def all_have_asked(room: Room) -> bool:
    present = [person for person in room.seated if not person.away and not person.stand_in]
    return room.over and bool(present) and all(person.ready for person in present)


def dealt(room: Room, next_secret: str, now: float) -> Room:
    """The game from the secret whose seal was on show."""
    rules = room.setup.rules
    sitters = [room.sitters.get(seat) for seat in range(rules.seats)]
    cut = "/".join(person.cut for person in sitters if person)
    record = (
        room.game.record.next_game(room.secret, cut) if room.game else Record.dealt(rules, room.secret, cut)
    )
    game = Game(
        record,
        owners=tuple(person.token if person else None for person in sitters),
        intents=(),
        since=now,
        clock_from=now,
        cut_by=tuple(seat for seat, person in enumerate(sitters) if person and person.cut),
    )
    people = tuple(replace(person, ready=False, cut="", timeouts=0) for person in room.people)
    return _shuffled(replace(room, people=people, secret=next_secret, game=game, restored=False), game, now)


def mark_restored(room: Room, next_secret: str) -> Room:
    """Replace the next secret, which may have been dealt since the backup, and drop the cuts made for it."""
    people = tuple(replace(person, ready=False, cut="") for person in room.people)
    return replace(room, people=people, secret=next_secret, restored=True)


def redealt(room: Room, game: Game, seat: int, now: float) -> Room:
    return _shuffled(
        room, replace(game, record=game.record.redealt(seat), proofs_from=len(game.record.redeals)), now
    )


def _shuffled(room: Room, game: Game, now: float) -> Room:
    """Until every computer keeps its hand. They decide first, in the order of the deal."""
    record = game.record
    entitled = record.entitled_to_redeal()
    for seat in entitled:
        level = room.computer_at(seat)
        if level and wants_redeal(record.hand_dealt(seat), record.deck[-1], record.rules, level):
            return _shuffled(room, replace(game, record=record.redealt(seat)), now)
    intents = (
        Intent(may_redeal=seat in entitled and not room.computer_at(seat))
        for seat in range(record.rules.seats)
    )
    game = replace(game, intents=tuple(intents), since=now, clock_from=now, opened=False)
    return replace(room, game=game, deals=room.deals + 1, active_at=now)
