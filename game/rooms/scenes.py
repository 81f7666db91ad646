"""What one reader may see of a room's game. No other module hands any of it to a page."""

from django.utils.translation import gettext as _

from game.board.move_input import Action, PartialMove, Press
from game.board.pauses import is_last_take, lingering_position
from game.board.scene import NOBODY, Proof, Scene, State
from game.board.talk import Remark
from game.engine.moves import PASS
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of
from game.rooms.players import company
from game.rooms.state import clocks, timing
from game.rooms.state.game import Game, Intent, Why
from game.rooms.state.refusals import Refusal
from game.rooms.state.room import Person, Room


def state_for(room: Room, reader: Person | None) -> State:
    game, seat = room.game, room.seat_of(reader)
    if game is None or game.over:
        return State.OVER if game else State.LOBBY
    if reader is None or seat is None or reader.stand_in:
        return State.WAITING
    if game.intents[seat].may_redeal:
        return State.REDEAL
    asked = game.awaits(seat) and not is_last_take(game.position, game.record.legal)
    return State.READER if asked else State.WAITING


def scene_for(room: Room, game: Game, reader: Person | None) -> Scene:
    seat, state, position = room.seat_of(reader), state_for(room, reader), game.position
    intent = Intent() if seat is None else game.intents[seat]
    if game.lingering:
        position = lingering_position(game.record.latest[0], game.record.moves[-1], seat or 0)
    elif seat is not None and state is State.READER:
        position = position._replace(turn=seat)
    choice = intent.choice if state is State.READER else PartialMove()
    return Scene(
        view=_from_the_side(position) if seat is None else view_of(position, seat),
        players=company(room, reader),
        state=state,
        choice=choice._replace(armed=Press(Action.RESIGN)) if intent.resigning else choice,
        lingering=game.lingering,
        revealed=dict(enumerate(position.hands)) if game.over else {},
        proofs=_proofs(game, seat),
        resigned=game.record.resigned,
        hints=False,
        offered=intent.offered if state is State.WAITING and reader and not reader.stand_in else (),
    )


def status_for(game: Game, reader: Person | None, scene: Scene) -> str | None:
    """Where a room has something else to say than a board would."""
    if scene.resigning:
        if scene.view.rules.teams:
            return _("Resign? The game ends for everybody, and your team loses.")
        return _("Resign? The game ends for everybody, and you are the durak.")
    if scene.state is not State.WAITING:
        return None
    if reader and reader.stand_in and not scene.watching:
        return _("A computer is playing your cards.")
    if not game.opened:
        return _("The cards are dealt. Look them over.")
    if not scene.watching and game.intents[scene.view.seat].answer == PASS:
        return _("You throw nothing in.")
    return None


def returned(game: Game, seat: int | None) -> Remark | None:
    """Why a card that the reader offered is back in the hand."""
    why = None if seat is None else game.intents[seat].returned
    if why is None:
        return None
    if why[0] is Why.NO_ROOM:
        return Remark(str(Refusal.NO_ROOM.value))
    return Remark(_("The bout ended before your card’s turn came."))


def countdown(room: Room, game: Game, seat: int | None) -> float | None:
    """The moment that this reader's board counts down to. Nobody sees the count of another's silence."""
    if game.over or room.deserted:
        return None
    if not game.opened:
        return game.since + timing.NO_LEAD
    if clocks.is_silence_a_pass(room, game):
        return None if seat is None else clocks.deadline(room, game, seat)
    if game.asked:  # the clock runs for all to see, whether or not anyone has a choice
        timed = room.setup.clock and not all(map(room.computer_at, game.asked))
        return game.clock_from + room.setup.clock if timed else None
    return clocks.deadline(room, game, game.position.turn)


def _from_the_side(position: Position) -> SeatView:
    """The table, and how many cards each seat holds."""
    return SeatView(
        rules=position.rules,
        seat=NOBODY,
        hand=frozenset(),
        trump=position.trump,
        stock=len(position.stock),
        counts=tuple(map(len, position.hands)),
        shown=tuple(hand & (position.seen | {position.trump}) for hand in position.hands),
        discard=position.discard,
        table=position.table,
        lead=position.lead,
        attacker=position.attacker,
        defender=position.defender,
        place=position.place,
        turn=position.turn,
        out=position.out,
        taking=position.taking,
        history=position.history,
        legal=(),
        bouts=position.bouts,
        outcome=position.outcome,
    )


def _proofs(game: Game, reader: int | None) -> tuple[Proof, ...]:
    """The hands thrown in since the last deal that people saw, until the first lead."""
    record = game.record
    redeals = () if record.moves or game.over else list(enumerate(record.redeals))[game.proofs_from :]
    return tuple(Proof(seat, record.hand_dealt(seat, count)) for count, seat in redeals if seat != reader)
