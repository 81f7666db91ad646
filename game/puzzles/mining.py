"""Finding puzzles in the endgames of self-play."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from game.ai import Level, choose
from game.ai.endgame import exact_values
from game.coach.decisions import habitual_moves
from game.engine.cards import DECK, SUITS, spell
from game.engine.deal import opening
from game.engine.moves import PASS
from game.engine.position import Position
from game.engine.seat_view import view_of
from game.engine.variants import VARIANTS, Rules, variant_of
from game.puzzles.collection import SOLVER, Grade, Puzzle
from game.puzzles.solutions import perfect_line, theme_of

NODES = 60_000  # small enough for the site to prove every reply at once


class Demands(NamedTuple):
    cards: range  # in both hands when the bout began
    options: int  # the fewest legal moves to choose the first from
    pitfalls: int  # the fewest later turns at which the solver can still go wrong


GRADES = {
    Grade.EASY: Demands(range(5, 8), options=3, pitfalls=0),
    Grade.MEDIUM: Demands(range(8, 10), options=4, pitfalls=1),
    Grade.HARD: Demands(range(10, 13), options=5, pitfalls=2),
}


def mine(variant: str, rng: Random, wanted: dict[Grade, int]) -> Iterator[Puzzle]:
    """Yield as many of each grade as wanted, at most one from a game, and not yet numbered."""
    left = dict(wanted)
    while any(left.values()):
        for start, position in _endgame(variant, rng):
            cards = sum(map(len, start.hands))
            grade = next((grade for grade in Grade if cards in GRADES[grade].cards), None)
            if grade and left.get(grade) and (puzzle := _puzzle(start, position, grade)):
                left[grade] -= 1
                yield puzzle
                break


def _endgame(variant: str, rng: Random) -> Iterator[tuple[Position, Position]]:
    """Yield each position of one game after the stock has run out, with the start of its bout."""
    start = position = opening(tuple(rng.sample(DECK, len(DECK))), None, VARIANTS[variant])
    while position.outcome is None:
        if not position.table:
            start = position
        if not position.stock:
            yield start, position
        position = position.play(choose(view_of(position, position.turn), rng, Level.AMATEUR))


def _puzzle(start: Position, met: Position, grade: Grade) -> Puzzle | None:
    if len(met.legal()) < GRADES[grade].options:
        return None
    bout, lead_in = _written(start, met.turn), tuple(move for _, move in met.history[len(start.history) :])
    # Proven afresh, without the game's earlier bouts, just as the site will set it.
    position = Puzzle(0, grade, False, bout, lead_in, PASS).position
    values = {move: value for move, value in exact_values(position, NODES).items() if value is not None}
    if len(values) < len(position.legal()):
        return None
    solution, runner_up, *_ = sorted(values, key=lambda move: -values[move])
    if values[solution] == values[runner_up] or solution in habitual_moves(view_of(position, SOLVER)):
        return None
    if position.rules.transfer and exact_values(position._replace(rules=Rules())) == values:
        return None  # transfers make no difference here
    later = [one for one in perfect_line(position.play(solution))[:-1] if one.turn == SOLVER]
    if sum(len(set(exact_values(one).values())) > 1 for one in later) < GRADES[grade].pitfalls:
        return None
    return Puzzle(0, grade, values[solution] == 1, bout, lead_in, solution, theme_of(position, solution))


def _written(start: Position, solver: int) -> str:
    hands = [" ".join(spell(start.hands[seat])) for seat in (solver, 1 - solver)]
    return (
        f"rules: {variant_of(start.rules)}; trump: {SUITS[start.trump.suit]}; "
        f"hand 0: {hands[0]}; hand 1: {hands[1]}; attacker: {int(start.attacker != solver)}"
    )
