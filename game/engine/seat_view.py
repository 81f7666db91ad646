"""What one seat knows. The computer and the board are given this, and never a position."""

from dataclasses import dataclass, field
from random import Random

from game.engine.bout import Bout, History, Table, cards_on
from game.engine.cards import DECK, Card
from game.engine.moves import Move
from game.engine.position import Lead, Position, Result
from game.engine.variants import Rules


@dataclass(frozen=True, slots=True)
class SeatView:
    rules: Rules
    seat: int
    hand: frozenset[Card]
    trump: Card
    stock: int
    opponent: int
    known: frozenset[Card]
    discard: frozenset[Card]
    table: Table
    lead: Lead
    attacker: int
    taking: bool
    history: History
    legal: tuple[Move, ...]
    # Both follow from the keys above, and are kept so that no reader need work them out again.
    bouts: tuple[Bout, ...] = field(default=(), compare=False)
    result: Result = field(default=None, compare=False)

    @property
    def turn(self) -> int:
        return self.seat if self.legal else 1 - self.seat

    @property
    def unseen(self) -> frozenset[Card]:
        """The cards that lie face down: in the opponent's hand or in the stock."""
        face_up = [self.trump] if self.stock else []
        return frozenset(DECK).difference(self.hand, self.known, self.discard, cards_on(self.table), face_up)


def view_of(position: Position, seat: int) -> SeatView:
    theirs = position.hands[1 - seat]
    all_face_up = len(position.stock) <= 1
    return SeatView(
        rules=position.rules,
        seat=seat,
        hand=position.hands[seat],
        trump=position.trump,
        stock=len(position.stock),
        opponent=len(theirs),
        known=theirs if all_face_up else theirs & (position.seen | {position.trump}),
        discard=position.discard,
        table=position.table,
        lead=position.lead,
        attacker=position.attacker,
        taking=position.taking,
        history=position.history,
        legal=tuple(position.legal()) if seat == position.turn else (),
        bouts=position.bouts,
        result=position.result,
    )


def imagine(view: SeatView, rng: Random) -> Position:
    """A position that looks like this from the view's seat, with the unseen cards placed at random."""
    unseen = sorted(view.unseen)
    rng.shuffle(unseen)
    hidden = view.opponent - len(view.known)
    theirs = view.known.union(unseen[:hidden])
    laid = (move.laid for _, move in view.history)
    return Position(
        rules=view.rules,
        hands=(view.hand, theirs) if view.seat == 0 else (theirs, view.hand),
        stock=(*unseen[hidden:], view.trump) if view.stock else (),
        trump=view.trump,
        attacker=view.attacker,
        turn=view.turn,
        table=view.table,
        discard=view.discard,
        taking=view.taking,
        seen=view.known.union(cards_on(view.table), *laid),
        lead=view.lead,
        history=view.history,
        bouts=view.bouts,
        result=view.result,
    )
