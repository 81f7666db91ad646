"""A stranger's file of records, read within limits that are checked before the work that they bound."""

from io import BytesIO
from typing import Any, NamedTuple

from game.engine.faults import Fault, Malformed
from game.engine.link import MOST_REDEALS, TOO_MANY_REDEALS, TooLarge, check_size, most_moves
from game.engine.record import Record, record_from_json
from game.engine.record_file import RECORD_LIMIT, entries, read_values
from game.engine.variants import rules_from_json

MOST_RECORDS = 30
MOST_LINES = 10_000  # or brackets of a kind: both cost far more than other characters
MOVES_IN_ALL = 1000  # a record that would go past it is left unread, unless it is the first


class Upload(NamedTuple):
    records: list[Record | Malformed]  # at least one; each Record fits a link
    more: bool = False  # the file goes on


def read_upload(content: bytes) -> Upload:
    if len(content) > RECORD_LIMIT:
        return Upload([TooLarge(Fault.TOO_LARGE, limit=RECORD_LIMIT // 1024)])
    if max(map(content.count, (b"\n", b"\r", b"[", b"{"))) > MOST_LINES:
        return Upload([TooLarge(Fault.TOO_MANY_LINES, limit=MOST_LINES)])
    records: list[Record | Malformed] = []
    moves = 0
    for data in read_values(BytesIO(content)):
        if len(records) == MOST_RECORDS:
            return Upload(records, more=True)
        try:
            _check_lengths(data)
            moves += entries(data, "moves")
            if records and moves > MOVES_IN_ALL:
                return Upload(records, more=True)
            check_size(record := record_from_json(data))
            records.append(record)
        except Malformed as fault:
            records.append(fault)
    return Upload(records)


def _check_lengths(data: Any) -> None:
    if isinstance(data, Malformed):
        raise data
    if entries(data, "redeals") > MOST_REDEALS:
        raise TooLarge(TOO_MANY_REDEALS, limit=MOST_REDEALS)
    if moves := entries(data, "moves"):
        limit = most_moves(rules_from_json(data.get("rules", {})))
        if moves > limit:
            raise TooLarge(Fault.TOO_MANY_MOVES, limit=limit)
