"""The computer's strength and pace against their bounds. Exits 1 unless every row was run and met.

    uv run python -m tests.benchmarks.strength [ROW ...] [--share 0.1] [--greedy COMMAND] ...

All rows take several hours of one core. The outside opponents are commands that speak the bot protocol.
Times are by the clock, so the row "pace" needs an otherwise idle machine.
"""

import os
import sys
from argparse import ArgumentParser
from dataclasses import replace
from itertools import count
from random import Random

from tqdm import tqdm

from game.ai import choose
from game.ai.analysis import weigh
from game.ai.endgame import Endgame, can_solve, exact_values
from game.ai.players import EXPECTIMAX_NODES, PROOF_NODES, TRAP_GAIN
from game.ai.solver import new_transposition_table
from game.ai.tactics import cheaper_moves
from game.engine.seat_view import view_of
from game.engine.variants import AS_USUAL, NAMED_GAMES, Rules
from game.management.base import between
from game.training.match import Summary, games_of_a_deal, play_deal, play_match
from game.training.outside_bot import BotError

OUTSIDERS = {
    "greedy": "a bot that always plays its cheapest card",
    "sparring": "the strongest other bot for podkidnoy",
    "rollouts": "a bot for any table, which plays each move out greedily in sampled worlds",
    "released": "the master of the last release, which has to be matched within the error",
}
GREEDY, SPARRING, ROLLOUTS, RELEASED = OUTSIDERS
SEED = "final"  # nothing is tuned on these deals
REFERENCE_NODES, DEEP_NODES, DEEP_TABLE = 15_000_000, 300_000_000, 26

