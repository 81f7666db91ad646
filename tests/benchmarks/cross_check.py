"""Compare `replay --json` with another program on whole, cut, spoiled and resigned games at random tables.

uv run python -m tests.benchmarks.cross_check "COMMAND" [--games N] [--seed N] [--save FILE]
"""

import argparse
import gzip
import json
import shlex
import subprocess
import sys
from pathlib import Path
from random import Random

from game.engine.cards import Card
from game.engine.record import record_to_json
from game.engine.variants import DEFAULTS
from tests.games import EVERY_TABLE, circling_game, random_game

OURS = [sys.executable, str(Path(__file__).parents[2] / "manage.py"), "replay", "--json", "-"]


def plausible(position, card, rng):
    """Moves with any card, and near misses: with one of the mover's own, or the trump of the led rank."""
    led = position.table[-1][0] if position.table else position.trump
    trump, own = (
        Card(4 * led.rank + position.trump.suit),
        rng.choice(sorted(position.hands[position.turn]) or [card]),
    )
    return [
        f"attack {card}",
        f"transfer {card}",
        f"beat {led} {own}",
        f"show {own}",
        f"show {trump}",
        f"transfer {trump}",
    ]


def versions_of(record, rng):
    """The game whole, cut short, resigned, with a stray move, and with another key spoiled."""
    whole, seats = record_to_json(record), record.rules.seats
    moves, at = whole["moves"], rng.randrange(len(record.moves))
    card = rng.choice(whole["deck"])
    stray = rng.choice(
        [rng.choice(moves), *plausible(record.positions[at], card, rng), "take", "pass", "beat 6s"]
    )
    switch = rng.choice([rule for rule, default in DEFAULTS.items() if isinstance(default, bool)])
    yield whole
    yield whole | {"moves": moves[: rng.randrange(len(moves))]}
    yield whole | {"moves": moves[: rng.choice([at, len(moves) - 1])], "resigned": rng.randrange(seats)}
    yield whole | {"moves": [*moves[:at], stray, *moves[at + 1 :]]}
    yield whole | rng.choice(
        [
            {"rules": whole["rules"] | {switch: not whole["rules"].get(switch)}},
            {"rules": whole["rules"] | {"seats": rng.randint(1, 7)}},
            {"rules": whole["rules"] | {"deck": rng.choice([24, 32, 36, 52])}},
            {"deck": rng.sample(whole["deck"], len(record.deck) - rng.randrange(2))},
            {"first": rng.randint(0, seats)},
            {"dealer": rng.randint(0, seats)},
            {"moves": [*moves, "pass"]},
            {"resigned": 0},
        ]
    )


def answers(command, records):
    text = "".join(f"{json.dumps(record)}\n" for record in records)
    done = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=False)
    return comparable(done.stdout)


def comparable(output):
    """Decode each line, dropping the wording of an error, which is each program's own."""
    return [line | {"error": "error" in line} for line in map(json.loads, output.splitlines())]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("command", help="reads records on standard input, and answers like `replay --json -`")
    parser.add_argument("--games", type=int, default=1000, help="each gives five records")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--save", type=Path, help="write the records and the other program's answers, gzipped"
    )
    options = parser.parse_args()

    rng = Random(options.seed)
    styles = rng.choices([random_game, circling_game], [3, 1], k=options.games)
    games = (play(rng.getrandbits(32), rng.choice(EVERY_TABLE)) for play in styles)
    records = [record for game in games for record in versions_of(game, rng)]
    theirs = answers(shlex.split(options.command), records)
    if len(theirs) != len(records):
        sys.exit(f"The other program answered {len(theirs)} of {len(records)} records.")
    rows = list(zip(records, theirs, answers(OURS, records), strict=True))
    differing = [row for row in rows if row[1] != row[2]]
    for row in differing[:3]:
        print(*map(json.dumps, row), sep="\n")
    refused = sum(answer["error"] for answer in theirs)
    print(f"{len(records)} records, {refused} of them not legal; the answers differ on {len(differing)}.")
    if options.save:
        lines = "".join(f"{json.dumps({'record': record, 'answer': answer})}\n" for record, answer, _ in rows)
        options.save.write_bytes(gzip.compress(lines.encode(), mtime=0))
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
