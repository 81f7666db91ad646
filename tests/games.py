"""Games for tests to work on."""

from functools import cache
from itertools import count
from random import Random

from game.engine.deal import shuffle
from game.engine.moves import parse_move
from game.engine.notation import parse_position
from game.engine.record import Record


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
    record = Record(shuffle(secret), rules, rng.choice([None, 0, 1]), secret=secret)
    while moves := record.replay().legal():
        laying = [move for move in moves if move.laid]
        record = record.then(rng.choice(laying if laying and rng.random() < 0.8 else moves))
    return record


def secret_where(wanted):
    """The first secret for which `wanted(deck, deck after one redeal)` holds."""
    secrets = (f"{number:032x}" for number in count())
    return next(secret for secret in secrets if wanted(shuffle(secret), shuffle(secret, "", 1)))
