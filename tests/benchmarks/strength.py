"""The computer's strength and pace against their targets. Exits 1 unless every row was run and met.

    uv run python -m tests.benchmarks.strength [ROW ...] [--greedy COMMAND] [--sparring COMMAND] [--share 0.1]

All rows take about an hour of one core. The outside opponents are commands that speak the bot protocol.
Times are by the clock, so the row "pace" needs an otherwise idle machine.
"""

import os
import sys
from argparse import ArgumentParser
from itertools import count
from random import Random

from tqdm import tqdm

from game.ai import choose
from game.ai.endgame import Endgame, exact_values
from game.ai.solver import new_memory
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from game.management.counts import between
from game.training.match import Summary, play_match, play_pair
from game.training.outside_bot import BotError

GREEDY, SPARRING = "greedy", "sparring"  # the options that name the outside opponents
SEED = "final"  # nothing is tuned on these deals
REFERENCE_NODES, DEEP_NODES, DEEP_TABLE = 15_000_000, 300_000_000, 26

# The player, the opponent, the rules, the games, and the least and the most that the score may be.
MATCHES = {
    "sparring": ("master", SPARRING, Rules(), 2000, 0.55, 1),
    "greedy": ("master", GREEDY, Rules(), 1000, 0.86, 1),
    "perevodnoy": ("master", GREEDY, Rules(transfer=True), 1000, 0.80, 1),
    "house-rules": ("master", GREEDY, Rules(after_take=True, first_five=True), 1000, 0.80, 1),
    "prostoy": ("master", GREEDY, Rules(throw_in=False), 1000, 0.70, 1),
    "master": ("master", "expert", Rules(), 1000, 0.60, 1),
    "expert": ("expert", "amateur", Rules(), 1000, 0.60, 1),
    "amateur": ("amateur", "novice", Rules(), 1000, 0.60, 1),
    "amateur-greedy": ("amateur", GREEDY, Rules(), 2000, 0.60, 1),
    "novice-greedy": ("novice", GREEDY, Rules(), 1000, 0.35, 0.45),
}


class NoOpponent(Exception):
    pass


def opponent_for(name, options):
    """A level's name, or the command that was given for an outside opponent."""
    command = vars(options).get(name, name)
    if command is None:
        raise NoOpponent(f"it needs --{name} COMMAND")
    return command


def summary_of(players, rules, games, jobs):
    deals = max(2, round(games / 2))
    match = play_match(players, rules, deals, SEED, jobs)
    return Summary.of(list(tqdm(match, total=deals, leave=False, disable=None)))


def match_row(name, options):
    player, opponent, rules, games, least, most = MATCHES[name]
    found = summary_of((player, opponent_for(opponent, options)), rules, games * options.share, options.jobs)
    figures = f"{found.score:.3f} ± {found.error95:.3f} (+{found.won} ={found.drawn} -{found.lost})"
    return least <= found.score <= most, f"{figures}, target {least} to {most}"


def deep_value(view, move):
    endgame = Endgame(view, DEEP_NODES)
    endgame.memory = new_memory(DEEP_TABLE)  # 512 MB; without transfers no position is barred
    return endgame.values([move])[move]


def endgames(name, options):
    """Open positions of the expert's games in which some moves are proven better than others."""
    kept = mattered = unsolved = 0
    for number in count():
        record = play_pair(("expert", "expert"), Rules(), SEED, number).records[0]
        for position in record.positions:
            if len(position.stock) > 1 or len(position.legal()) < 2:
                continue
            values = exact_values(position, REFERENCE_NODES)
            if None in values.values() and 1 not in values.values():
                unsolved += 1
                continue
            view = view_of(position, position.turn)
            move = choose(view, Random(number))
            if values[move] is None:
                values[move] = deep_value(view, move)
            proven = set(values.values()) - {None}
            if len(proven) > 1 or values[move] is None:  # an unproven move beside a proven win is a miss
                mattered += 1
                kept += values[move] == max(proven)
        if mattered >= 1000 * options.share:
            break
    return kept >= 0.995 * mattered, f"{kept} of {mattered} kept, target 99.5%; {unsolved} more unsolved"


def pace(name, options):
    rival = options.sparring or "expert"
    master, other = summary_of(("master", rival), Rules(), 100 * options.share, 1).paces
    expert, amateur = summary_of(("expert", "amateur"), Rules(), 100 * options.share, 1).paces
    novice, _ = summary_of(("novice", "novice"), Rules(), 100 * options.share, 1).paces
    paces = {
        "master": master,
        f"its opponent, {rival}": other,
        "expert": expert,
        "amateur": amateur,
        "novice": novice,
    }
    lines = [f"\n  {who}: {ms.mean:.1f} / {ms.p99:.1f} / {ms.most:.1f}" for who, ms in paces.items()]
    quick = master.mean <= 60 and master.p99 <= 300 and master.most <= 1500
    quick &= max(expert.mean, amateur.mean, novice.mean) <= 5
    return quick, f"{master.mean / other.mean:.2f} of its opponent's; ms, mean / p99 / most:{''.join(lines)}"


ROWS = dict.fromkeys(MATCHES, match_row) | {"endgames": endgames, "pace": pace}


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--greedy", metavar="COMMAND", help="a bot that always plays its cheapest card")
    parser.add_argument("--sparring", metavar="COMMAND", help="the strongest other bot for podkidnoy")
    parser.add_argument("--share", type=float, default=1, help="play this share of each row's games")
    parser.add_argument("--jobs", type=between(1, 1024), default=os.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"no such row: {min(unknown)}")
    if not options.share > 0:
        parser.error("--share must be above 0")
    all_met = True
    for name in options.rows or ROWS:
        try:
            met, figures = ROWS[name](name, options)
            print(f"{name}{'' if met else ' MISSED'}: {figures}", flush=True)
        except (NoOpponent, BotError) as cause:
            met = False
            print(f"{name} NOT RUN: {cause}", flush=True)
        all_met &= met
    return not all_met


if __name__ == "__main__":
    sys.exit(main())
