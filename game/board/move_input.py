"""Turns presses into a move. Everything is looked up in the legal moves, so no rule is repeated here."""

from collections.abc import Collection, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from game.engine.cards import Card, parse_card, parse_cards
from game.engine.moves import PASS, TAKE, Move, Verb


class Action(StrEnum):
    DEAL = "deal"
    REDEAL = "redeal"
    KEEP = "keep"
    CARD = "card"
    TARGET = "target"
    TRANSFER = "transfer"
    SHOW = "show"
    CONFIRM = "confirm"
    UNDO = "undo"
    TAKE = "take"
    PASS = "pass"
    CONTINUE = "continue"
    RESIGN = "resign"
    AGAIN = "again"
    STRONGER = "stronger"
    HINT = "hint"
    SKIP = "skip"
    PRESET = "preset"
    WHY = "why"


# The presses that `advance` handles.
MOVING = {
    Action.CARD,
    Action.TARGET,
    Action.TRANSFER,
    Action.SHOW,
    Action.CONFIRM,
    Action.UNDO,
    Action.TAKE,
    Action.PASS,
    Action.WHY,
}


class NotAllowed(ValueError):
    """The press is not allowed in this position."""


class Press(NamedTuple):
    """A pressed control. `card 8s 6s` is the 8s dropped on the 6s; `transfer 6h`, the 6h dropped beside."""

    action: Action
    cards: tuple[Card, ...] = ()

    def __str__(self) -> str:
        return " ".join((self.action, *map(str, self.cards)))


def parse_press(text: str) -> Press:
    """Read a button's value. Raises ValueError on nonsense."""
    word, _, cards = text.strip().partition(" ")
    return Press(Action(word), parse_cards(cards))


class PartialMove(NamedTuple):
    """A move that is begun and not yet made."""

    laid: tuple[Card, ...] = ()  # put down for a lead, a throw-in or a transfer
    raised: Card | None = None  # a defender's card that has more than one use, or that may be shown
    armed: Press | None = None  # a press that waits to be confirmed by a second one
    why: Card | None = None  # an unplayable card that was pressed without JavaScript

    @property
    def begun(self) -> bool:
        return bool(self.laid or self.raised or self.armed)

    def to_json(self) -> dict[str, str | None]:
        laid, raised, armed, why = self
        return {
            "laid": " ".join(map(str, laid)),
            "raised": str(raised) if raised else None,
            "armed": str(armed) if armed else None,
        } | ({"why": str(why)} if why else {})

    def to_form(self) -> dict[str, str]:
        return {name: text for name, text in self.to_json().items() if text}

    @classmethod
    def parse(cls, data: Mapping[str, Any]) -> "PartialMove":
        """Read what `to_json` or `to_form` wrote. Raises ValueError on nonsense."""
        laid, raised, armed = data.get("laid", ""), data.get("raised"), data.get("armed")
        return cls(
            parse_cards(" ".join(laid) if isinstance(laid, list) else laid),  # older solo games have a list
            None if raised is None else parse_card(raised),
            None if armed is None else parse_press(armed),
            parse_card(data["why"]) if "why" in data else None,
        )

    @classmethod
    def posted(cls, form: Mapping[str, Any]) -> "PartialMove | None":
        """Read the half-made move that the page has kept to itself, if it says. Raises ValueError."""
        return cls.parse(form)._replace(why=None) if "laid" in form else None

    def leads_to(self, move: Move) -> bool:
        """Tell whether the move has all the cards that are laid or raised."""
        return {*self.laid, self.raised} - {None} <= set(move.revealed)

    def allowed(self, legal: Sequence[Move]) -> "PartialMove":
        """Return it, or raise NotAllowed unless it begins one of these moves."""
        laid, raised, armed, _why = self
        if (
            (laid and (raised or all(move.cards != tuple(sorted(laid)) for move in _extending(legal, laid))))
            or (raised and not targets(legal, raised) and not can_show(legal, raised))
            or (armed and not intended(legal, self))
        ):
            raise NotAllowed("no legal move begins so")
        return self

    def checked(self, legal: Sequence[Move], hand: Collection[Card]) -> "PartialMove":
        """Return it, or raise ValueError unless a player with this hand could have begun it."""
        if self.laid and all(tuple(sorted(self.laid)) != move.laid for move in legal):
            raise ValueError("the laid cards make no move")
        if self.raised is not None and self.raised not in hand:
            raise ValueError("the raised card is not in the hand")
        return self


def playable(legal: Sequence[Move], choice: PartialMove) -> frozenset[Card]:
    """Return the cards in hand that may be tapped now."""
    moves = _extending(legal, choice.laid) if choice.laid else legal
    return frozenset(card for move in moves for card in move.revealed).difference(choice.laid)


