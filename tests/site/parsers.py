"""What each parser owes any bytes: a refusal in words, or a value that it can write and read again."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from io import BytesIO
from random import Random
from zlib import crc32

from game.board.move_input import parse_press
from game.engine.faults import Malformed
from game.engine.json_fields import decode
from game.engine.link import check_size, link_of, record_of
from game.engine.moves import parse_move
from game.engine.record import record_from_json, record_to_json
from game.engine.record_file import read_records
from game.engine.seat_view import imagine, view_of
from game.engine.view_json import view_from_json, view_to_json
from tests.games import BASIC_RULES, random_game


def check_move(data):
    text = data.decode(errors="replace")
    for parse, refusal in ((parse_move, Malformed), (parse_press, ValueError)):
        try:
            parsed = parse(text)
        except refusal as fault:
            str(fault).encode()
        else:
            assert parse(str(parsed)) == parsed


def check_record(data):
    for record in read_records(BytesIO(data)):
        if isinstance(record, Malformed):
            str(record).encode()
        else:
            assert record_from_json(record_to_json(record)) == record


def check_view(data):
    try:
        view = view_from_json(decode(data))
    except Malformed as fault:
        str(fault).encode()
        return
    assert view_from_json(view_to_json(view)) == view
    if view.legal:
        position = imagine(view, Random(0))
        assert len(position.stock) == view.stock
        position.play(view.legal[0])


def check_link(data):
    with suppress(Malformed):
        record_of(data.decode(errors="replace"))
    # With a right checksum too, or no input would get past it.
    link = "1" + urlsafe_b64encode(data + crc32(data).to_bytes(4, "little")).decode().rstrip("=")
    try:
        record = record_of(link)
        check_size(record)
    except Malformed:
        return
    assert record_from_json(record_to_json(record)) == record == record_of(link_of(record))


ODD_VALUES = [None, True, 0, 1, -1, 2, 24, 37, 10**30, 0.5, "", "6s", "take", "pass", "\ud800", [], {}, [[]]]


def mutated(data, rng):
    """JSON with one value changed, which gets much further into a reader than a changed byte does."""
    try:
        document = json.loads(data)
        places = list(_places(document))
    except (ValueError, RecursionError):
        places = []
    if not places:
        at = rng.randrange(len(data) + 1)
        return data[:at] + rng.randbytes(rng.randrange(3)) + data[at + rng.randrange(3) :]
    (holder, key), (other, other_key) = rng.choice(places), rng.choice(places)
    copy = deepcopy(other[other_key])
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1 if isinstance(holder, list):
            holder.insert(key, copy)
        case 2:
            holder[key] = rng.choice(ODD_VALUES)
        case 3:
            holder[key], other[other_key] = copy, deepcopy(holder[key])
        case _:
            holder[key] = copy
    return json.dumps(document).encode()


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def games():
    for number, rules in enumerate(BASIC_RULES):
        game = random_game(0, rules)
        yield replace(game, moves=game.moves[: 3 * number], cut="ё" * (number % 2))


def views():
    for game in [*games(), *(random_game(0, rules) for rules in BASIC_RULES[::5])]:
        position = game.positions[-3:][0]
        yield view_of(position, position.turn)


PARSERS = {
    "move": (check_move, lambda: [b"attack 6s 10H", b"beat 6s 8s", b"transfer Td", b"take", b"card 8s 6s"]),
    "record": (check_record, lambda: [json.dumps(record_to_json(game)).encode() for game in games()]),
    "view": (check_view, lambda: [json.dumps(view_to_json(view)).encode() for view in views()]),
    "link": (check_link, lambda: [urlsafe_b64decode(link_of(game)[1:] + "==")[:-4] for game in games()]),
}
