"""One position of a reviewed game: the board, what has just happened, and the move made next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext

from game.board import advice
from game.board.cards import ShownCard, face_up, in_order
from game.board.game_log import chip_sentence, current_moves, opening
from game.board.layout import Board, Pair, lay_out
from game.board.lessons import lesson_text
from game.board.reasons import odds_sentence
from game.board.scene import Display, Names, Player, Scene, State
from game.board.seats import Seat
from game.board.wording import bout_sentence, out_sentence
from game.coach.decisions import Decision
from game.coach.kinds import LESSON_OF
from game.coach.timeline import Moment, is_decision
from game.engine.cards import Card
from game.engine.moves import Move, Verb
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import SeatView, view_of
from game.engine.seating import is_out
from game.review.analyses import is_complete
from game.review.branch import Branch
from game.review.place import Place
from game.review.wording import VERDICT_NAMES, VERDICT_SIGNS, outcome


def is_playable(record: Record, place: Place) -> bool:
    position = record.positions[place.at]
    return position.outcome is None and not is_out(position.out, place.seat)


def viewer(
    record: Record,
    place: Place,
    moments: Sequence[Moment],
    players: Sequence[Player],
    display: Display,
) -> dict[str, Any]:
    at, seat, last = place.at, place.seat, len(record.moves)
    position = record.replay() if at == last else record.positions[at]
    move = record.moves[at] if at < last else None
    moment = moments[at] if at < len(moments) else None
    decision = moment.decision if moment else None
    branch = Branch.asked(place, position, decision)
    place, shown = (branch.place, branch.position) if branch else (replace(place, line=""), position)
    scene = Scene(
        view_of(shown, seat),
        players,
        State.OTHERS if shown.outcome is None else State.OVER,
        revealed={} if place.hidden or len(players) > 2 else dict(enumerate(shown.hands)),
        resigned=record.resigned if at == last else None,
    )
    board = lay_out(scene, display, live=False)
    ending = outcome(record, seat, [player.name for player in players])
    steps = {
        "first": place.query(at=0),
        "back": place.query(at=max(0, at - 1)),
        "on": place.query(at=min(last, at + 1)),
        "last": place.query(at=last),
    }
    context = {
        "board": board if branch else _marked(board, move, decision),
        "place": place,
        "branch": branch,
        "last": last,
        "number": at + 1,
        "bout": len(position.bouts) + (move is not None or bool(position.table)),
        "before": _before(scene.view, scene.names),
        "next": chip_sentence(move, position.table, scene.names[position.turn]) if move else ending,
        "outcome": ending,
        "hands": len(players) > 2 and _hands(board, shown, None if branch else move, place.hidden),
        "memory": _memory(scene),
        "pending": moment is None and not is_complete(moments, record),
        "forced": move is not None and position.turn == seat and not is_decision(position, seat),
        "worth": moment and position.outcome is None and advice.worth(moment.chances, moment.proven),
        "proven": moment and moment.proven,
        "playable": is_playable(record, place),
        "steps": (branch.steps if branch else steps) | {"cards": place.query(hidden=not place.hidden)},
    }
    return context | (_judged(view_of(position, seat), decision, place) if decision else {})


def _judged(view: SeatView, decision: Decision, place: Place) -> dict[str, Any]:
    best, played, why = decision.best, decision.played, decision.why
    said = advice.advice_for(view, advice.evaluation_for(decision))
    about_equal = played in decision.equals and not decision.exact
    return {
        "decision": decision,
        "verdict": VERDICT_NAMES[decision.shown_verdict],
        "sign": VERDICT_SIGNS[decision.shown_verdict],
        "options": said.options,
        "cost": [advice.worth(decision.scores[move], decision.exact) for move in (best, played)],
        "also_good": played != best and not about_equal,
        "reason": said.reason if decision.faulty else said.sentence,
        "odds": why and odds_sentence(why),
        "lesson": why and lesson_text(LESSON_OF[why.kind]),
        "lines": {
            "best": place.query(line="best", step=1),
            "played": played in decision.lines and place.query(line="played", step=1),
        },
    }


def _memory(scene: Scene) -> list[tuple[str, list[Card]]]:
    """What the seat could know of the cards that it does not hold."""
    view, known = scene.view, gettext("Known to be with the opponent")
    rows = [(gettext("In the discard"), view.discard)]
    rows += [
        (
            gettext("Known to be with: %(who)s") % {"who": name} if view.rules.seats > 2 else known,
            view.shown[seat],
        )
        for seat, name in enumerate(scene.names)
        if name and view.counts[seat]
    ]
    rows += [(gettext("Not seen yet"), view.unseen)] if view.unseen else []
    return [(title, in_order(cards, view.trump.suit, "suit")) for title, cards in rows]


def _before(view: SeatView, names: Names) -> str:
    if moves := current_moves(view):
        mover, move = moves[-1]
        return chip_sentence(move, view.table if len(moves) > 1 else (), names[mover])
    if view.bouts:
        bout = view.bouts[-1]
        gone = [out_sentence(names[seat]) for seat in bout.out if view.rules.seats > 2]
        return " ".join([bout_sentence(bout, names[bout.defender]), *gone])
    return opening(view, names)


def _hands(
    board: Board, position: Position, move: Move | None, hidden: bool
) -> list[tuple[Seat, list[ShownCard]]]:
    """The other seats' cards. Several open hands do not fit round the cloth, so they are listed beside it."""
    on_table = {shown.card for pair in board.pairs for shown in (pair.attack, pair.cover) if shown}

    def cards(seat: Seat) -> list[ShownCard]:
        hand = face_up(position.hands[seat.number] - on_table, position.trump.suit, board.display.sort)
        return [one._replace(marks="played") if move and one.card in move.laid else one for one in hand]

    return [(seat, [] if hidden else cards(seat)) for seat in board.seats]


def _marked(board: Board, played: Move | None, decision: Decision | None) -> Board:
    """The cards about to be played stand out, and so do those that would have been better."""
    best = decision.best if decision else None

    def mark(shown: ShownCard) -> ShownCard:
        marks = ["played"] if played and shown.card in played.cards else []
        if best and best != played and shown.card in best.cards:
            marks.append("answer" if decision and decision.grave else "advised")  # shown when asked for
        return shown._replace(marks=" ".join(marks))

    covering = any(move and move.verb is Verb.BEAT for move in (played, best))
    return replace(
        board,
        hand=[shown and mark(shown) for shown in board.hand],
        seats=[seat._replace(faces=tuple(map(mark, seat.faces))) for seat in board.seats],
        pairs=[Pair(mark(pair.attack), pair.cover) for pair in board.pairs] if covering else board.pairs,
    )
