"""What claims are made from: the playouts of two moves in the same deals."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from game.coach.kinds import Kind
from game.engine.bout import Bout, cards_on
from game.engine.cards import DECKS, RANKS, SPADES, Card
from game.engine.moves import TAKE, Move
from game.engine.position import Position
from game.engine.seat_view import SeatView
from game.engine.seating import side_of

JACK = RANKS.index("J")  # the least rank that counts as high


def is_untrumpable(view: SeatView, card: Card) -> bool:
    """Return whether the card is a spade in a game where only spades cover spades."""
    return view.rules.spades_only and card.suit == SPADES


def height(view: SeatView, card: Card) -> float:
    """Scale a rank from 0 for the deck's lowest to 1 for an ace."""
    deck = DECKS[view.rules.deck]
    return (card.rank - deck[0].rank) / (deck[-1].rank - deck[0].rank)


def worth(view: SeatView, card: Card) -> float:
    """Price a card, the lowest trump being 1. An ace that no trump covers is as dear as a middling trump."""
    if card.suit == view.trump.suit:
        return 1 + height(view, card)
    return (1.4 if is_untrumpable(view, card) else 0.8) * height(view, card)


class Playout:
    """One move and what follows it, in one deal."""

    def __init__(self, line: Sequence[Position]) -> None:
        self.line, self.start, self.after, self.last = line, line[0], line[1], line[-1]
        self.end = next(position for position in line[1:] if not position.table)  # of this bout
        self.seat, self.bout = self.start.turn, self.end.bouts[-1]
        self.move = self.after.history[-1][1]
        self.replies = self.end.history[len(self.start.history) + 1 :]  # to the end of the bout

    @property
    def kept(self) -> frozenset[Card]:
        """The mover's hand after the bout."""
        return self.end.hands[self.seat]

    @property
    def takes(self) -> bool:
        return self.bout.taken and self.bout.defender == self.seat

    @property
    def leads_next(self) -> bool:
        return self.end.outcome is None and self.end.attacker == self.seat

    @property
    def later_bouts(self) -> tuple[Bout, ...]:
        return self.last.bouts[len(self.end.bouts) :]


class Basis(Enum):
    """What the truth of a claim depends on, besides the mover's view."""

    DEAL = auto()  # where the unseen cards lie
    PLAY = auto()  # that, and the moves that follow


class Claim(NamedTuple):
    kind: Kind
    weight: float  # how much it would matter if it were sure, a low trump being 1
    cards: Iterable[Card] = ()
    holds: Callable[[Playout], bool] | None = None  # None if the view shows it for one move and not the other
    basis: Basis = Basis.PLAY
    suit: int | None = None


class Comparison:
    """Two moves, `good` and `bad`, and their playouts, `better` and `worse`, deal by deal."""

    def __init__(self, view: SeatView, better: list[Playout], worse: list[Playout], is_open: bool) -> None:
        self.view, self.better, self.worse, self.is_open = view, better, worse, is_open
        self.good, self.bad = better[0].move, worse[0].move
        self.allies = side_of(view.rules, view.seat)
        self.opponents = [seat for seat in range(view.rules.seats) if seat not in self.allies]
        # The other side's cards that the mover knows.
        self.known = sorted(
            card for card in self.opponents_cards(better[0].start) if is_open or card in view.known
        )
        self.hands_are_known = len(view.known) == view.opponent

    def mean(self, matters: Callable[[Playout, Playout], float]) -> float:
        """Average a function of the better move's playout and the worse one's over the deals."""
        return fmean(map(matters, self.better, self.worse))

    def opponents_cards(self, position: Position) -> frozenset[Card]:
        return frozenset().union(*(position.hands[seat] for seat in self.opponents))

    def left_by(self, move: Move) -> frozenset[Card]:
        """Return the mover's hand right after the move."""
        return (
            self.view.hand.union(cards_on(self.view.table)) if move == TAKE else self.view.hand - {*move.laid}
        )

    def is_trump(self, card: Card) -> bool:
        return card.suit == self.view.trump.suit

    def trumps(self, cards: Iterable[Card]) -> list[Card]:
        """List the trumps among the cards, the highest first."""
        return sorted(filter(self.is_trump, cards), reverse=True)

    def height(self, card: Card) -> float:
        return height(self.view, card)

    def worth(self, card: Card) -> float:
        return worth(self.view, card)
