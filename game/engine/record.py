"""A game as it is stored and shared: the real deck and the moves. All else is derived by replaying it."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any

from game.engine.cards import DECK, Card
from game.engine.deal import (
    Deck,
    dealing_order,
    dealt_hand,
    may_redeal,
    next_dealer_and_leader,
    opening,
    shuffle,
)
from game.engine.faults import Fault, Malformed, quote
from game.engine.json_fields import as_seat, check_in_deck, read, read_cards
from game.engine.moves import PASS, Move, parse_move
from game.engine.position import Position
from game.engine.refusals import EXPLANATIONS, IllegalMove
from game.engine.variants import Rules, rules_from_json, rules_to_json

VERSION = 1
_spelled = lru_cache(maxsize=4096)(str)  # a card or a move


class BadMove(Malformed):
    """A record's first misspelled or illegal move, and its index."""

    def __init__(self, index: int, sentence: str, **facts: object) -> None:
        super().__init__(sentence, **facts)
        self.index = index


@dataclass(frozen=True)
class Record:
    deck: Deck
    rules: Rules = field(default_factory=Rules)
    first: int | None = None
    moves: tuple[Move, ...] = ()
    resigned: int | None = None
    secret: str | None = None
    cut: str = ""
    redeals: tuple[int, ...] = ()
    dealer: int | None = None  # with three or more seats; None is the last of them

    @classmethod
    def dealt(
        cls, rules: Rules, secret: str, cut: str = "", first: int | None = None, dealer: int | None = None
    ) -> "Record":
        """Start a new game, shuffled from the secret and the cut."""
        deck = shuffle(secret, cut, 0, rules.deck, rules.trump_suits)
        return cls(deck, rules, first, secret=secret, cut=cut, dealer=dealer)

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The deal, then the position after each move. A resignation is not among them."""
        return tuple(self._played())

    @cached_property
    def latest(self) -> tuple[Position, ...]:
        """The last two of `positions`: all that play needs, in a small part of the memory."""
        return tuple(deque(self._played(), maxlen=2))

    @cached_property
    def legal(self) -> list[Move]:
        return self.replay().legal()

    @cached_property
    def choices(self) -> tuple[tuple[int, int], ...]:
        """Each move's index among the legal moves, and how many of those there were."""
        legal = (before.legal() for before, _after in pairwise(self._played()))
        return tuple((moves.index(move), len(moves)) for moves, move in zip(legal, self.moves, strict=True))

    @property
    def against_durak(self) -> bool:
        """Whether the first lead goes against the dealer, who lost the last game."""
        order = dealing_order(self.rules.seats, self.dealer)
        return self.rules.seats > 2 and self.first == order[-2]

    def replay(self) -> Position:
        """Return the current position, with any resignation applied. Raises Malformed."""
        position = self.latest[-1]
        if self.resigned is None:
            return position
        if position.outcome is not None:
            raise Malformed(Fault.RESIGNED_LATE)
        return position.resign(self.resigned)

    def then(self, move: Move) -> "Record":
        """Return the record with one more move, without replaying the earlier ones."""
        record, position = replace(self, moves=(*self.moves, move)), self.replay()
        vars(record)["latest"] = (position, position.play(move))  # fills the cached property
        return record

    def through(self, positions: Sequence[Position]) -> "Record":
        """Return this deal's record of a game that has already been played through these positions."""
        record = replace(self, moves=tuple(move for _seat, move in positions[-1].history))
        vars(record).update(positions=tuple(positions), latest=tuple(positions[-2:]))
        return record

    def deck_after(self, redeals: int) -> Deck:
        """Return the deck that the secret and the cut give after so many redeals."""
        if self.secret is None:
            raise ValueError("a record without a secret cannot be shuffled")
        return shuffle(self.secret, self.cut, redeals, self.rules.deck, self.rules.trump_suits)

    def hand_dealt(self, seat: int, redeals: int | None = None) -> frozenset[Card]:
        """Return a seat's first six cards: in this game, or in the deal after so many redeals."""
        deck = self.deck if redeals is None else self.deck_after(redeals)
        return dealt_hand(deck, seat, self.rules.seats, self.dealer)

    def untouched_by(self, seat: int) -> bool:
        """Tell whether the game goes on, and the seat has yet to move. A forced pass is no move."""
        position = self.replay()
        own = (at for at, (mover, _) in enumerate(position.history) if mover == seat)
        forced = (self.moves[at] == PASS and self.positions[at].legal() == [PASS] for at in own)
        return position.outcome is None and all(forced)

    def entitled_to_redeal(self) -> list[int]:
        """List the seats that may ask for a new deal, in the order of dealing."""
        order = dealing_order(self.rules.seats, self.dealer)
        return [seat for seat in order if may_redeal(self.hand_dealt(seat))]

    def redealt(self, seat: int) -> "Record":
        """Shuffle again at this seat's request, with the same dealer."""
        if self.moves or seat not in self.entitled_to_redeal():
            raise ValueError("a redeal needs five cards of one suit, before the first move")
        return replace(self, deck=self.deck_after(len(self.redeals) + 1), redeals=(*self.redeals, seat))

    def next_game(
        self, secret: str, cut: str = "", rules: Rules | None = None, against_durak: bool = False
    ) -> "Record":
        """Deal the game that follows this finished one. With another number of seats it is a first game."""
        rules, losers = rules or self.rules, self.replay().losers
        if losers is None:
            raise ValueError("the game is not over")
        if rules.seats != self.rules.seats:
            return self.dealt(rules, secret, cut)
        dealer, first = next_dealer_and_leader(rules.seats, self.dealer, losers, against_durak)
        return self.dealt(rules, secret, cut, first, dealer)

    def opening(self) -> Position:
        self.rules.check_trump(self.deck[-1])
        return opening(self.deck, self.first, self.rules, self.dealer)

    def _played(self) -> Iterator[Position]:
        yield (position := self.opening())
        for index, move in enumerate(self.moves):
            try:
                position = position.play(move)
            except IllegalMove as refused:
                reason = EXPLANATIONS[refused.reason]
                raise BadMove(index, Fault.ILLEGAL, value=quote(str(move)), reason=reason) from None
            yield position


