"""From a scene to what the template draws: each card, where it lies and what a tap on it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.board import talk
from game.board.buttons import Button, buttons_for, marks_for
from game.board.display import Display
from game.board.laying import Action, Press, can_transfer, playable, targets
from game.board.scene import Player, Scene, State
from game.board.wording import SUIT_NAMES, card_count
from game.engine.bout import Table, cards_on
from game.engine.cards import SUITS, Card
from game.engine.moves import Verb


class Shown(NamedTuple):
    """A face-up card. With a `press` it is a button."""

    card: Card
    trump_suit: int | None
    press: Press | None = None
    enabled: bool = True
    marks: str = ""  # CSS classes
    covers: tuple[Card, ...] = ()  # where it may be dropped
    transfers: bool = False  # it may be dropped beside the lead

    @property
    def trump(self) -> bool:
        return self.card.suit == self.trump_suit

    @property
    def classes(self) -> str:
        return f"card suit-{SUITS[self.card.suit]}{' trump' if self.trump else ''} {self.marks}".rstrip()


class Pair(NamedTuple):
    attack: Shown
    cover: Shown | None = None


class Seat(NamedTuple):
    """Another player, as the reader sees them."""

    number: int
    player: Player
    count: int  # type: ignore[assignment]
    faces: list[Shown]  # those of the cards that are shown
    says: str

    @property
    def label(self) -> str:
        return f"{self.player.name}: {card_count(self.count)}"


@dataclass(frozen=True)
class Board:
    state: State
    reader: int
    display: Display
    hand: list[Shown | None]  # None keeps the place of a laid card, so that the rest stay put
    pairs: list[Pair]
    seats: list[Seat]  # clockwise from the reader
    stock: int
    trump: Shown
    discard: int
    proofs: list[tuple[str, list[Shown]]]  # who asked for a redeal, and with what
    buttons: list[Button]
    may_resign: bool
    may_transfer: bool
    laying: bool
    status: str
    remarks: list[talk.Remark]
    latest: str
    mover: int | None  # the seat that made the last move
    taker: int | None  # the seat that picked the last table up
    outcome: str  # "won", "lost" or "draw", once the game is over

    @property
    def flights(self) -> dict[str, int | None]:
        """The attributes that tell a script where cards fly from, and to."""
        return {"data-mover": self.mover, "data-taker": self.taker}

    @property
    def crowded(self) -> bool:
        """The table has more than one row of a phone holds."""
        return len(self.pairs) + self.may_transfer > 3

    @property
    def wide_seats(self) -> bool:
        """Another seat shows more cards than fit between the stock and the discard on a phone."""
        return any(len(seat.faces) > 8 for seat in self.seats)

    @property
    def stock_label(self) -> str:
        stock = {"count": self.stock, "suit": SUIT_NAMES[self.trump.card.suit]}
        return _("Cards in the stock: %(count)s. Trumps: %(suit)s") % stock

    @property
    def stock_backs(self) -> int:
        """A pile is drawn with a few cards, more as it thickens."""
        return ceil((self.stock - 1) / 6)

    @property
    def discard_backs(self) -> int:
        return min(self.discard, 1 + self.discard // 4)


def lay_out(scene: Scene, display: Display, live: bool = True) -> Board:
    """`live` is false for a board that is only looked at: it has no buttons."""
    view, trump_suit = scene.view, scene.view.trump.suit
    # At the end the last bout stays on the table, and so is in no hand or pile.
    kept = view.bouts[-1] if scene.state is State.OVER and view.bouts and scene.resigned is None else None
    on_table = cards_on(kept.table) if kept else []
    return Board(
        state=scene.state,
        reader=view.seat,
        display=display,
        hand=_hand(scene, in_order(view.hand.difference(on_table), trump_suit, display.sort), live),
        pairs=_pairs(scene, kept.table if kept else view.table),
        seats=[_seat(scene, display, 1 - view.seat, on_table)],
        stock=view.stock,
        trump=Shown(view.trump, trump_suit),
        discard=len(view.discard.difference(on_table)),
        proofs=[(scene.players[seat].name, face_up(hand, None, "suit")) for seat, hand in scene.proofs],
        buttons=buttons_for(scene) if live else [],
        may_resign=live and scene.state in (State.READER, State.REDEAL) and not scene.resigning,
        may_transfer=not scene.choice.laid and any(move.verb is Verb.TRANSFER for move in scene.open_moves),
        laying=bool(scene.choice.laid),
        status=talk.status(scene),
        remarks=talk.remarks(scene),
        latest=talk.latest(scene),
        mover=view.history[-1][0] if view.history else None,
        taker=view.bouts[-1].defender if view.bouts and view.bouts[-1].taken else None,
        outcome=_outcome(scene),
    )


def in_order(cards: Iterable[Card], trump_suit: int | None, sort: str) -> list[Card]:
    """Trumps come last, together. By suit, the colours alternate as far as they can."""
    if sort == "rank":
        return sorted(cards, key=lambda card: (card.suit == trump_suit, card))
    spades, hearts, diamonds, clubs = range(4)
    cycle = [spades, hearts, clubs, diamonds]
    start = 0 if trump_suit is None else cycle.index(trump_suit) + 1
    return sorted(cards, key=lambda card: ((cycle.index(card.suit) - start) % len(cycle), card))


def face_up(cards: Iterable[Card], trump_suit: int | None, sort: str) -> list[Shown]:
    return [Shown(card, trump_suit) for card in in_order(cards, trump_suit, sort)]


def _seat(scene: Scene, display: Display, number: int, on_table: list[Card]) -> Seat:
    view = scene.view
    remembered = view.known & _picked_up(scene) if display.show_known else frozenset()
    faces = face_up(
        scene.revealed.get(number, remembered).difference(on_table), view.trump.suit, display.sort
    )
    count = view.opponent - len(view.known.intersection(on_table))
    return Seat(number, scene.players[number], count, faces, talk.said_by(scene, number))


def _picked_up(scene: Scene) -> frozenset[Card]:
    """Cards seen on their way into a hand. The rest of what can be deduced is left to the player."""
    laid = (move.laid for _seat, move in scene.view.history)
    return frozenset([scene.view.trump]).union(*laid)


def _hand(scene: Scene, cards: list[Card], live: bool) -> list[Shown | None]:
    trump_suit, choice = scene.view.trump.suit, scene.choice
    if scene.state is State.OVER or not live:
        return [Shown(card, trump_suit) for card in cards]
    legal = scene.open_moves
    active, advised = playable(legal, choice), scene.advice.laid if scene.advice else ()

    def shown(card: Card) -> Shown | None:
        if card in choice.laid:
            return None
        free = card in active and not choice.laid
        covers, transfers = (tuple(targets(legal, card)), can_transfer(legal, card)) if free else ((), False)
        if card == choice.raised:
            return Shown(
                card, trump_suit, Press(Action.UNDO, (card,)), bool(legal), "raised", covers, transfers
            )
        press = Press(Action.CARD, (card,))
        marks = marks_for(scene, press, card in advised)
        return Shown(card, trump_suit, press, card in active, marks, covers, transfers)

    return [shown(card) for card in cards]


def _pairs(scene: Scene, table: Table) -> list[Pair]:
    choice, trump_suit = scene.choice, scene.view.trump.suit
    open_to_tap = not scene.resigning
    coverable = targets(scene.open_moves, choice.raised)
    advised = scene.advice.cards[0] if scene.advice and scene.advice.verb is Verb.BEAT else None

    def attack(card: Card) -> Shown:
        press = Press(Action.TARGET, (card,))
        marks = marks_for(scene, press, card == advised)
        return Shown(card, trump_suit, press if card in coverable else None, marks=marks)

    pairs = [Pair(attack(card), Shown(cover, trump_suit) if cover else None) for card, cover in table]
    laid = [Shown(card, trump_suit, Press(Action.UNDO, (card,)), open_to_tap, "laid") for card in choice.laid]
    return pairs + [Pair(card) for card in laid]


def _outcome(scene: Scene) -> str:
    if scene.state is not State.OVER:
        return ""
    return {"draw": "draw", scene.view.seat: "won"}.get(scene.view.result, "lost")
