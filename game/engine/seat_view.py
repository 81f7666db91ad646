"""What one seat knows. The computer and the board are given this, and never a position."""

from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from random import Random
from typing import NamedTuple

from game.engine.bout import Bout, History, Table, cards_on
from game.engine.cards import DECKS, Card
from game.engine.moves import Move
from game.engine.position import Hands, Lead, Position, Result, losers_of
from game.engine.seating import Out, throwers
from game.engine.variants import Rules


class Seating(NamedTuple):
    """What a view says of three or more seats. With two, all of it follows from the rest of the view."""

    counts: tuple[int, ...]
    shown: Hands
    out: Out
    defender: int
    place: int
    turn: int


@dataclass(frozen=True, slots=True)
class SeatView:
    rules: Rules
    seat: int
    hand: frozenset[Card]
    trump: Card
    stock: int
    opponent: int  # how many cards the other seats hold together
    known: frozenset[Card]  # those of them that this seat knows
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
    seating: Seating | None = None

    @property
    def counts(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        if self.seating:
            return self.seating.counts
        return (self.opponent, len(self.hand)) if self.seat else (len(self.hand), self.opponent)

    @property
    def shown(self) -> Hands:
        """The cards in each hand that all have seen. Of two seats, the other's are `known`."""
        if self.seating:
            return self.seating.shown
        own = self.hand & {self.trump}.union(*(move.laid for _, move in self.history))
        return (self.known, own) if self.seat else (own, self.known)

    @property
    def out(self) -> Out:
        if self.seating:
            return self.seating.out
        gone = tuple(seat for seat, count in enumerate(self.counts) if not count)
        return (gone,) if gone and not self.table and not self.stock else ()

    @property
    def defender(self) -> int:
        return self.seating.defender if self.seating else 1 - self.attacker

    @property
    def place(self) -> int:
        return self.seating.place if self.seating else self.attacker

    @property
    def turn(self) -> int:
        """Whose move it is, while the game goes on."""
        if self.seating:
            return self.seating.turn
        return self.seat if self.legal else 1 - self.seat

    @property
    def throwers(self) -> list[int]:
        """The seats that may throw in, in the order in which they are asked."""
        return throwers(self.rules, self.out, self.attacker, self.defender)

    @property
    def losers(self) -> tuple[int, ...] | None:
        return losers_of(self.rules, self.result)

    @property
    def unseen(self) -> frozenset[Card]:
        """The cards that lie face down: in other hands or in the stock."""
        face_up = [self.trump] if self.stock else []
        deck = frozenset(DECKS[self.rules.deck])
        return deck.difference(self.hand, self.known, self.discard, cards_on(self.table), face_up)


def view_of(position: Position, seat: int) -> SeatView:
    hands, seating = position.hands, None
    theirs = reduce(frozenset.union, hands[:seat] + hands[seat + 1 :])
    if position.rules.seats > 2:
        counts, shown = tuple(map(len, hands)), tuple(_shown(position, hand) for hand in hands)
        seating = Seating(counts, shown, position.out, position.defender, position.place, position.turn)
    # Only a lone opponent's hand can be worked out from a stock with no face-down card.
    deduced = seating is None and len(position.stock) <= 1
    return SeatView(
        rules=position.rules,
        seat=seat,
        hand=hands[seat],
        trump=position.trump,
        stock=len(position.stock),
        opponent=len(theirs),
        known=theirs if deduced else _shown(position, theirs),
        discard=position.discard,
        table=position.table,
        lead=position.lead,
        attacker=position.attacker,
        taking=position.taking,
        history=position.history,
        legal=tuple(position.legal()) if seat == position.turn else (),
        bouts=position.bouts,
        result=position.result,
        seating=seating,
    )


def _shown(position: Position, cards: frozenset[Card]) -> frozenset[Card]:
    seen = cards & position.seen
    return seen | {position.trump} if position.trump in cards else seen


def imagine(view: SeatView, rng: Random) -> Position:
    """A position that looks like this from the view's seat, with the unseen cards placed at random."""
    unseen = sorted(view.unseen)
    rng.shuffle(unseen)
    pile, shown = iter(unseen), view.shown
    hands = tuple(
        view.hand if seat == view.seat else shown[seat].union(islice(pile, count - len(shown[seat])))
        for seat, count in enumerate(view.counts)
    )
    laid = (move.laid for _, move in view.history)
    return Position(
        rules=view.rules,
        hands=hands,
        stock=(*pile, view.trump) if view.stock else (),
        trump=view.trump,
        attacker=view.attacker,
        turn=view.turn,
        table=view.table,
        discard=view.discard,
        taking=view.taking,
        seen=view.known.union(cards_on(view.table), *laid, *(shown if view.seating else ())),
        lead=view.lead,
        history=view.history,
        bouts=view.bouts,
        result=view.result,
        out=view.out,
        partners_place=None if view.place == view.attacker else view.place,
    )
