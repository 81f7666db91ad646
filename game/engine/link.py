"""A whole game as a short piece of an address. Every version ever released must still be read here.

A link is its version's digit, then the base64url of one large number and its checksum. The number is written
in mixed radix, lowest digit first, so a move costs only as many bits as it had alternatives. Version 2 adds
digits for the table, and is written only for rules that version 1 cannot say.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar
from zlib import crc32

from game.engine.cards import DECKS
from game.engine.faults import Fault, Malformed, gettext_noop
from game.engine.record import Record
from game.engine.variants import Rules, extras

T = TypeVar("T")
Digits = Iterator[tuple[int, int]]  # each with its radix

VERSION, TABLE_VERSION = "1", "2"
MOST_MOVES, MOST_REDEALS, LONGEST_TEXT, LONGEST_LINK = 500, 63, 64, 2000

BROKEN = gettext_noop("the link is cut short or altered")
NEWER = gettext_noop("the link is of a version that this site does not know")
LINK_TOO_LONG = gettext_noop("a link may be at most %(limit)s characters long")
TOO_MANY_REDEALS = gettext_noop("a game to review may have at most %(limit)s redeals")
TEXT_TOO_LONG = gettext_noop("'%(key)s' may be at most %(limit)s characters long")

# Spelled out here, since a link must keep its meaning when the rules gain a key or a value.
_FLAG = (False, True)
_SWITCHES = dict.fromkeys(("throw_in", "transfer", "after_take", "first_five"), _FLAG)
_TABLE = {
    "draw_in_turn": _FLAG,
    "seats": (2, 3, 4, 5, 6),
    "deck": (24, 36, 52),
    "teams": _FLAG,
    "neighbours": _FLAG,
}
_RULE_DIGITS: dict[str, Mapping[str, Sequence[int]]] = {
    VERSION: _SWITCHES,
    TABLE_VERSION: {**_SWITCHES, **_TABLE},
}
_MOVE_COUNTS, _REDEAL_COUNTS, _TEXT_SIZES, _HEX_SECRETS = 1 << 16, 64, 257, 1 << 128
_CHECKSUM = 4  # bytes


class TooLarge(Malformed):
    """Past one of the limits above."""


def check_size(record: Record) -> None:
    """Refuse a record from outside that no link could carry. Raises TooLarge."""
    if len(record.moves) > most_moves(record.rules):
        raise TooLarge(Fault.TOO_MANY_MOVES, limit=most_moves(record.rules))
    if len(record.redeals) > MOST_REDEALS:
        raise TooLarge(TOO_MANY_REDEALS, limit=MOST_REDEALS)
    for key, text in (("secret", record.secret or ""), ("cut", record.cut)):
        if len(text) > LONGEST_TEXT:
            raise TooLarge(TEXT_TOO_LONG, key=key, limit=LONGEST_TEXT)


def most_moves(rules: Rules) -> int:
    """A larger table may have more, as every seat that is asked answers with a move."""
    return MOST_MOVES * rules.seats // 2


def link_of(record: Record) -> str:
    number = 0
    for digit, radix in reversed(list(_digits(record))):
        number = number * radix + digit
    return _wrapped(number.to_bytes((number.bit_length() + 7) // 8, "little"), _version_for(record.rules))


def record_of(link: str) -> Record:
    """Raises Malformed."""
    number = _Number(_unwrapped(link))
    record = _take_deal(number, _take_rules(number, link[0]))
    if (count := number.take(_MOVE_COUNTS)) > most_moves(record.rules):
        raise TooLarge(Fault.TOO_MANY_MOVES, limit=most_moves(record.rules))
    positions = list(record.positions)
    for _ in range(count):
        positions.append(positions[-1].play(number.pick(positions[-1].legal())))
    if number.rest:
        raise Malformed(BROKEN)
    record = record.through(positions)
    record.replay()  # checks the resignation
    return record


def _version_for(rules: Rules) -> str:
    """The oldest that can say these rules."""
    return next(version for version, keys in _RULE_DIGITS.items() if extras(rules).keys() <= keys.keys())


def _seat_or_none(rules: Rules) -> tuple[int | None, ...]:
    return (None, *range(rules.seats))


def _take_rules(number: "_Number", version: str) -> Rules:
    chosen: dict[str, Any] = {key: number.pick(options) for key, options in _RULE_DIGITS[version].items()}
    rules = Rules(**chosen)
    if _version_for(rules) != version:
        raise Malformed(BROKEN)
    return rules


def _take_deal(number: "_Number", rules: Rules) -> Record:
    seats = _seat_or_none(rules)
    record = Record((), rules, first=number.pick(seats), resigned=number.pick(seats))
    if rules.seats > 2:
        record = replace(record, dealer=number.pick(seats))
    if number.take(2):
        secret = f"{number.take(_HEX_SECRETS):032x}" if number.take(2) else number.text()
        cut = number.text()
        redeals = tuple(number.take(rules.seats) for _ in range(number.take(_REDEAL_COUNTS)))
        record = replace(record, secret=secret, cut=cut, redeals=redeals)
        if number.take(2):
            return replace(record, deck=record.deck_after(len(redeals)))
    left = list(DECKS[rules.deck])
    return replace(record, deck=tuple(left.pop(number.take(len(left))) for _ in range(rules.deck)))


def _digits(record: Record) -> Digits:
    rules, seats = record.rules, _seat_or_none(record.rules)
    for key, options in _RULE_DIGITS[_version_for(rules)].items():
        yield options.index(getattr(rules, key)), len(options)
    yield from ((seats.index(seat), len(seats)) for seat in (record.first, record.resigned))
    if rules.seats > 2:
        yield seats.index(record.dealer), len(seats)
    yield record.secret is not None, 2
    shuffled = False
    if record.secret is not None:
        usual = re.fullmatch("[0-9a-f]{32}", record.secret) is not None
        yield usual, 2
        yield from [(int(record.secret, 16), _HEX_SECRETS)] if usual else _text(record.secret)
        yield from _text(record.cut)
        yield len(record.redeals), _REDEAL_COUNTS
        yield from ((seat, rules.seats) for seat in record.redeals)
        # A deck that its secret does not give is spelled out, so that a check of the deal can expose it.
        shuffled = record.deck == record.deck_after(len(record.redeals))
        yield shuffled, 2
    if not shuffled:
        for place, card in enumerate(record.deck):
            yield sorted(record.deck[place:]).index(card), rules.deck - place
    yield len(record.moves), _MOVE_COUNTS
    yield from record.choices


def _text(text: str) -> Digits:
    data = text.encode()
    yield len(data), _TEXT_SIZES
    yield from ((byte, 256) for byte in data)


class _Number:
    def __init__(self, body: bytes) -> None:
        self.rest = int.from_bytes(body, "little")

    def take(self, radix: int) -> int:
        self.rest, digit = divmod(self.rest, radix)
        return digit

    def pick(self, options: Sequence[T]) -> T:
        if not options:
            raise Malformed(BROKEN)
        return options[self.take(len(options))]

    def text(self) -> str:
        return bytes(self.take(256) for _ in range(self.take(_TEXT_SIZES))).decode(errors="replace")


def _wrapped(body: bytes, version: str = VERSION) -> str:
    # Each version starts the checksum from its own value, so that an altered first digit is noticed too.
    checksum = crc32(body, int(version) - 1).to_bytes(_CHECKSUM, "little")
    return version + urlsafe_b64encode(body + checksum).decode().rstrip("=")


def _unwrapped(link: str) -> bytes:
    if len(link) > LONGEST_LINK:
        raise TooLarge(LINK_TOO_LONG, limit=LONGEST_LINK)
    if link[:1] not in _RULE_DIGITS:
        raise Malformed(NEWER if re.match("[1-9]", link) else BROKEN)
    try:
        body = urlsafe_b64decode(link[1:] + "==")[:-_CHECKSUM]
    except ValueError:
        raise Malformed(BROKEN) from None
    if not body or _wrapped(body, link[0]) != link:
        raise Malformed(BROKEN)
    return body
