"""Builds the `Board` that the templates draw: each card, where it lies and what a tap on it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.board import talk
from game.board.buttons import Button, buttons_for, marks_for
from game.board.cards import ShownCard, face_up, in_order
from game.board.game_log import current_moves, recent_bouts
from game.board.move_input import Action, Press, can_show, can_transfer, playable, targets
from game.board.scene import Display, Player, Scene, State
from game.board.seats import Seat, others, own_seat, standings
from game.board.why_not import WhyNot
from game.engine.bout import Bout, cards_on, uncovered
from game.engine.cards import Card
from game.engine.moves import Move, Verb
from game.engine.variants import Rules


class Pair(NamedTuple):
    attack: ShownCard
    cover: ShownCard | None = None
    thrower: Player | None = None  # who laid the attacking card, where more than one could have
    seat: int | None = None  # the same one's


@dataclass(frozen=True)
class Board:
    scene: Scene
    state: State
    rules: Rules
    reader: int | None  # None is a watcher
    display: Display
    hand: list[ShownCard | None]  # None keeps the place of a laid card, so that the rest stay put
    pairs: list[Pair]
    seats: list[Seat]  # clockwise from the reader
    own: Seat | None  # the reader's, at a table of more than two, while no move is begun
    standings: list[Seat]  # once the game is over
    stock: int
    trump: ShownCard
    discard: int
    proofs: list[tuple[str, list[ShownCard]]]  # who asked for a redeal, and with what
    buttons: tuple[Button, ...]
    may_resign: bool
    places: tuple[Verb, ...]  # where a card may be dropped beside the lead
    laying: bool
    status: str
    why: str  # the answer to a press on an unplayable card
    remarks: list[talk.Remark]
    latest: str
    mover: int | None  # the seat that made the last move
    shown: Card | None  # the trump that the last move showed
    taker: int | None  # the seat that picked the last table up
    outcome: str  # "won", "lost" or "draw", once the game is over
    why_not: WhyNot | None  # while a move is awaited

    @property
    def recent_bouts(self) -> list[tuple[int, Sequence[str]]]:
        """Return the end of the log, for the panel beside the cloth. Each bout comes with its number."""
        return recent_bouts(self.scene.view, self.scene.names)

    @property
    def flights(self) -> dict[str, object]:
        """Return the attributes that tell the script where cards fly, and how to label a shown trump."""
        label = {"data-shown-label": _("shown")} if self.rules.show_trump else {}
        return {"data-mover": self.mover, "data-taker": self.taker, "data-shown": self.shown, **label}

    @property
    def fullness(self) -> str:
        return fullness(len(self.pairs) + len(self.places))

    @property
    def several_seats(self) -> bool:
        """Tell whether several other seats are drawn. After the game, only those with cards are."""
        return sum(1 for seat in self.seats if seat.held or not self.standings) > 1

    @property
    def shape(self) -> str:
        """Return the CSS classes that say how much room the other seats need."""
        most = max(len(seat.faces) for seat in self.seats)
        if self.several_seats:
            return "several open-hands" if most > 1 or self.display.show_known else "several"
        # On a phone, so many fit between the stock and the discard.
        return "wide-seats" if most > (4 if self.seats[0].player.face else 8) else ""


def fullness(places: int) -> str:
    """Return the table's CSS class. A phone fits three pairs in a row, or two between the piles."""
    return "crowded" if places > 3 else "sparse" if places < 3 else ""


def lay_out(scene: Scene, display: Display, live: bool = True) -> Board:
    """Build the board for a scene. With `live` false it is read-only, and has no buttons."""
    view, trump_suit = scene.view, scene.view.trump.suit
    # At the end the last bout stays on the table, and so is in no hand or pile.
    kept = view.bouts[-1] if scene.state is State.OVER and view.bouts and scene.resigned is None else None
    on_table = cards_on(kept.table) if kept else []
    choice, why_not = scene.choice, WhyNot(view) if live and scene.open_moves else None
    last = view.history[-1][1] if view.history and scene.resigned is None else None
    return Board(
        scene=scene,
        state=scene.state,
        rules=view.rules,
        reader=None if scene.watching else view.seat,
        display=display,
        hand=hand_for(scene, display, why_not)
        if live and scene.state is not State.OVER
        else [*face_up(view.hand.difference(on_table), trump_suit, display.sort)],
        pairs=pairs_for(scene, kept),
        seats=others(scene, display, on_table),
        own=own_seat(scene)
        if view.rules.seats > 2 and not scene.choice.begun and not scene.watching
        else None,
        standings=standings(scene) if scene.state is State.OVER and live else [],
        stock=view.stock,
        trump=ShownCard(view.trump, trump_suit),
        discard=len(view.discard.difference(on_table)),
        proofs=[(scene.players[seat].name, face_up(hand, None, "suit")) for seat, hand in scene.proofs],
        buttons=tuple(buttons_for(scene)) if live else (),
        may_resign=live and scene.state in (State.READER, State.REDEAL) and not scene.resigning,
        places=drop_places(scene),
        laying=bool(scene.choice.laid),
        status=talk.status(scene),
        why=why_not.card(choice.why, choice.laid) if why_not and choice.why else "",
        remarks=talk.remarks(scene, why_not),
        latest=talk.latest(scene),
        mover=view.history[-1][0] if view.history else None,
        shown=last.cards[0] if last and last.verb is Verb.SHOW else None,
        taker=view.bouts[-1].defender if view.bouts and view.bouts[-1].taken else None,
        outcome=_outcome(scene),
        why_not=why_not,
    )


