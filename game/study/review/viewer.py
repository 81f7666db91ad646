"""One position of a reviewed game: the board, what has just happened, and the move made next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from game.board import advice
from game.board.game_log import current_moves, opening, told
from game.board.layout import Board, Pair, lay_out
from game.board.scene import Names, Player, Scene, State
from game.board.seats import Seat
from game.board.shown import Shown, face_up
from game.board.wording import bout_sentence, out_sentence
from game.coach.timeline import Moment, is_decision
from game.engine.moves import Move, Verb
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.engine.seating import is_out
from game.study.review.wording import VERDICT_NAMES, VERDICT_SIGNS, outcome
from game.visitor.analyses import is_complete
from game.visitor.preferences import Preferences


@dataclass(frozen=True)
class Place:
    """Where in a review the reader is. It all goes in the query, so any position can be shared."""

    at: int = 0  # moves made
    seat: int = 0
    hidden: bool = False  # the other seats' cards

    @classmethod
    def asked(cls, query: QueryDict, record: Record) -> "Place":
        try:
            at = min(max(0, int(query.get("at", ""))), len(record.moves))
        except ValueError:
            at = 0
        seat = next((seat for seat in range(record.rules.seats) if str(seat) == query.get("seat")), 0)
        return cls(at, seat, query.get("cards") == "hidden")

    @property
    def options(self) -> str:
        """The part of the query that stays the same from move to move."""
        return (f"&seat={self.seat}" if self.seat else "") + ("&cards=hidden" if self.hidden else "")

    def query(self, **changes: Any) -> str:
        place = replace(self, **changes)
        return f"?at={place.at}{place.options}"


def is_playable(record: Record, place: Place) -> bool:
    position = record.positions[place.at]
    return position.result is None and not is_out(position.out, place.seat)


def viewer(
    record: Record,
    place: Place,
    moments: Sequence[Moment],
    players: Sequence[Player],
    preferences: Preferences,
) -> dict[str, Any]:
    at, seat, last = place.at, place.seat, len(record.moves)
    position = record.replay() if at == last else record.positions[at]
    view, move = view_of(position, seat), record.moves[at] if at < last else None
    moment = moments[at] if at < len(moments) else None
    decision = moment.decision if moment else None
    scene = Scene(
        view,
        players,
        State.OTHERS if position.result is None else State.OVER,
        revealed={} if place.hidden or view.seating else dict(enumerate(position.hands)),
        resigned=record.resigned if at == last else None,
    )
    board = _marked(lay_out(scene, preferences, live=False), move, decision.best if decision else None)
    ending = outcome(record, seat, [player.name for player in players])
    context = {
        "board": board,
        "place": place,
        "last": last,
        "number": at + 1,
        "bout": len(position.bouts) + (move is not None or bool(position.table)),
        "before": _before(view, scene.names),
        "next": told(move, view.table, scene.names[position.turn]) if move else ending,
        "outcome": ending,
        "hands": view.seating and _hands(board, position, move, place.hidden),
        "pending": moment is None and not is_complete(moments, record),
        "forced": move is not None and position.turn == seat and not is_decision(position, seat),
        "worth": moment and position.result is None and advice.worth(moment.chances, moment.proven),
        "proven": moment and moment.proven,
        "playable": is_playable(record, place),
        "steps": {
            "first": place.query(at=0),
            "back": place.query(at=max(0, at - 1)),
            "on": place.query(at=min(last, at + 1)),
            "last": place.query(at=last),
            "cards": place.query(hidden=not place.hidden),
        },
    }
    if decision:
        said = advice.advice_for(view, advice.grounds_for(decision))
        context |= {
            "decision": decision,
            "verdict": VERDICT_NAMES[decision.verdict],
            "sign": VERDICT_SIGNS[decision.verdict],
            "options": said.options,
            "reason": said.sentence,
        }
    return context


def _before(view: SeatView, names: Names) -> str:
    if moves := current_moves(view):
        mover, move = moves[-1]
        return told(move, view.table if len(moves) > 1 else (), names[mover])
    if view.bouts:
        bout = view.bouts[-1]
        gone = [out_sentence(names[seat]) for seat in bout.out if view.seating]
        return " ".join([bout_sentence(bout, names[bout.defender]), *gone])
    return opening(view, names)


def _hands(
    board: Board, position: Position, move: Move | None, hidden: bool
) -> list[tuple[Seat, list[Shown]]]:
    """The other seats' cards. Several open hands do not fit round the cloth, so they are listed beside it."""
    on_table = {shown.card for pair in board.pairs for shown in (pair.attack, pair.cover) if shown}

    def cards(seat: Seat) -> list[Shown]:
        hand = face_up(position.hands[seat.number] - on_table, position.trump.suit, board.display.sort)
        return [one._replace(marks="played") if move and one.card in move.laid else one for one in hand]

    return [(seat, [] if hidden else cards(seat)) for seat in board.seats]


def _marked(board: Board, played: Move | None, best: Move | None) -> Board:
    """The cards about to be played stand out, and so do those that would have been better."""

    def mark(shown: Shown) -> Shown:
        marks = ["played"] if played and shown.card in played.cards else []
        if best and best != played and shown.card in best.cards:
            marks.append("advised")
        return shown._replace(marks=" ".join(marks))

    covering = any(move and move.verb is Verb.BEAT for move in (played, best))
    return replace(
        board,
        hand=[shown and mark(shown) for shown in board.hand],
        seats=[seat._replace(faces=tuple(map(mark, seat.faces))) for seat in board.seats],
        pairs=[Pair(mark(pair.attack), pair.cover) for pair in board.pairs] if covering else board.pairs,
    )
