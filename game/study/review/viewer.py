"""One position of a reviewed game: the board, what has just happened, and the move made next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.http import QueryDict

from game.board import advice
from game.board.chronicle import current_moves, told
from game.board.layout import Board, Pair, lay_out
from game.board.scene import Names, Scene, State
from game.board.shown import Shown
from game.board.wording import bout_sentence, lead_sentence
from game.coach.timeline import Moment, is_decision
from game.engine.moves import Move, Verb
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.study.review.wording import VERDICT_NAMES, VERDICT_SIGNS, outcome, players
from game.visitor.preferences import Preferences


@dataclass(frozen=True)
class Place:
    """Where in a review the reader is. It all goes in the query, so any position can be shared."""

    at: int = 0  # moves made
    seat: int = 0
    hidden: bool = False  # the opponent's cards

    @classmethod
    def asked(cls, query: QueryDict, record: Record) -> "Place":
        try:
            at = min(max(0, int(query.get("at", ""))), len(record.moves))
        except ValueError:
            at = 0
        return cls(at, int(query.get("seat") == "1"), query.get("cards") == "hidden")

    @property
    def options(self) -> str:
        """The part of the query that stays the same from move to move."""
        return ("&seat=1" if self.seat else "") + ("&cards=hidden" if self.hidden else "")

    def query(self, **changes: Any) -> str:
        place = replace(self, **changes)
        return f"?at={place.at}{place.options}"


def viewer(
    record: Record, place: Place, moments: Sequence[Moment], preferences: Preferences
) -> dict[str, Any]:
    at, seat, last = place.at, place.seat, len(record.moves)
    position = record.replay() if at == last else record.positions[at]
    view, move = view_of(position, seat), record.moves[at] if at < last else None
    moment = moments[at] if at < len(moments) else None
    decision = moment.decision if moment else None
    scene = Scene(
        view,
        players(),
        State.OTHERS if position.result is None else State.OVER,
        revealed={} if place.hidden else dict(enumerate(position.hands)),
        resigned=record.resigned if at == last else None,
    )
    board = _marked(lay_out(scene, preferences, live=False), move, decision.best if decision else None)
    context = {
        "board": board,
        "place": place,
        "last": last,
        "number": at + 1,
        "bout": len(position.bouts) + (move is not None or bool(position.table)),
        "before": _before(view, scene.names),
        "next": told(move, view.table, scene.names[position.turn]) if move else outcome(record, seat),
        "pending": moment is None,
        "forced": move is not None and position.turn == seat and not is_decision(position, seat),
        "worth": moment and position.result is None and advice.worth(moment.chances, moment.proven),
        "proven": moment and moment.proven,
        "playable": record.positions[at].result is None,
        "steps": {
            "first": place.query(at=0),
            "back": place.query(at=max(0, at - 1)),
            "on": place.query(at=min(last, at + 1)),
            "last": place.query(at=last),
            "cards": place.query(hidden=not place.hidden),
        },
    }
    if decision:
        said = advice.advice_for(view, advice.grounds_for(view, decision))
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
        return bout_sentence(view.bouts[-1], names[view.bouts[-1].defender])
    return lead_sentence(view.lead, names[view.attacker])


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
