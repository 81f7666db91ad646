"""The start of a game: everybody's cut, the shuffle, the redeals and the rematch."""

from dataclasses import replace

from game.ai import wants_redeal
from game.board.notices import Refused
from game.engine.record import Record
from game.rooms.state.room import Game, Owner, Person, Refusal, Room, SeatInput

CUT_LIMIT = 9  # characters from one person


def start(room: Room, person: Person, deals: int, cut: str, next_secret: str, now: float) -> Room:
    if deals != room.deals or room.playing:
        raise Refused
    if not room.may_start(person):
        raise Refused(Refusal.NOT_HOST)
    return deal(room.with_person(person, ready=True, cut=cut or person.cut), next_secret, now)


def ask_again(room: Room, person: Person, deals: int, cut: str) -> Room:
    if deals != room.deals or not room.may_ask_again(person):
        raise Refused
    return room.with_person(person, ready=True, cut=cut or person.cut)


def all_have_asked(room: Room) -> bool:
    people = room.seated.values()
    return bool(people) and all(person.ready and room.may_ask_again(person) for person in people)


def clear_table(room: Room) -> Room:
    """Get the people ready for another game: note who missed this result, and start anew after a match."""
    for person in room.people:
        unanswered = room.over and room.seat_of(person) is not None and not person.ready
        room = room.with_person(person, missed_result=unanswered or (person.missed_result and person.away))
    room = room.with_everybody(ready=False, timeouts=0, question="")
    return room.without_score() if room.match_over else room


def deal(room: Room, next_secret: str, now: float) -> Room:
    """Start a game from the secret whose seal was on show, cut by everybody who is seated."""
    room, rules, secret = clear_table(room), room.setup.rules, room.secret
    people = [room.seated.get(seat) for seat in range(rules.seats)]
    cut = "/".join(person.cut for person in people if person)
    game = Game(
        room.game.record.next_game(secret, cut, against_durak=room.setup.against_durak)
        if room.game
        else Record.dealt(rules, secret, cut),
        owners=tuple(
            Owner(one.number, one.visitor_id, one.name, one.face) if one else None for one in people
        ),
        losses=room.score(),
        since=now,
        clock_from=now,
        cut_by=tuple(seat for seat, person in enumerate(people) if person and person.cut),
    )
    return _open(
        replace(room.with_everybody(cut=""), secret=next_secret, restored=False, game=game), game, now
    )


def redeal(room: Room, game: Game, seat: int, now: float) -> Room:
    game = replace(game, record=game.record.redealt(seat), proofs_from=len(game.record.redeals))
    return _open(room, game, now)


def mark_restored(room: Room, next_secret: str) -> Room:
    """Replace the next secret, which may have been dealt since the backup, and drop the cuts made for it."""
    return replace(room.with_everybody(ready=False, cut=""), secret=next_secret, restored=True)


def _open(room: Room, game: Game, now: float) -> Room:
    """Redeal until every computer keeps its hand, and then ask the people who may have a redeal."""
    record = game.record
    entitled = record.entitled_to_redeal()
    for seat in entitled:
        level = room.computer_at(seat)
        if level and wants_redeal(record.hand_dealt(seat), record.deck[-1], record.rules, level):
            return _open(room, replace(game, record=record.redealt(seat)), now)
    asked = {seat for seat in entitled if not room.computer_at(seat)}
    inputs = tuple(SeatInput(may_redeal=seat in asked) for seat in range(record.rules.seats))
    game = replace(game, inputs=inputs, since=now, clock_from=now, opened=False)
    return replace(room, game=game, deals=room.deals + 1, active_at=now)