def hand_for(scene: Scene, display: Display, why_not: WhyNot | None) -> list[ShownCard | None]:
    """Return the hand of a game in progress, each card with what a press on it does."""
    trump_suit, choice, legal = scene.view.trump.suit, scene.choice, scene.open_moves
    cards = in_order(scene.view.hand, trump_suit, display.sort)
    if not (legal or choice.begun or scene.offered or scene.advice):
        return [ShownCard(card, trump_suit, Press(Action.CARD, (card,)), enabled=False) for card in cards]
    active, advised = playable(legal, choice), scene.advice.revealed if scene.advice else ()

    def shown(card: Card) -> ShownCard | None:
        if card in choice.laid:
            return None
        if card in scene.offered:
            return ShownCard(card, trump_suit, Press(Action.UNDO, (card,)), not scene.resigning, "raised")
        if why_not and card not in active:
            return ShownCard(
                card, trump_suit, Press(Action.WHY, (card,)), why=why_not.card(card, choice.laid)
            )
        free = card in active and not choice.laid
        covers, transfers = (tuple(targets(legal, card)), can_transfer(legal, card)) if free else ((), False)
        shows = free and can_show(legal, card)
        press = Press(Action.UNDO if card == choice.raised else Action.CARD, (card,))
        marks = "raised" if card == choice.raised else marks_for(scene, press, card in advised)
        misses = tuple(_misses(scene, card, covers, why_not)) if why_not else ()
        return ShownCard(
            card, trump_suit, press, card in active, marks, covers, transfers, shows, misses=misses
        )

    return [shown(card) for card in cards]


def drop_places(scene: Scene) -> tuple[Verb, ...]:
    """Return the ways of passing the attack on that are open. Each has its place beside the lead."""
    verbs = set() if scene.choice.laid else {move.verb for move in scene.open_moves}
    return tuple(verb for verb in (Verb.TRANSFER, Verb.SHOW) if verb in verbs)


def _misses(scene: Scene, card: Card, covers: tuple[Card, ...], why_not: WhyNot) -> Iterator[tuple[str, str]]:
    """Yield the places where a defender's playable card would make some other move than the one meant."""
    view = scene.view
    for target in uncovered(view.table) if view.seat == view.defender else ():
        if target not in covers:
            reason = why_not.move(Move(Verb.BEAT, (target, card)))
            yield str(target), reason or _("Finish the transfer, or take it back first.")
    for verb in drop_places(scene):
        if reason := why_not.move(Move(verb, (card,))):
            yield verb, reason


def pairs_for(scene: Scene, kept: Bout | None = None) -> list[Pair]:
    choice, trump_suit = scene.choice, scene.view.trump.suit
    table, moves = (kept.table, kept.moves) if kept else (scene.view.table, current_moves(scene.view))
    open_to_tap = not scene.resigning
    coverable = targets(scene.open_moves, choice.raised)
    advised = scene.advice.cards[0] if scene.advice and scene.advice.verb is Verb.BEAT else None

    def attack(card: Card) -> ShownCard:
        press = Press(Action.TARGET, (card,))
        out_of_reach = choice.raised and card not in coverable and card in uncovered(table)
        marks = "shaded" if out_of_reach and coverable else marks_for(scene, press, card == advised)
        return ShownCard(card, trump_suit, press if card in coverable else None, marks=marks)

    seats = () if scene.one_on_one else moves
    laid_by = {card: (scene.players[seat], seat) for seat, move in seats for card in move.laid}
    pairs = [
        Pair(attack(card), ShownCard(cover, trump_suit) if cover else None, *laid_by.get(card, (None, None)))
        for card, cover in table
    ]
    laid = [
        ShownCard(card, trump_suit, Press(Action.UNDO, (card,)), open_to_tap, "laid") for card in choice.laid
    ]
    return pairs + [Pair(card) for card in laid]


def _outcome(scene: Scene) -> str:
    if scene.state is not State.OVER or scene.watching:
        return ""
    losers = scene.view.losers
    return "draw" if not losers else "lost" if scene.view.seat in losers else "won"