def record_to_json(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = {
        "version": VERSION,
        "rules": rules_to_json(record.rules),
        "deck": list(map(_spelled, record.deck)),
        "first": record.first,
        "moves": list(map(_spelled, record.moves)),
        "resigned": record.resigned,
    }
    if record.rules.seats > 2:
        data["dealer"] = record.dealer
    if record.secret is not None:
        data |= {"secret": record.secret, "cut": record.cut, "redeals": list(record.redeals)}
    return data


def record_from_json(data: object) -> Record:
    """Read a record and check that it is a legal game. Raises Malformed, or its subclass BadMove."""
    if not isinstance(data, dict):
        raise Malformed(Fault.NOT_AN_OBJECT)
    deal = _deal_from_json(data)
    moves: list[Move] = []
    for text in read(data, "moves", list):
        try:
            if not isinstance(text, str):
                raise Malformed(Fault.NOT_A_MOVE, value=quote(text))
            moves.append(parse_move(text))
        except Malformed as fault:
            # An illegal move before this one would be the first bad move.
            replace(deal, moves=tuple(moves), resigned=None).replay()
            raise BadMove(len(moves), fault.sentence, **fault.facts) from None
    record = replace(deal, moves=tuple(moves))
    record.replay()
    return record


def _deal_from_json(data: dict[str, Any]) -> Record:
    version = data.get("version", VERSION)
    if isinstance(version, str):
        raise Malformed(Fault.WANTS_NUMBER, key="version", value=quote(version))
    if version != VERSION or isinstance(version, bool):
        raise Malformed(Fault.UNKNOWN_VERSION, value=quote(version))
    rules, deck = rules_from_json(data.get("rules", {})), read_cards(data, "deck")
    if len(deck) != rules.deck:
        fault = Fault.DECK_SIZE if rules.deck == len(DECK) else Fault.OTHER_DECK_SIZE
        raise Malformed(fault, size=rules.deck, count=len(deck))
    check_in_deck(deck, rules.deck)
    given: dict[str, Any] = {}
    for key in ("first", "resigned", "dealer") if rules.seats > 2 else ("first", "resigned"):
        if data.get(key) is not None:
            given[key] = as_seat(data[key], key, rules.seats)
    for key in ("secret", "cut"):
        if data.get(key) is not None:
            text = given[key] = read(data, key, str)
            # JSON can spell half of a surrogate pair, which could be neither hashed nor shown.
            if re.search("[\ud800-\udfff]", text):
                raise Malformed(Fault.WANTS_TEXT, key=key, value=quote(text))
    if data.get("redeals") is not None:
        given["redeals"] = tuple(
            as_seat(seat, "redeals", rules.seats) for seat in read(data, "redeals", list)
        )
    deal = Record(deck, rules, **given)
    # Without the secret, the other inputs of a shuffle say nothing, and no record or link carries them on.
    return deal if deal.secret is not None else replace(deal, cut="", redeals=())
