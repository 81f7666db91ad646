"""What one seat knows. The computer and the board are given this, and never a position."""

from dataclasses import dataclass, field
from itertools import islice
from random import Random

from game.engine.bout import Bout, History, Table, cards_on
from game.engine.cards import DECKS, Card
from game.engine.moves import Move
from game.engine.position import Hands, Lead, Outcome, Position, Result, two_seat_result
from game.engine.seating import Out, throwers
from game.engine.variants import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class SeatView:
    """A position without the cards that are hidden from `seat`. Its fields are named as in `Position`."""

    rules: Rules
    seat: int
    hand: frozenset[Card]
    trump: Card
    stock: int  # a count, which includes the turned-up card
    counts: tuple[int, ...]  # the size of each seat's hand
    shown: Hands  # each seat's cards that all have seen, or that this seat can deduce: see `view_of`
    discard: frozenset[Card]
    table: Table
    lead: Lead
    attacker: int
    defender: int
    place: int
    turn: int
    out: Out
    taking: bool
    history: History
    legal: tuple[Move, ...]  # empty out of turn
    # These two follow from the fields above, so JSON does not carry them.
    bouts: tuple[Bout, ...] = field(default=(), compare=False)
    outcome: Outcome | None = field(default=None, compare=False)

    @property
    def opponent(self) -> int:
        """How many cards the other seats hold together."""
        return sum(self.counts) - len(self.hand)

    @property
    def known(self) -> frozenset[Card]:
        """The cards that this seat knows the other seats to hold."""
        return frozenset().union(*(cards for seat, cards in enumerate(self.shown) if seat != self.seat))

    @property
    def unseen(self) -> frozenset[Card]:
        """The cards that lie face down: in other hands or in the stock."""
        face_up = [self.trump] if self.stock else []
        deck = frozenset(DECKS[self.rules.deck])
        return deck.difference(self.hand, self.known, self.discard, cards_on(self.table), face_up)

    @property
    def throwers(self) -> list[int]:
        """The seats that may throw in, in the order in which they are asked."""
        return throwers(self.rules, self.out, self.attacker, self.defender)

    @property
    def losers(self) -> tuple[int, ...] | None:
        return self.outcome.losers if self.outcome else None

    @property
    def result(self) -> Result:
        return two_seat_result(self.rules, self.outcome)

    def beats(self, cover: Card, target: Card) -> bool:
        return self.rules.beats(cover, target, self.trump)


def view_of(position: Position, seat: int) -> SeatView:
    """Return what the seat can see or deduce of the position."""
    public = position.seen | {position.trump}
    shown = [hand & public for hand in position.hands]
    # With no face-down card in the stock, a lone opponent holds all the rest. Among several, it is a secret.
    if position.rules.seats == 2 and len(position.stock) <= 1:
        shown[1 - seat] = position.hands[1 - seat]
    return SeatView(
        rules=position.rules,
        seat=seat,
        hand=position.hands[seat],
        trump=position.trump,
        stock=len(position.stock),
        counts=tuple(map(len, position.hands)),
        shown=tuple(shown),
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
        legal=tuple(position.legal()) if seat == position.turn else (),
        bouts=position.bouts,
        outcome=position.outcome,
    )


def imagine(view: SeatView, rng: Random) -> Position:
    """Return a position that gives this view, with the unseen cards placed at random."""
    unseen = sorted(view.unseen)
    rng.shuffle(unseen)
    pile, shown = iter(unseen), view.shown
    hands = tuple(
        view.hand if seat == view.seat else shown[seat].union(islice(pile, count - len(shown[seat])))
        for seat, count in enumerate(view.counts)
    )
    revealed = (move.revealed for _, move in view.history)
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
        seen=frozenset(cards_on(view.table)).union(*revealed, *shown),
        lead=view.lead,
        history=view.history,
        bouts=view.bouts,
        outcome=view.outcome,
        out=view.out,
        partners_place=None if view.place == view.attacker else view.place,
    )
