"""Records as people save them: one to a line, or indented over many, in a stream of any length."""

import re
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO

from game.engine.faults import Fault, Malformed
from game.engine.json_fields import decode
from game.engine.record import Record, record_from_json

RECORD_LIMIT = 256 * 1024  # characters; a long game, indented, takes about 5,000
MOST_MOVES = 2000  # a long game has 200; going round with transfers costs more with every bout
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def read_records(file: IO[bytes], most_moves: int = MOST_MOVES) -> Iterator[Record | Malformed]:
    """Each record in turn, or what is wrong with it. A file with none at all gives one fault."""
    # Only a cut can hold more than ASCII, so a byte that is not UTF-8 need not cost the whole stream.
    stream = TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    empty = True
    for first_line, text in _pieces(stream):
        empty = False
        try:
            yield _record(text, first_line, most_moves)
        except Malformed as fault:
            yield fault
            if fault.sentence is Fault.NOT_TEXT:
                return
    if empty:
        yield Malformed(Fault.NO_RECORD)


def _record(text: str, first_line: int, most_moves: int) -> Record:
    if len(text) > RECORD_LIMIT:
        raise Malformed(Fault.TOO_LARGE, limit=RECORD_LIMIT // 1024)
    if "\0" in text:
        raise Malformed(Fault.NOT_TEXT)
    data = decode(text.rstrip(), first_line)
    if isinstance(data, dict) and isinstance(moves := data.get("moves"), list) and len(moves) > most_moves:
        raise Malformed(Fault.TOO_MANY_MOVES, limit=most_moves)
    return record_from_json(data)


def _pieces(stream: IO[str]) -> Iterator[tuple[int, str]]:
    """The text of each record, with its first line's number. One past the limit is given up at once."""
    lines: list[str] = []
    first_line = size = depth = 0
    for number, line in enumerate(_lines(stream), start=1):
        if size and _ends_before(line, lines):
            if size <= RECORD_LIMIT:
                yield first_line, "".join(lines)
            lines, size, depth = [], 0, 0
        if not size:
            if not line.strip():
                continue
            first_line = number
        bare = _STRING.sub("", line)
        depth += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        refused, size = size > RECORD_LIMIT, size + len(line)
        if not refused:
            lines.append(line)
            if depth <= 0 or size > RECORD_LIMIT:
                yield first_line, "".join(lines)
        if depth <= 0:
            lines, size, depth = [], 0, 0
    if 0 < size <= RECORD_LIMIT:
        yield first_line, "".join(lines)


def _ends_before(line: str, lines: list[str]) -> bool:
    """Whether an open record was cut short, and must not swallow the one that starts on this line."""
    if not line.startswith("{"):
        return False
    # In a record over many lines, a brace after a key is that key's value.
    so_far = "".join(lines).rstrip()
    return not (so_far.endswith(":") and "\n" in so_far)


def _lines(stream: IO[str]) -> Iterator[str]:
    """Each line, cut just past the limit so that an endless one takes no memory."""
    while line := stream.readline(RECORD_LIMIT + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(RECORD_LIMIT)