def targets(legal: Sequence[Move], card: Card | None) -> list[Card]:
    """Return the cards on the table that this one can cover."""
    return [move.cards[0] for move in legal if move.verb is Verb.BEAT and move.cards[1] == card]


def can_transfer(legal: Sequence[Move], card: Card | None) -> bool:
    return card is not None and Move(Verb.TRANSFER, (card,)) in legal


def can_show(legal: Sequence[Move], card: Card | None) -> bool:
    return card is not None and Move(Verb.SHOW, (card,)) in legal


def intended(legal: Sequence[Move], choice: PartialMove) -> Move | None:
    """Return the move that the laid and raised cards stand for, if it is complete."""
    press = choice.armed or Press(Action.CONFIRM)
    try:
        outcome = _outcome(legal, choice, press)
    except NotAllowed:
        return None
    return outcome if isinstance(outcome, Move) else None


def advance(
    legal: Sequence[Move], choice: PartialMove, press: Press, twice: bool = False
) -> PartialMove | Move:
    """Return the move or half-made move after a press. With `twice`, a move takes a second press."""
    if choice.armed and press == Press(Action.UNDO):
        return choice._replace(armed=None, why=None)
    if choice.armed and (move := intended(legal, choice)) and press in (choice.armed, *_confirming(move)):
        return move
    outcome = _outcome(legal, choice, press)
    if not twice or not isinstance(outcome, Move):
        return outcome
    match press:
        case (Action.CARD, (card, target)):  # dropped on its target, and confirmed by a tap on that
            return PartialMove(raised=card, armed=Press(Action.TARGET, (target,)))
        case (Action.CARD, _):
            return PartialMove(choice.laid, armed=press)
        case (Action.TRANSFER, (card,)):
            return PartialMove((card,))
        case (Action.SHOW, (card,)):
            return PartialMove(raised=card)
        case (Action.TAKE | Action.PASS, _):
            return PartialMove(armed=press)
    return outcome  # any other press follows a raised or a laid card, and so is the second


def _confirming(move: Move) -> list[Press]:
    if move.verb is Verb.BEAT:
        return [Press(Action.TARGET, move.cards[:1]), Press(Action.CONFIRM)]
    return [Press(Action.CONFIRM)] if move.laid else []


def _outcome(legal: Sequence[Move], choice: PartialMove, press: Press) -> PartialMove | Move:
    laid, raised = choice.laid, choice.raised
    match press:
        case (Action.CARD, (card, target)) if not laid and target in targets(legal, card):
            return Move(Verb.BEAT, (target, card))
        case (Action.CARD, (card,)) if not laid and can_show(legal, card):
            return PartialMove(raised=card)
        case (Action.CARD, (card,)) if card in playable(legal, choice):
            covers = [] if laid else targets(legal, card)
            if not covers:
                return _lay(legal, (*laid, card))
            if len(covers) > 1 or can_transfer(legal, card):
                return PartialMove(raised=card)
            return Move(Verb.BEAT, (covers[0], card))
        case (Action.TARGET, (target,)) if raised and target in targets(legal, raised):
            return Move(Verb.BEAT, (target, raised))
        case (Action.TRANSFER, ()) if raised and can_transfer(legal, raised):
            return _lay(legal, (raised,))
        case (Action.TRANSFER, (card,)) if not laid and can_transfer(legal, card):
            return _lay(legal, (card,))
        case (Action.SHOW, ()) if raised and can_show(legal, raised):
            return Move(Verb.SHOW, (raised,))
        case (Action.SHOW, (card,)) if not laid and can_show(legal, card):
            return Move(Verb.SHOW, (card,))
        case (Action.CONFIRM, ()) if laid:
            return min(_extending(legal, laid), key=lambda move: len(move.cards))
        case (Action.UNDO, ()):
            return PartialMove(laid[:-1])
        case (Action.UNDO, (card,)) if card in laid or card == raised:
            return PartialMove(tuple(other for other in laid if other != card))
        case (Action.WHY, (card,)) if legal and card not in playable(legal, choice):
            return choice._replace(why=card)
        case (Action.TAKE, ()) if TAKE in legal:
            return TAKE
        case (Action.PASS, ()) if PASS in legal and not laid:
            return PASS
    raise NotAllowed(str(press))


def _extending(legal: Sequence[Move], laid: tuple[Card, ...]) -> list[Move]:
    return [move for move in legal if move.verb is not Verb.BEAT and set(laid) <= set(move.laid)]


def _lay(legal: Sequence[Move], laid: tuple[Card, ...]) -> PartialMove | Move:
    moves = _extending(legal, laid)
    return moves[0] if len(moves) == 1 else PartialMove(laid)
