"""From a scene to what the template draws: each card, where it lies and what a tap on it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.board import talk
from game.board.buttons import Button, buttons_for, marks_for
from game.board.laying import Action, Press, playable, targets
from game.board.scene import Scene, State
from game.board.wording import SUIT_NAMES, card_count
from game.engine.bout import Table, cards_on
from game.engine.cards import Card
from game.engine.moves import Verb
from game.visitor.preferences import Preferences


class Shown(NamedTuple):
    """A face-up card. With a `press` it is a button."""

    card: Card
    trump_suit: int | None
    press: Press | None = None
    enabled: bool = True
    marks: str = ""  # CSS classes
    covers: tuple[Card, ...] = ()  # where it may be dropped


class Pair(NamedTuple):
    attack: Shown
    cover: Shown | None = None


@dataclass(frozen=True)
class Board:
    state: State
    hand: list[Shown | None]  # None keeps the place of a laid card, so that the rest stay put
    pairs: list[Pair]
    opponent_count: int
    opponent_faces: list[Shown]
    stock: int
    trump: Shown
    discard: int
    proofs: list[list[Shown]]
    buttons: list[Button]
    may_resign: bool
    laying: bool
    status: str
    remarks: list[talk.Remark]
    latest: str
    swept_to: str  # where the last bout's cards went: "discard", "hand" or "opponent"
    outcome: str  # "won", "lost" or "draw", once the game is over

    @cached_property
    def labels(self) -> dict[str, str]:
        trump_suit = SUIT_NAMES[self.trump.card.suit]
        stock = {"count": self.stock, "suit": trump_suit}
        return {
            "opponent": _("Computer: %(cards)s") % {"cards": card_count(self.opponent_count)},
            "stock": _("Cards in the stock: %(count)s. Trumps: %(suit)s") % stock,
            "stock_short": _("Stock: %(count)s") % stock if self.stock else _("Trumps"),
            "discard": _("Cards in the discard: %(count)s") % {"count": self.discard},
            "discard_short": _("Discard: %(count)s") % {"count": self.discard},
            "table": _("On the table"),
            "hand": _("Your hand"),
        }

    @property
    def stock_backs(self) -> int:
        """A pile is drawn with a few cards, more as it thickens."""
        return ceil((self.stock - 1) / 6)

    @property
    def discard_backs(self) -> int:
        return min(self.discard, 1 + self.discard // 4)

    @property
    def opponent_backs(self) -> int:
        return self.opponent_count - len(self.opponent_faces)


def lay_out(scene: Scene, preferences: Preferences, live: bool = True) -> Board:
    """`live` is false for a board that is only looked at: it has no buttons."""
    view, trump_suit = scene.view, scene.view.trump.suit
    over = scene.state is State.OVER
    # At the end the last bout stays on the table, and so is in no hand or pile.
    kept = view.bouts[-1] if over and view.bouts and not scene.resigned else None
    on_table = cards_on(kept.table) if kept else []
    faces = scene.revealed or (view.known & _picked_up(scene) if preferences.show_known else frozenset())
    return Board(
        state=scene.state,
        hand=_hand(scene, in_order(view.hand.difference(on_table), trump_suit, preferences.sort), live),
        pairs=_pairs(scene, kept.table if kept else view.table),
        opponent_count=view.opponent - len(view.known.intersection(on_table)),
        opponent_faces=face_up(faces.difference(on_table), trump_suit, preferences.sort),
        stock=view.stock,
        trump=Shown(view.trump, trump_suit),
        discard=len(view.discard.difference(on_table)),
        proofs=[face_up(hand, None, "suit") for hand in scene.proofs],
        buttons=buttons_for(scene) if live else [],
        may_resign=live and scene.state in (State.VISITOR, State.REDEAL) and not scene.resigning,
        laying=bool(scene.choice.laid),
        status=talk.status(scene),
        remarks=talk.remarks(scene),
        latest=talk.latest(scene),
        swept_to=_swept_to(scene),
        outcome=""
        if not over
        else "draw"
        if view.result == "draw"
        else "won"
        if view.result == view.seat
        else "lost",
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


def _picked_up(scene: Scene) -> frozenset[Card]:
    """Cards seen on their way into a hand. The rest of what can be deduced is left to the player."""
    laid = (move.laid for _seat, move in scene.view.history)
    return frozenset([scene.view.trump]).union(*laid)


def _hand(scene: Scene, cards: list[Card], live: bool) -> list[Shown | None]:
    view, choice = scene.view, scene.choice
    if scene.state is State.OVER or not live:
        return [Shown(card, view.trump.suit) for card in cards]
    legal = scene.open_moves
    active, advised = playable(legal, choice), scene.advice.laid if scene.advice else ()

    def shown(card: Card) -> Shown | None:
        if card in choice.laid:
            return None
        if card == choice.raised:
            return Shown(card, view.trump.suit, Press(Action.UNDO, (card,)), bool(legal), "raised")
        press = Press(Action.CARD, (card,))
        covers = tuple(targets(legal, card)) if card in active and not choice.laid else ()
        return Shown(
            card, view.trump.suit, press, card in active, marks_for(scene, press, card in advised), covers
        )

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


def _swept_to(scene: Scene) -> str:
    if not scene.view.bouts:
        return ""
    last = scene.view.bouts[-1]
    return "discard" if not last.taken else "hand" if last.defender == scene.view.seat else "opponent"
