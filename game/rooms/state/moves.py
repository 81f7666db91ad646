"""From a player's presses to moves in the record, with the rounds of throwing in and the score."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from game.ai import Level
from game.board.move_input import MOVING, Action, NotAllowed, PartialMove, Press, advance
from game.board.notices import Refused
from game.board.pauses import should_linger
from game.engine.moves import PASS, Move, Verb
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of
from game.engine.seating import is_out
from game.rooms.state import dealing
from game.rooms.state.room import Game, Person, PositionId, Refusal, ReturnReason, Room, SeatInput

Think = Callable[[SeatView, Level], Move]


def handle_press(
    room: Room,
    person: Person,
    seen: PositionId,
    press: Press,
    twice: bool,
    begun: PartialMove | None,
    now: float,
) -> Room:
    """Apply a press that was made on the board of position `seen`."""
    game, seat = room.game, room.seat_of(person)
    if game is None or game.over or (seen.deal, seen.presses) != (room.deals, person.presses):
        raise Refused(Refusal.STALE)
    if seat is None:
        raise Refused(Refusal.ILLEGAL)
    room = room.with_person(person, presses=person.presses + 1, timeouts=0, missed_result=False)
    game = replace(game, computer_played=tuple(other for other in game.computer_played if other != seat))
    game = game.with_input(seat, returned=None)
    pending, position = game.inputs[seat], game.position
    match press:
        case (Action.RESIGN, ()) if not is_out(position.out, seat):
            if pending.resigning:
                return resign(room, game, seat, now)
            return replace(room, game=game.with_input(seat, resigning=True))
        case (Action.UNDO, ()) if pending.resigning:
            return replace(room, game=game.with_input(seat, resigning=False))
        case (Action.REDEAL, ()) if pending.may_redeal:
            return dealing.redeal(room, game, seat, now)
        case (Action.KEEP, ()) if pending.may_redeal:
            return replace(room, game=game.with_input(seat, may_redeal=False))
    late = seen.moves != len(game.record.moves)
    try:
        if press.action not in MOVING or pending.resigning or pending.may_redeal:
            raise NotAllowed(str(press))
        if _is_throwing_in(game, seat, seen):
            return replace(room, game=_answer_round(game, seat, press, twice, begun, late, now))
        if late or not game.awaits(seat):
            raise NotAllowed(str(press))
        legal = game.record.legal
        outcome = advance(legal, begun.allowed(legal) if begun else pending.choice, press, twice)
    except NotAllowed:
        # Whoever keeps a hand or passes a moment too late has got what they wanted.
        harmless = late and press.action in (Action.KEEP, Action.PASS)
        raise Refused(None if harmless else Refusal.STALE if late else Refusal.ILLEGAL) from None
    if isinstance(outcome, Move):
        return play(room, game, [outcome], now)
    return replace(room, game=game.with_input(seat, choice=outcome))


def note_begun(room: Room, person: Person, seen: PositionId, begun: PartialMove, now: float) -> Room:
    """Keep a half-made move for a clock or the next round. One that no longer fits changes nothing.

    It does not count as a press, as the press that finishes the move may be on its way already.
    """
    game, seat = room.game, room.seat_of(person)
    if game is None or seat is None or (seen.deal, seen.presses) != (room.deals, person.presses):
        return room
    pending = game.inputs[seat]
    if _is_throwing_in(game, seat, seen):
        asked = not pending.answer and (seat in game.asked or pending.interrupted)
    else:
        asked = seen.moves == len(game.record.moves) and game.awaits(seat)
    if not asked or game.over or pending.resigning or pending.may_redeal or begun == pending.choice:
        return room
    try:
        game = game.with_input(seat, choice=begun.allowed(game.options(seat)), since=now)
    except NotAllowed:
        return room
    return replace(room.with_person(person, timeouts=0), game=game)


def resolve_round(room: Room, game: Game, think: Think, now: float) -> Room:
    """Play a round's answers in the order of the rules, once its outcome is certain.

    They are applied together, because passes shown one by one would point at whoever has a card.
    """
    position, taking = game.position, game.position.taking
    if now < game.round_ends:
        return room
    if taking and any(game.awaits(seat) and not room.computer_at(seat) for seat in game.asked):
        return room
    moves: list[Move] = []
    for seat in game.asked:
        legal, answer = position.legal(), game.inputs[seat].answer
        if legal == [PASS]:
            move = PASS
        elif answer:
            move = _as_much_as_fits(answer, legal, position)
        elif level := room.computer_at(seat):
            move = think(view_of(position, seat), level)
            game = game.with_input(seat, answer=move)
        else:
            return replace(room, game=game)
        moves.append(move)
        if move != PASS and not taking:
            break
        position = position.play(move)
    return play(room, game, moves, now)


def play(room: Room, before: Game, moves: Sequence[Move], now: float) -> Room:
    """Add moves to the record. They are seen together."""
    record = before.record
    for move in moves:
        record = record.then(move)
    lingering = should_linger(moves, record.replay())
    after = replace(before, record=record, since=now, clock_from=now, lingering=lingering)
    inputs = tuple(_remaining_input(before, after, seat) for seat in range(len(before.inputs)))
    movers = {seat for seat, move in after.position.history[len(before.record.moves) :] if move != PASS}
    played = {seat for seat in movers & room.owners.keys() if room.computer_at(seat)}
    return _put(
        room, replace(after, inputs=inputs, computer_played=tuple({*before.computer_played, *played})), now
    )


def resign(room: Room, game: Game, seat: int, now: float) -> Room:
    return _put(room, replace(game, record=replace(game.record, resigned=seat), lingering=False), now)


def _put(room: Room, game: Game, now: float) -> Room:
    """Put the game into the room and, if it has just ended, into the score."""
    losers = game.position.losers
    if losers is not None:
        losses = tuple(count + (seat in losers) for seat, count in enumerate(game.losses))
        game = replace(game, inputs=(SeatInput(),) * len(losses), losses=losses)
        for seat, person in room.players.items():
            room = room.with_person(person, losses=losses[seat])
        computers = tuple(0 if owner else count for owner, count in zip(game.owners, losses, strict=True))
        room = replace(room, computer_losses=computers + Room.computer_losses[len(computers) :])
    return replace(room, game=game, active_at=now)


def _is_throwing_in(game: Game, seat: int, seen: PositionId) -> bool:
    """Tell whether a press on the board of position `seen` can only be about throwing in to this bout."""
    position = game.position
    same_bout = seen.moves > (position.bouts[-1].end if position.bouts else 0)
    return bool(position.table) and seat != position.defender and same_bout


def _answer_round(
    game: Game, seat: int, press: Press, twice: bool, begun: PartialMove | None, late: bool, now: float
) -> Game:
    """Note a seat's answer. A card is still wanted after another's has ended the round; a pass is not."""
    pending, options = game.inputs[seat], game.options(seat)
    if press.action is Action.UNDO and pending.answer and pending.answer.cards:
        return game.with_input(seat, answer=None, interrupted=True, since=now)
    if pending.answer or not (seat in game.asked or pending.interrupted):
        raise NotAllowed(str(press))
    if press.action is Action.PASS and (late or not game.awaits(seat)):
        raise NotAllowed(str(press))
    if press.action in (Action.CARD, Action.CONFIRM) and options == [PASS] and (late or pending.interrupted):
        raise Refused(Refusal.NO_ROOM)
    outcome = advance(options, begun.allowed(options) if begun else pending.choice, press, twice)
    if isinstance(outcome, Move):
        return game.with_input(seat, answer=outcome, choice=PartialMove())
    return game.with_input(seat, choice=outcome, since=now)


def _as_much_as_fits(answer: Move, legal: list[Move], position: Position) -> Move:
    """Cut an answer down to a legal move. Trumps are the first to stay in the hand."""
    cards = sorted(answer.cards, key=lambda card: (card.suit == position.trump.suit, card))
    parts = (Move(Verb.ATTACK, tuple(sorted(cards[:count]))) for count in range(len(cards), 0, -1))
    return next((move for move in parts if move in legal), PASS)


def _remaining_input(before: Game, after: Game, seat: int) -> SeatInput:
    """Return a seat's input after some moves. Cards that came second stay on offer while they are legal."""
    old, position, bout = before.inputs[seat], after.position, len(before.position.bouts)
    recent = old.returned and len(position.bouts) <= old.returned[1] + 1
    fresh = SeatInput(resigning=old.resigning, returned=old.returned if recent else None)
    if not before.position.table or seat == before.position.defender:
        return fresh
    made = position.history[len(before.record.moves) :]
    laid = {card for mover, move in made if mover == seat for card in move.laid}
    waiting = tuple(sorted(set(old.offered) - laid))
    if waiting and not position.table:
        return replace(
            fresh, returned=(ReturnReason.NO_ROOM if before.asked else ReturnReason.BOUT_OVER, bout)
        )
    if waiting and Move(Verb.ATTACK, waiting) not in after.options(seat):
        return replace(fresh, returned=(ReturnReason.NO_ROOM, bout))
    if laid or old.answer == PASS or not position.table:
        return fresh
    armed = old.choice.armed if old.choice.armed and old.choice.armed.action is Action.CARD else None
    if armed and after.options(seat) == [PASS]:
        return replace(fresh, returned=(ReturnReason.NO_ROOM, bout))
    interrupted = before.awaits(seat) if seat in before.asked else old.interrupted
    choice = PartialMove(old.choice.laid, armed=armed)
    return replace(fresh, choice=choice, answer=old.answer, interrupted=interrupted)
