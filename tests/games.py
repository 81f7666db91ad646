"""Games for tests to work on."""

import gzip
import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import count, product
from pathlib import Path
from random import Random

from game.engine.cards import DECKS
from game.engine.deal import shuffle
from game.engine.faults import Malformed
from game.engine.moves import Verb, parse_move
from game.engine.notation import parse_position
from game.engine.record import Record
from game.engine.variants import DEFAULTS, SEAT_COUNTS, Rules, extras

SAVED = Path(__file__).parent / "saved"


def _allowed_tables():
    options = {"seats": SEAT_COUNTS, "deck": DECKS}
    for choices in product(*(options.get(rule, (False, True)) for rule in DEFAULTS)):
        with suppress(Malformed):
            yield Rules(*choices)


EVERY_TABLE = tuple(_allowed_tables())
BASIC_RULES = tuple(rules for rules in EVERY_TABLE if not extras(rules))  # two seats, 36 cards, four switches


def random_tables(count, seed=0):
    return Random(seed).sample(EVERY_TABLE, count)


def after(text, *moves):
    position = parse_position(text)
    for move in moves:
        position = position.play(parse_move(move))
    return position


def legal(position):
    return [str(move) for move in position.legal()]


@cache
def random_game(seed, rules):
    """Random play that takes only now and then, so that long bouts and the endgame are both reached."""
    rng = Random(f"{seed} {rules}")
    secret = f"{rng.getrandbits(128):032x}"
    seats = [None, *range(rules.seats)]
    record = Record.dealt(
        rules, secret, "", rng.choice(seats), rng.choice(seats) if rules.seats > 2 else None
    )
    while moves := record.replay().legal():
        laying = [move for move in moves if move.cards]
        record = record.then(rng.choice(laying if laying and rng.random() < 0.8 else moves))
    return record


def circling_game(seed, rules):
    """Once the stock is gone, only single cards of the lowest rank go round, for up to 500 moves."""
    game = random_game(seed, rules)
    late = next(at for at, position in enumerate(game.positions) if not position.stock and not position.table)
    record = replace(game, moves=game.moves[:late])
    while (moves := record.legal) and len(record.moves) < 500:
        wanted = [move for move in moves if move.verb is Verb.TRANSFER and len(record.replay().table) == 1]
        wanted = wanted or [move for move in moves if not move.laid] or moves
        record = record.then(min(wanted, key=lambda move: (len(move.cards), move.cards)))
    return record


def secret_where(wanted):
    """The first secret for which `wanted(deck, deck after one redeal)` holds."""
    secrets = (f"{number:032x}" for number in count())
    return next(secret for secret in secrets if wanted(shuffle(secret), shuffle(secret, "", 1)))


def saved_lines(name):
    """Each line of a gzipped sample in tests/saved, decoded."""
    with gzip.open(SAVED / name, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]
