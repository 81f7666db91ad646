"""Reading records as people save them: one to a line, or indented over many."""

import json
from collections.abc import Iterator
from io import BytesIO, TextIOWrapper
from typing import IO, Any, NamedTuple

from game.engine.faults import Fault, Malformed
from game.engine.json_fields import MAX_LIST_LENGTH, decode, json_errors
from game.engine.link import MAX_REDEALS, TOO_MANY_REDEALS, TooLarge, check_size, max_moves
from game.engine.record import Record, record_from_json
from game.engine.variants import rules_from_json

RECORD_LIMIT = 256 * 1024  # characters; a long game, indented, takes about 5,000
MOST_MOVES = MAX_LIST_LENGTH
MAX_UPLOAD_RECORDS = 30
MAX_UPLOAD_LINES = 10_000  # or brackets of a kind: both cost far more than other characters
MAX_UPLOAD_MOVES = 1000  # a record that would go past it is left unread, unless it is the first
_DECODER = json.JSONDecoder()


def read_records(file: IO[bytes], most_moves: int = MOST_MOVES) -> Iterator[Record | Malformed]:
    """Yield each record of a stream of any length, or its error. An empty file yields one error."""
    for data in _read_values(file):
        try:
            if isinstance(data, Malformed):
                raise data
            if _list_length(data, "moves") > most_moves:
                raise Malformed(Fault.TOO_MANY_MOVES, limit=most_moves)
            if _list_length(data, "redeals") > MAX_LIST_LENGTH:
                raise Malformed(Fault.LIST_TOO_LONG, key="redeals", limit=MAX_LIST_LENGTH)
            yield record_from_json(data)
        except Malformed as fault:
            yield fault


def _list_length(data: object, key: str) -> int:
    """Return the length of a list in a record that has not been validated yet."""
    return len(data[key]) if isinstance(data, dict) and isinstance(data.get(key), list) else 0


def _read_values(file: IO[bytes]) -> Iterator[Any]:
    """Yield each JSON value of the file, or a Malformed where one cannot be decoded."""
    # Only a cut can hold more than ASCII, so a byte that is not UTF-8 need not cost the whole stream.
    stream = TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    empty = True
    for first_line, text in _split_records(stream):
        empty = False
        if "\0" in text:
            yield Malformed(Fault.NOT_TEXT)
            return
        try:
            yield from _decode_values(text, first_line)
        except Malformed as fault:
            yield fault
    if empty:
        yield Malformed(Fault.NO_RECORD)


def _decode_values(text: str, first_line: int) -> Iterator[Any]:
    """Yield the text's first JSON value, and whatever follows on later lines as a second."""
    if len(text) > RECORD_LIMIT:
        raise Malformed(Fault.TOO_LARGE, limit=RECORD_LIMIT // 1024)
    text = text.rstrip()
    with json_errors(first_line):
        value, end = _DECODER.raw_decode(text, len(text) - len(text.lstrip()))
        same_line, _, later = text[end:].partition("\n")
        if same_line.strip():
            raise json.JSONDecodeError("Extra data", text, end)
    yield value
    if later:
        yield decode(later, first_line + text.count("\n", 0, end) + 1)


def _split_records(stream: IO[str]) -> Iterator[tuple[int, str]]:
    """Yield each record's first line number and text. An oversized one is cut just past the limit."""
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
            if not _is_incomplete_json(line):
                yield number, line
                continue
            first_line = number
        if size <= RECORD_LIMIT:
            lines.append(line)
            if (size := size + len(line)) > RECORD_LIMIT:
                yield first_line, "".join(lines)
    if 0 < size <= RECORD_LIMIT:
        yield first_line, "".join(lines)


def _is_incomplete_json(line: str) -> bool:
    """Return whether the line is the valid beginning of a longer JSON value."""
    try:
        json.loads(line)
    except (ValueError, RecursionError) as fault:
        return isinstance(fault, json.JSONDecodeError) and fault.pos >= len(line.rstrip())
    return False


def _lines(stream: IO[str]) -> Iterator[str]:
    """Yield each line, cut just past the limit so that an endless one takes no memory."""
    while line := stream.readline(RECORD_LIMIT + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(RECORD_LIMIT)


class Upload(NamedTuple):
    records: list[Record | Malformed]  # at least one; each Record fits a link
    more: bool = False  # the file goes on


def read_upload(content: bytes) -> Upload:
    """Read an untrusted file, checking each limit before the work that it bounds."""
    if len(content) > RECORD_LIMIT:
        return Upload([TooLarge(Fault.TOO_LARGE, limit=RECORD_LIMIT // 1024)])
    if max(map(content.count, (b"\n", b"\r", b"[", b"{"))) > MAX_UPLOAD_LINES:
        return Upload([TooLarge(Fault.TOO_MANY_LINES, limit=MAX_UPLOAD_LINES)])
    records: list[Record | Malformed] = []
    moves = 0
    for data in _read_values(BytesIO(content)):
        if len(records) == MAX_UPLOAD_RECORDS:
            return Upload(records, more=True)
        try:
            _check_lengths(data)
            moves += _list_length(data, "moves")
            if records and moves > MAX_UPLOAD_MOVES:
                return Upload(records, more=True)
            check_size(record := record_from_json(data))
            records.append(record)
        except Malformed as fault:
            records.append(fault)
    return Upload(records)


def _check_lengths(data: Any) -> None:
    if isinstance(data, Malformed):
        raise data
    if _list_length(data, "redeals") > MAX_REDEALS:
        raise TooLarge(TOO_MANY_REDEALS, limit=MAX_REDEALS)
    if moves := _list_length(data, "moves"):
        limit = max_moves(rules_from_json(data.get("rules", {})))
        if moves > limit:
            raise TooLarge(Fault.TOO_MANY_MOVES, limit=limit)
