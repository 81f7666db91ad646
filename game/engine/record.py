"""A game as it is stored and shared: the real deck and the moves. All else is derived by replaying it."""

import reprlib
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from game.engine.cards import DECK
from game.engine.deal import Deck, opening
from game.engine.faults import Fault, Malformed
from game.engine.json_fields import as_seat, read, read_cards
from game.engine.moves import Move, parse_move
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

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The deal, then the position after each move. A resignation is not among them."""
        positions = [opening(self.deck, self.first, self.rules)]
        for index, move in enumerate(self.moves):
            try:
                positions.append(positions[-1].play(move))
            except IllegalMove as refused:
                reason = EXPLANATIONS[refused.reason]
                raise BadMove(index, Fault.ILLEGAL, value=reprlib.repr(str(move)), reason=reason) from None
        return tuple(positions)

    @cached_property
    def latest(self) -> tuple[Position, ...]:
        """The last two of `positions`: all that play needs, in a small part of the memory."""
        return self._passing_positions()[-2:]

    @cached_property
    def legal(self) -> list[Move]:
        return self.replay().legal()

    @cached_property
    def choices(self) -> tuple[tuple[int, int], ...]:
        """Each move's place among the legal moves, and how many of those there were."""
        return tuple(map(_choice, map(Position.legal, self._passing_positions()[:-1]), self.moves))

    def replay(self) -> Position:
        position = self.latest[-1]
        if self.resigned is None:
            return position
        if position.result is not None:
            raise Malformed(Fault.RESIGNED_LATE)
        return position.resign(self.resigned)

    def then(self, move: Move) -> "Record":
        """The record with one more move. What is already worked out is carried on, not done again."""
        record = replace(self, moves=(*self.moves, move))
        vars(record)["latest"] = (self.replay(), self.replay().play(move))
        if "choices" in vars(self):
            vars(record)["choices"] = (*self.choices, _choice(self.legal, move))
        return record

    def _passing_positions(self) -> tuple[Position, ...]:
        """Those of a copy, so that a record kept for play does not hold on to them all."""
        return replace(self).positions


def _choice(legal: list[Move], move: Move) -> tuple[int, int]:
    return legal.index(move), len(legal)


def record_to_json(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = {
        "version": VERSION,
        "rules": rules_to_json(record.rules),
        "deck": list(map(_spelled, record.deck)),
        "first": record.first,
        "moves": list(map(_spelled, record.moves)),
        "resigned": record.resigned,
    }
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
                raise Malformed(Fault.NOT_A_MOVE, value=reprlib.repr(text))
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
    if version != VERSION or isinstance(version, bool):
        raise Malformed(Fault.UNKNOWN_VERSION, value=reprlib.repr(version))
    deck = read_cards(data, "deck")
    if len(deck) != len(DECK):
        raise Malformed(Fault.DECK_SIZE, count=len(deck))
    given: dict[str, Any] = {}
    for key in ("first", "resigned"):
        if data.get(key) is not None:
            given[key] = as_seat(data[key], key)
    for key in ("secret", "cut"):
        if data.get(key) is not None:
            text = given[key] = read(data, key, str)
            # JSON can spell half of a surrogate pair, which could be neither hashed nor shown.
            if any("\ud800" <= character <= "\udfff" for character in text):
                raise Malformed(Fault.WANTS_TEXT, key=key, value=reprlib.repr(text))
    if data.get("redeals") is not None:
        given["redeals"] = tuple(as_seat(seat, "redeals") for seat in read(data, "redeals", list))
    deal = Record(deck, rules_from_json(data.get("rules", {})), **given)
    # Without the secret, the other inputs of a shuffle say nothing, and no record or link carries them on.
    return deal if deal.secret is not None else replace(deal, cut="", redeals=())
