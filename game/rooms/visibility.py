"""What one reader may see of a room's game. No other module hands any of it to a page."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.board.move_input import Action, PartialMove, Press
from game.board.pauses import is_last_take, lingering_position
from game.board.scene import NOBODY, Player, Proof, Scene, State
from game.board.talk import Remark
from game.board.wording import computer_name, computer_note
from game.engine.moves import PASS
from game.engine.position import Position
from game.engine.seat_view import SeatView, view_of
from game.rooms import names
from game.rooms.state import clocks
from game.rooms.state.lobby import PHRASES
from game.rooms.state.room import Forfeit, Game, Person, Refusal, ReturnReason, Room, SeatInput


def state_for(room: Room, reader: Person | None) -> State:
    game, seat = room.game, room.seat_of(reader)
    if game is None or game.over:
        return State.OVER if game else State.LOBBY
    if reader is None or seat is None or reader.stand_in:
        return State.WAITING
    if game.inputs[seat].may_redeal:
        return State.REDEAL
    asked = game.awaits(seat) and not is_last_take(game.position, game.record.legal)
    return State.READER if asked else State.WAITING


def scene_for(room: Room, game: Game, reader: Person | None) -> Scene:
    seat, state, position = room.seat_of(reader), state_for(room, reader), game.position
    pending = SeatInput() if seat is None else game.inputs[seat]
    if game.lingering:
        position = lingering_position(game.record.latest[0], game.record.moves[-1], seat or 0)
    elif seat is not None and state is State.READER:
        position = position._replace(turn=seat)
    choice = pending.choice if state is State.READER else PartialMove()
    return Scene(
        view=_watchers_view(position) if seat is None else view_of(position, seat),
        players=players_for(room, reader),
        state=state,
        choice=choice._replace(armed=Press(Action.RESIGN)) if pending.resigning else choice,
        lingering=game.lingering,
        revealed=dict(enumerate(position.hands)) if game.over else {},
        proofs=_proofs(game, seat),
        resigned=game.record.resigned,
        hints=False,
        offered=pending.offered if state is State.WAITING and reader and not reader.stand_in else (),
        against_durak=game.record.against_durak,
        next_against_durak=room.setup.against_durak,
    )


def players_for(room: Room, reader: Person | None) -> list[Player]:
    """Return who sits in each seat: as this game was dealt or, in the lobby, for the next one."""
    labels, rules = names.labels(room), room.setup.rules
    holders, present = (room.owners, room.players) if room.game else (room.seated, room.seated)
    taken = {key for holder in holders.values() for key in names.likeness(labels[holder.number].name)}
    bot, players = pgettext("on a portrait", "bot"), []
    for seat in range(rules.seats):
        if seat in holders:
            label, person = labels[holders[seat].number], present.get(seat)
            player = Player(
                label.name, f"tint-{seat}", initial=label.initial, away=bool(person and person.away)
            )
            if room.game and (person or room.playing) and (level := room.computer_at(seat)):
                player = player._replace(note=computer_note(level), tag=bot)
            elif player.away:
                player = player._replace(note=_("away"), tag=pgettext("on a portrait", "away"))
            if room.among_strangers and person is reader:  # who does not know themself by a drawn name
                player = player._replace(name=_("You"), note=label.name)
            if face := holders[seat].face:
                player = player._replace(face=face, initial="")
            if person and person.phrase == clocks.TIMEOUT_PHRASE:
                player = player._replace(phrase=_("Time is up"))
            elif person and not (reader and (reader.muted or person.number in reader.blocked)):
                player = player._replace(phrase=str(PHRASES.get(person.phrase, "")))
        else:
            name = computer_name(face := names.computer_face(seat))
            while names.likeness(name) & taken:
                name = _("Bot %(name)s") % {"name": name}
            taken |= names.likeness(name)
            player = Player(name, face, computer_note(room.setup.level), tag=bot)
        if room.game and rules.teams and room.seat_of(reader) is None:  # a watcher has no partner to be shown
            team = _("team %(number)s") % {"number": seat % 2 + 1}
            player = player._replace(note=", ".join(filter(None, (player.note, team))))
        players.append(player)
    return players


def status_for(game: Game, reader: Person | None, scene: Scene) -> str | None:
    """Return the status line, where a room's differs from any other board's."""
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
    if not scene.watching and game.inputs[scene.view.seat].answer == PASS:
        return _("You throw nothing in.")
    return None


def remark_for(room: Room, game: Game, reader: Person | None) -> Remark | None:
    """Tell a player what was done in their name, or is about to be."""
    seat = room.seat_of(reader)
    if reader is None or seat is None:
        return None
    if game.forfeit is Forfeit.TIMEOUTS:
        return Remark(_("Time ran out twice in a row, which counts as resigning."))
    if game.forfeit is Forfeit.LEFT:
        return Remark(_("Leaving the game counts as resigning."))
    if room.among_strangers and reader.timeouts and not game.over:
        return Remark(_("Your time ran out. If it does on your next move too, you lose."))
    if game.awaits(seat) and not reader.stand_in and clocks.is_silence_a_pass(room, game):
        if game.inputs[seat].choice.laid:
            return Remark(_("When the count ends, what you have laid is played."))
        return Remark(_("Throw in before the count ends, or you pass."))
    match game.inputs[seat].returned:
        case (ReturnReason.NO_ROOM, _bout):
            return Remark(str(Refusal.NO_ROOM.value))
        case (ReturnReason.BOUT_OVER, _bout):
            return Remark(_("The bout ended before your card’s turn came."))
        case (ReturnReason.SILENCE, _bout):
            return Remark(_("The count ended, so you passed."))
    if reader.stand_in and not game.over:
        return Remark(_("Your time ran out twice in a row.")) if reader.timeouts > 1 else None
    if seat in game.computer_played:
        return Remark(_("A computer played your cards while you were away."))
    return Remark(_("Your time ran out, and a move was made for you.")) if reader.timeouts else None


def countdown_ends(room: Room, game: Game, seat: int | None) -> float | None:
    """Return the moment that this reader's board counts down to. Nobody sees another's silence counted."""
    if game.over or room.deserted or not game.opened:
        return None
    if clocks.is_silence_a_pass(room, game):
        return None if seat is None else clocks.clock_runs_out_at(room, game, seat)
    if game.asked:  # the clock runs for all to see, whether or not anyone has a choice
        timed = room.setup.clock and not all(map(room.computer_at, game.asked))
        return game.clock_from + room.setup.clock if timed else None
    return clocks.clock_runs_out_at(room, game, game.position.turn)


def _watchers_view(position: Position) -> SeatView:
    """Return a view of the table, and of how many cards each seat holds."""
    # Not the seat's own `shown`, which has what only a player can deduce.
    shown = tuple(hand & (position.seen | {position.trump}) for hand in position.hands)
    return replace(view_of(position, 0), seat=NOBODY, hand=frozenset(), shown=shown, legal=())


def _proofs(game: Game, reader: int | None) -> tuple[Proof, ...]:
    """Return the hands thrown in since the last deal that people saw, until the first lead."""
    record = game.record
    redeals = () if record.moves or game.over else list(enumerate(record.redeals))[game.proofs_from :]
    return tuple(Proof(seat, record.hand_dealt(seat, count)) for count, seat in redeals if seat != reader)
