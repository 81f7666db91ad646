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
from game.board.scene import Display, Names, Scene, State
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
from game.review.analysis import is_complete
from game.review.players import Seating
from game.review.query import Query
from game.review.variation import BOUTS_TOLD, Variation, line_after, line_sentences
from game.review.wording import VERDICT_NAMES, VERDICT_SIGNS, cost_sentence, outcome


def is_playable(record: Record, query: Query) -> bool:
    position = record.positions[query.at]
    return position.outcome is None and not is_out(position.out, query.seat)


def position_context(
    record: Record, query: Query, moments: Sequence[Moment], seating: Seating, display: Display
) -> dict[str, Any]:
    """Build the context for the board at `query.at`, and for the comment on the move made there."""
    at, seat, last, names = query.at, query.seat, len(record.moves), seating.names
    position = record.replay() if at == last else record.positions[at]
    move = record.moves[at] if at < last else None
    moment = moments[at] if at < len(moments) else None
    decision = moment.decision if moment else None
    variation = Variation.of(query, seating, position, decision)
    query, shown = (variation.query, variation.position) if variation else (replace(query, line=""), position)
    scene = Scene(
        view_of(shown, seat),
        seating.players,
        State.OTHERS if shown.outcome is None else State.OVER,
        revealed={} if query.hidden or len(names) > 2 else dict(enumerate(shown.hands)),
        resigned=record.resigned if at == last else None,
    )
    board = lay_out(scene, display, live=False)
    if seat != seating.own:
        board = replace(board, seats=[_as_onlooker(other, seating.own) for other in board.seats])
    steps = {
        "first": query.href(at=0),
        "back": query.href(at=max(0, at - 1)),
        "on": query.href(at=min(last, at + 1)),
        "last": query.href(at=last),
    }
    context = {
        "board": board if variation else _marked(board, move, decision),
        "query": query,
        "who": names[seat],  # None if the reader's own moves are judged
        "variation": variation,
        "last": last,
        "number": at + 1,
        "bout": len(position.bouts) + (move is not None or bool(position.table)),
        "before": _last_event(scene.view, names, record.against_durak),
        "next": chip_sentence(move, position.table, names[position.turn]) if move else outcome(record, names),
        "hands": len(names) > 2 and _hands(board, shown, None if variation else move, query.hidden),
        "memory": _known_cards(scene.view, names),
        "pending": moment is None and not is_complete(moments, record),
        "forced": move is not None and position.turn == seat and not is_decision(position, seat),
        "worth": moment and position.outcome is None and advice.worth(moment.chances, moment.proven),
        "proven": moment and moment.proven,
        "playable": is_playable(record, query),
        "steps": (variation.steps if variation else steps) | {"cards": query.href(hidden=not query.hidden)},
    }
    return context | (_verdict_context(position, decision, query, names) if decision else {})


def _as_onlooker(seat: Seat, own: int | None) -> Seat:
    """Reword a seat for a reader who is not at the bottom of the board: none is "your partner"."""
    parts = {"leads": gettext("you lead"), "defends": gettext("you defend"), "takes": gettext("you take")}
    words = parts.get(seat.part) if seat.number == own else None
    return seat._replace(team="", part_in_words=words or seat.part_in_words)


def _verdict_context(position: Position, decision: Decision, query: Query, names: Names) -> dict[str, Any]:
    best, played, why = decision.best, decision.played, decision.why
    said = advice.advice_for(view_of(position, query.seat), advice.evaluation_for(decision))
    about_equal = played in decision.equals and not decision.exact
    return {
        "decision": decision,
        "verdict": VERDICT_NAMES[decision.shown_verdict],
        "sign": VERDICT_SIGNS[decision.shown_verdict],
        "options": said.options,
        "cost": cost_sentence(decision.scores[best], decision.scores[played], decision.exact),
        "also_good": played != best and not about_equal,
        "reason": said.reason if decision.faulty else said.sentence,
        # Where no reason was found, the moves themselves have to tell it.
        "unexplained": decision.faulty
        and not why
        and line_sentences(line_after(position, decision, best), names)[:BOUTS_TOLD],
        "odds": why and odds_sentence(why),
        "lesson": why and lesson_text(LESSON_OF[why.kind]),
        "lines": {
            "best": query.href(line="best", step=1),
            "played": played in decision.lines and query.href(line="played", step=1),
        },
    }


def _known_cards(view: SeatView, names: Names) -> list[tuple[str, list[Card]]]:
    """List what the seat could know of the cards that it does not hold."""

    def title(name: str | None) -> str:
        if len(names) == 2 and names[view.seat] is None:
            return gettext("Known to be with the opponent")
        return gettext("Known to be with: %(who)s") % {"who": name or gettext("You")}

    others = [seat for seat, count in enumerate(view.counts) if count and seat != view.seat]
    rows = [
        (gettext("In the discard"), view.discard),
        *((title(names[one]), view.shown[one]) for one in others),
    ]
    rows += [(gettext("Not seen yet"), view.unseen)] if view.unseen else []
    return [(title, in_order(cards, view.trump.suit, "suit")) for title, cards in rows]


def _last_event(view: SeatView, names: Names, against_durak: bool) -> str:
    if moves := current_moves(view):
        mover, move = moves[-1]
        return chip_sentence(move, view.table if len(moves) > 1 else (), names[mover])
    if view.bouts:
        bout = view.bouts[-1]
        gone = [out_sentence(names[seat]) for seat in bout.out if view.rules.seats > 2]
        return " ".join([bout_sentence(bout, names[bout.defender]), *gone])
    return opening(view, names, against_durak)


def _hands(
    board: Board, position: Position, move: Move | None, hidden: bool
) -> list[tuple[Seat, list[ShownCard]]]:
    """List the other seats' cards, which do not fit round the cloth at a larger table."""
    on_table = {shown.card for pair in board.pairs for shown in (pair.attack, pair.cover) if shown}

    def cards(seat: Seat) -> list[ShownCard]:
        hand = face_up(position.hands[seat.number] - on_table, position.trump.suit, board.display.sort)
        return [one._replace(marks="played") if move and one.card in move.revealed else one for one in hand]

    return [(seat, [] if hidden else cards(seat)) for seat in board.seats]


def _marked(board: Board, played: Move | None, decision: Decision | None) -> Board:
    """Mark the cards about to be played, and those that would have been better."""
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
