"""A whole game as a short piece of a URL. Every version ever released must still be read here.

A link is its version's digit, then the base64url of one large number and its checksum. The number is written
in mixed radix, lowest digit first, so a move costs only as many bits as it had alternatives. A game is
written in the oldest version that has a digit for each of its rules.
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

MAX_MOVES, MAX_REDEALS, MAX_TEXT_LENGTH, MAX_LINK_LENGTH = 500, 63, 64, 2000

BROKEN = gettext_noop("the link is cut short or altered")
NEWER = gettext_noop("the link is of a version that this site does not know")
LINK_TOO_LONG = gettext_noop("a link may be at most %(limit)s characters long")
TOO_MANY_REDEALS = gettext_noop("a game to review may have at most %(limit)s redeals")
TEXT_TOO_LONG = gettext_noop("'%(key)s' may be at most %(limit)s characters long")

# Each version's rules and their values. A released version is never changed: a new rule needs a new version.
_FLAG = (False, True)
_V1 = dict.fromkeys(("throw_in", "transfer", "after_take", "first_five"), _FLAG)
_V2 = {
    **_V1,
    "draw_in_turn": _FLAG,
    "seats": (2, 3, 4, 5, 6),
    "deck": (24, 36, 52),
    "teams": _FLAG,
    "neighbours": _FLAG,
}
_V3 = {**_V2, **dict.fromkeys(("show_trump", "no_first_transfer", "spades_only", "diamonds"), _FLAG)}
_RULE_DIGITS: dict[str, Mapping[str, Sequence[int]]] = {"1": _V1, "2": _V2, "3": _V3}
_MOVE_COUNTS, _REDEAL_COUNTS, _TEXT_SIZES, _HEX_SECRETS = 1 << 16, 64, 257, 1 << 128
_CHECKSUM = 4  # bytes


class TooLarge(Malformed):
    """Input that exceeds a stated limit."""


def check_size(record: Record) -> None:
    """Raise TooLarge for a record that no link could carry."""
    if len(record.moves) > max_moves(record.rules):
        raise TooLarge(Fault.TOO_MANY_MOVES, limit=max_moves(record.rules))
    if len(record.redeals) > MAX_REDEALS:
        raise TooLarge(TOO_MANY_REDEALS, limit=MAX_REDEALS)
    for key, text in (("secret", record.secret or ""), ("cut", record.cut)):
        if len(text) > MAX_TEXT_LENGTH:
            raise TooLarge(TEXT_TOO_LONG, key=key, limit=MAX_TEXT_LENGTH)


def max_moves(rules: Rules) -> int:
    """Return the limit on moves. It grows with the table, where every seat that is asked makes a move."""
    return MAX_MOVES * rules.seats // 2


def link_of(record: Record) -> str:
    """Encode a record as a link."""
    number = 0
    for digit, radix in reversed(list(_digits(record))):
        number = number * radix + digit
    return _encode(number.to_bytes((number.bit_length() + 7) // 8, "little"), _version_for(record.rules))


def record_of(link: str) -> Record:
    """Decode a link, or raise Malformed."""
    number = _DigitReader(_decode(link))
    record = _read_deal(number, _read_rules(number, link[0]))
    if (count := number.take(_MOVE_COUNTS)) > max_moves(record.rules):
        raise TooLarge(Fault.TOO_MANY_MOVES, limit=max_moves(record.rules))
    positions = list(record.positions)
    for _ in range(count):
        positions.append(positions[-1].play(number.pick(positions[-1].legal())))
    if number.rest:
        raise Malformed(BROKEN)
    record = record.through(positions)
    record.replay()  # checks the resignation
    return record


def _version_for(rules: Rules) -> str:
    """Return the oldest version that can encode these rules."""
    for version, digits in _RULE_DIGITS.items():
        if extras(rules).keys() <= digits.keys():
            return version
    raise NotImplementedError(f"no link can encode {rules}: add a version to _RULE_DIGITS")


def _seat_or_none(rules: Rules) -> tuple[int | None, ...]:
    return (None, *range(rules.seats))


def _read_rules(number: "_DigitReader", version: str) -> Rules:
    chosen: dict[str, Any] = {key: number.pick(options) for key, options in _RULE_DIGITS[version].items()}
    rules = Rules(**chosen)
    if _version_for(rules) != version:
        raise Malformed(BROKEN)
    return rules


def _read_deal(number: "_DigitReader", rules: Rules) -> Record:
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
    """Yield the record's digits, in the order in which `record_of` reads them."""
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
        yield from [(int(record.secret, 16), _HEX_SECRETS)] if usual else _text_digits(record.secret)
        yield from _text_digits(record.cut)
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


def _text_digits(text: str) -> Digits:
    data = text.encode()
    yield len(data), _TEXT_SIZES
    yield from ((byte, 256) for byte in data)


class _DigitReader:
    """Reads a mixed-radix number, lowest digit first."""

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


def _encode(body: bytes, version: str) -> str:
    # Each version starts the checksum from its own value, so that an altered first digit is noticed too.
    checksum = crc32(body, int(version) - 1).to_bytes(_CHECKSUM, "little")
    return version + urlsafe_b64encode(body + checksum).decode().rstrip("=")


def _decode(link: str) -> bytes:
    if len(link) > MAX_LINK_LENGTH:
        raise TooLarge(LINK_TOO_LONG, limit=MAX_LINK_LENGTH)
    if link[:1] not in _RULE_DIGITS:
        raise Malformed(NEWER if re.match("[1-9]", link) else BROKEN)
    try:
        body = urlsafe_b64decode(link[1:] + "==")[:-_CHECKSUM]
    except ValueError:
        raise Malformed(BROKEN) from None
    if _encode(body, link[0]) != link:
        raise Malformed(BROKEN)
    return body