CUSTOMS = "proezdnoy", "yaponsky"
FOUR, USUAL = Rules(seats=4), dict.fromkeys(AS_USUAL, True)
# The player, the opponent, the rules, the games, and the least and the most that the figure may be: the score
# where there are two sides, and otherwise the share of games as the durak.
MATCHES = {
    "sparring": ("master", SPARRING, Rules(), 2000, 0.58, 1),
    "released": ("master", RELEASED, Rules(), 600, 0.5, 1),
    "released-perevodnoy": ("master", RELEASED, Rules(transfer=True), 1000, 0.5, 1),
    "released-house-rules": ("master", RELEASED, Rules(after_take=True, first_five=True), 1000, 0.5, 1),
    "released-prostoy": ("master", RELEASED, Rules(throw_in=False), 1000, 0.5, 1),
    "greedy": ("master", GREEDY, Rules(), 600, 0.87, 1),
    "perevodnoy": ("master", GREEDY, Rules(transfer=True), 1000, 0.80, 1),
    "house-rules": ("master", GREEDY, Rules(after_take=True, first_five=True), 1000, 0.80, 1),
    "prostoy": ("master", GREEDY, Rules(throw_in=False), 1000, 0.70, 1),
    "master": ("master", "expert", Rules(), 600, 0.60, 1),
    "expert": ("expert", "amateur", Rules(), 1000, 0.60, 1),
    "amateur": ("amateur", "novice", Rules(), 1000, 0.60, 1),
    "amateur-greedy": ("amateur", GREEDY, Rules(), 2000, 0.60, 1),
    "novice-greedy": ("novice", GREEDY, Rules(), 1000, 0.35, 0.45),
    "three": ("master", ROLLOUTS, Rules(seats=3), 1000, 0, 0.13),
    "four": ("master", ROLLOUTS, FOUR, 1000, 0, 0.10),
    "six": ("master", ROLLOUTS, Rules(seats=6), 1000, 0, 0.07),
    "teams": ("master", ROLLOUTS, Rules(seats=4, teams=True), 1000, 0.80, 1),
    "deck-52": ("master", ROLLOUTS, Rules(deck=52), 1000, 0.85, 1),
    "deck-24": ("master", ROLLOUTS, Rules(deck=24), 1000, 0.75, 1),
    "four-perevodnoy": ("master", ROLLOUTS, Rules(seats=4, transfer=True), 1000, 0, 0.10),
    "four-usual": ("master", ROLLOUTS, Rules(seats=4, **USUAL), 1000, 0, 0.10),
    "four-master": ("master", "expert", FOUR, 1000, 0, 0.21),
    "four-expert": ("expert", "amateur", FOUR, 1000, 0, 0.21),
    "four-amateur": ("amateur", "novice", FOUR, 1000, 0, 0.21),
}
for game in CUSTOMS:
    MATCHES |= {
        game: ("master", ROLLOUTS, NAMED_GAMES[game], 600, 0.85, 1),
        f"{game}-four": ("master", ROLLOUTS, replace(NAMED_GAMES[game], seats=4), 600, 0, 0.08),
        f"{game}-master": ("master", "expert", NAMED_GAMES[game], 600, 0.60, 1),
        f"{game}-expert": ("expert", "amateur", NAMED_GAMES[game], 600, 0.60, 1),
        f"{game}-amateur": ("amateur", "novice", NAMED_GAMES[game], 600, 0.60, 1),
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
    deals = max(2, round(games / games_of_a_deal(rules)))
    match = play_match(players, rules, deals, SEED, jobs)
    return Summary.of(list(tqdm(match, total=deals, leave=False, disable=None)))


def match_row(name, options):
    player, opponent, rules, games, least, most = MATCHES[name]
    found = summary_of((player, opponent_for(opponent, options)), rules, games * options.share, options.jobs)
    figures = f"{found.score:.3f} ± {found.error95:.3f} (+{found.won} ={found.drawn} -{found.lost})"
    figure = found.score + found.error95 * (opponent == RELEASED)
    if games_of_a_deal(rules) > 2:
        figure, figures = found.durak, f"the durak in {found.durak:.3f}; score {figures}"
    return least <= figure <= most, f"{figures}, target {least} to {most}"


def is_needless(view, move):
    """Whether a trump was spent, or the table taken, where a hint rates a cheaper move no lower."""
    if not (cheaper := cheaper_moves(view)[move]):
        return False
    found = weigh(view, move)
    if found.scores[move] == 1 and move in found.equals:  # only a win as quick is as good
        return not found.equals.isdisjoint(cheaper)
    return any(found.scores.get(other, -1) >= found.scores[move] for other in cheaper)


def is_trap(view, move):
    """Whether, in a solved ending, the move gains clearly on the cheaper ones if the opponent can err."""
    if not can_solve(view):
        return False
    cheaper = cheaper_moves(view)
    natural = [other for other in cheaper[move] if not cheaper[other]] or cheaper[move]
    expected = Endgame(view, PROOF_NODES).expectations([move, *natural], 5 * EXPECTIMAX_NODES)
    return expected[move] >= max(map(expected.get, natural)) + TRAP_GAIN


def odd_moves(name, options):
    games = spoilt = trapping = 0
    players = ("master", "expert")
    for result in play_match(players, Rules(), round(100 * options.share), SEED, options.jobs):
        for seat, record in enumerate(result.records):
            played = zip(record.positions, record.moves, strict=False)
            moves = [(view_of(position, seat), move) for position, move in played if position.turn == seat]
            traps = [is_trap(*move) for move in moves if is_needless(*move)]
            games, spoilt, trapping = games + 1, spoilt + (not all(traps)), trapping + any(traps)
    figures = f"a needless trump or take in {spoilt} of {games} games, target under 1 in 20"
    return spoilt < games / 20, f"{figures}; a trap in {trapping}"


def deep_value(view, move):
    endgame = Endgame(view, DEEP_NODES)
    endgame.tt = new_transposition_table(DEEP_TABLE)  # 512 MB; podkidnoy never repeats
    return endgame.values([move])[move]


def endgames(name, options):
    """Open positions of the expert's games in which some moves are proven better than others."""
    kept = mattered = unsolved = 0
    for number in count():
        record = play_deal(("expert", "expert"), Rules(), SEED, number).records[0]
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
    def paces(players, rules=Rules()):  # noqa: B008
        return summary_of(players, rules, 100 * options.share, 1).paces

    rival = options.sparring or "expert"
    master, other = paces(("master", rival))
    masters, others = {"master": master}, {}
    tables = {"52 cards": Rules(deck=52), "4 seats": FOUR, "6 seats": Rules(seats=6)}
    for table, rules in (tables | {game: NAMED_GAMES[game] for game in CUSTOMS}).items():
        masters[f"master, {table}"], others[f"expert, {table}"] = paces(("master", "expert"), rules)
    others["expert"], others["amateur"] = paces(("expert", "amateur"))
    others["novice"], _ = paces(("novice", "novice"))
    everyone = masters | {f"the opponent of two, {rival}": other} | others
    lines = [f"\n  {who}: {ms.mean:.1f} / {ms.p99:.1f} / {ms.most:.1f}" for who, ms in everyone.items()]
    quick = all(ms.mean <= 60 and ms.p99 <= 300 and ms.most <= 1500 for ms in masters.values())
    quick &= all(ms.mean <= 5 for ms in others.values())
    return quick, f"{master.mean / other.mean:.2f} of its opponent's; ms, mean / p99 / most:{''.join(lines)}"


ROWS = dict.fromkeys(MATCHES, match_row) | {"endgames": endgames, "odd-moves": odd_moves, "pace": pace}


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    for name, meaning in OUTSIDERS.items():
        parser.add_argument(f"--{name}", metavar="COMMAND", help=meaning)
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
