"""A whole game as a short piece of an address. Every version ever released must still be read here.

Version 1 is "1", then the base64url of one large number and its checksum. The number is written in
mixed radix, lowest digit first, so a move costs only as many bits as it had alternatives.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar
from zlib import crc32

from game.engine.cards import DECK
from game.engine.deal import shuffle
from game.engine.faults import Fault, Malformed, gettext_noop
from game.engine.record import Record
from game.engine.variants import Rules

T = TypeVar("T")
Digits = Iterator[tuple[int, int]]  # each with its radix

VERSION = "1"
MOST_MOVES, MOST_REDEALS, LONGEST_TEXT, LONGEST_LINK = 500, 63, 64, 2000

BROKEN = gettext_noop("the link is cut short or altered")
NEWER = gettext_noop("the link is of a version that this site does not know")
LINK_TOO_LONG = gettext_noop("a link may be at most %(limit)s characters long")
TOO_MANY_REDEALS = gettext_noop("a game to review may have at most %(limit)s redeals")
TEXT_TOO_LONG = gettext_noop("'%(key)s' may be at most %(limit)s characters long")

_SWITCHES = ("throw_in", "transfer", "after_take", "first_five")
_SEATS = (None, 0, 1)
_MOVE_COUNTS, _REDEAL_COUNTS, _TEXT_SIZES, _HEX_SECRETS = 1 << 16, 64, 257, 1 << 128
_CHECKSUM = 4  # bytes


class TooLarge(Malformed):
    """Past one of the limits above."""


def check_size(record: Record) -> None:
    """Refuse a record from outside that no link could carry. Raises TooLarge."""
    if len(record.moves) > MOST_MOVES:
        raise TooLarge(Fault.TOO_MANY_MOVES, limit=MOST_MOVES)
    if len(record.redeals) > MOST_REDEALS:
        raise TooLarge(TOO_MANY_REDEALS, limit=MOST_REDEALS)
    for key, text in (("secret", record.secret or ""), ("cut", record.cut)):
        if len(text) > LONGEST_TEXT:
            raise TooLarge(TEXT_TOO_LONG, key=key, limit=LONGEST_TEXT)


def link_of(record: Record) -> str:
    number = 0
    for digit, radix in reversed(list(_digits(record))):
        number = number * radix + digit
    return _wrapped(number.to_bytes((number.bit_length() + 7) // 8, "little"))


def record_of(link: str) -> Record:
    """Raises Malformed."""
    number = _Number(_unwrapped(link))
    rules = Rules(**{switch: bool(number.take(2)) for switch in _SWITCHES})
    record, resigned = Record((), rules, number.pick(_SEATS)), number.pick(_SEATS)
    if number.take(2):
        secret = f"{number.take(_HEX_SECRETS):032x}" if number.take(2) else number.text()
        cut = number.text()
        redeals = tuple(number.take(2) for _ in range(number.take(_REDEAL_COUNTS)))
        record = replace(record, secret=secret, cut=cut, redeals=redeals)
    if record.secret is not None and number.take(2):
        record = replace(record, deck=shuffle(record.secret, record.cut, len(record.redeals)))
    else:
        left = list(DECK)
        record = replace(record, deck=tuple(left.pop(number.take(len(left))) for _ in DECK))
    if (count := number.take(_MOVE_COUNTS)) > MOST_MOVES:
        raise TooLarge(Fault.TOO_MANY_MOVES, limit=MOST_MOVES)
    for _ in range(count):
        record = record.then(number.pick(record.legal))
    if number.rest:
        raise Malformed(BROKEN)
    if resigned is not None:
        record = replace(record, resigned=resigned)
        record.replay()
    return record


def _digits(record: Record) -> Digits:
    yield from ((getattr(record.rules, switch), 2) for switch in _SWITCHES)
    yield from ((_SEATS.index(seat), len(_SEATS)) for seat in (record.first, record.resigned))
    yield record.secret is not None, 2
    shuffled = False
    if record.secret is not None:
        usual = re.fullmatch("[0-9a-f]{32}", record.secret) is not None
        yield usual, 2
        yield from [(int(record.secret, 16), _HEX_SECRETS)] if usual else _text(record.secret)
        yield from _text(record.cut)
        yield len(record.redeals), _REDEAL_COUNTS
        yield from ((seat, 2) for seat in record.redeals)
        # A deck that its secret does not give is spelled out, so that a check of the deal can expose it.
        shuffled = record.deck == shuffle(record.secret, record.cut, len(record.redeals))
        yield shuffled, 2
    if not shuffled:
        for place, card in enumerate(record.deck):
            yield sorted(record.deck[place:]).index(card), len(DECK) - place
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


def _wrapped(body: bytes) -> str:
    return VERSION + urlsafe_b64encode(body + crc32(body).to_bytes(_CHECKSUM, "little")).decode().rstrip("=")


def _unwrapped(link: str) -> bytes:
    if len(link) > LONGEST_LINK:
        raise TooLarge(LINK_TOO_LONG, limit=LONGEST_LINK)
    if re.match("[2-9]", link):
        raise Malformed(NEWER)
    try:
        body = urlsafe_b64decode(link[1:] + "==")[:-_CHECKSUM]
    except ValueError:
        raise Malformed(BROKEN) from None
    if not body or _wrapped(body) != link:
        raise Malformed(BROKEN)
    return body
