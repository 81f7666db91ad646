"""Records as people save them: one to a line, or indented over many, in a stream of any length."""

import json
from collections.abc import Iterator
from io import TextIOWrapper
from typing import IO, Any

from game.engine.faults import Fault, Malformed
from game.engine.json_fields import LONGEST_LIST, decode, named_faults
from game.engine.record import Record, record_from_json

RECORD_LIMIT = 256 * 1024  # characters; a long game, indented, takes about 5,000
MOST_MOVES = LONGEST_LIST
_DECODER = json.JSONDecoder()


def read_records(file: IO[bytes], most_moves: int = MOST_MOVES) -> Iterator[Record | Malformed]:
    """Each record in turn, or what is wrong with it. A file with none at all gives one fault."""
    for data in read_values(file):
        try:
            if isinstance(data, Malformed):
                raise data
            if entries(data, "moves") > most_moves:
                raise Malformed(Fault.TOO_MANY_MOVES, limit=most_moves)
            if entries(data, "redeals") > LONGEST_LIST:
                raise Malformed(Fault.LIST_TOO_LONG, key="redeals", limit=LONGEST_LIST)
            yield record_from_json(data)
        except Malformed as fault:
            yield fault


def entries(data: object, key: str) -> int:
    """The length of a list in a record that has not been checked yet."""
    return len(data[key]) if isinstance(data, dict) and isinstance(data.get(key), list) else 0


def read_values(file: IO[bytes]) -> Iterator[Any]:
    """Each JSON value of the file, or a Malformed in its stead."""
    # Only a cut can hold more than ASCII, so a byte that is not UTF-8 need not cost the whole stream.
    stream = TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    empty = True
    for first_line, text in _pieces(stream):
        empty = False
        if "\0" in text:
            yield Malformed(Fault.NOT_TEXT)
            return
        try:
            yield from _values(text, first_line)
        except Malformed as fault:
            yield fault
    if empty:
        yield Malformed(Fault.NO_RECORD)


def _values(text: str, first_line: int) -> Iterator[Any]:
    """A piece's value. Whatever follows it on later lines counts as one more."""
    if len(text) > RECORD_LIMIT:
        raise Malformed(Fault.TOO_LARGE, limit=RECORD_LIMIT // 1024)
    text = text.rstrip()
    with named_faults(first_line):
        value, end = _DECODER.raw_decode(text, len(text) - len(text.lstrip()))
        same_line, _, later = text[end:].partition("\n")
        if same_line.strip():
            raise json.JSONDecodeError("Extra data", text, end)
    yield value
    if later:
        yield decode(later, first_line + text.count("\n", 0, end) + 1)


def _pieces(stream: IO[str]) -> Iterator[tuple[int, str]]:
    """The text of each record, with its first line's number. One past the limit is given up at once."""
    lines: list[str] = []
    first_line = size = 0
    last = ""  # the last line that was not blank
    for number, line in enumerate(_lines(stream), start=1):
        # A brace at the margin opens a record, unless it is the value of a key in one of many lines.
        is_value = last.endswith(":") and len(lines) > 1
        if size and (line.lstrip() if last.endswith("}") else line).startswith("{") and not is_value:
            if size <= RECORD_LIMIT:
                yield first_line, "".join(lines)
            lines, size = [], 0
        last = line.rstrip() or last
        if not size:
            if line.isspace():
                continue
            if not _goes_on(line):
                yield number, line
                continue
            first_line = number
        if size <= RECORD_LIMIT:
            lines.append(line)
            if (size := size + len(line)) > RECORD_LIMIT:
                yield first_line, "".join(lines)
    if 0 < size <= RECORD_LIMIT:
        yield first_line, "".join(lines)


def _goes_on(line: str) -> bool:
    """Whether the line is sound JSON up to its end, and more is due."""
    try:
        json.loads(line)
    except (ValueError, RecursionError) as fault:
        return isinstance(fault, json.JSONDecodeError) and fault.pos >= len(line.rstrip())
    return False


def _lines(stream: IO[str]) -> Iterator[str]:
    """Each line, cut just past the limit so that an endless one takes no memory."""
    while line := stream.readline(RECORD_LIMIT + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(RECORD_LIMIT)
