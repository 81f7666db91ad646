"""Perfect play in an open position, and the idea behind a move: a puzzle's theme, and the first hint."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from game.ai import Level, choose
from game.coach.decisions import Decision, explained, grade, habitual_moves
from game.coach.kinds import LESSON_OF, Lesson
from game.engine.moves import Move, Verb
from game.engine.position import Position
from game.engine.seat_view import view_of

# Whatever the reason for such a move, a player would name the puzzle after the move itself.
_OF_A_VERB = {
    Verb.TAKE: Lesson.TAKING,
    Verb.PASS: Lesson.HOLDING,
    Verb.TRANSFER: Lesson.TRANSFER,
    Verb.SHOW: Lesson.TRANSFER,
}


@lru_cache(maxsize=4096)
def perfect_move(position: Position) -> Move:
    """Return the master's move. It proves positions this small, and of equal moves picks the most testing."""
    return choose(view_of(position, position.turn), Random(0), Level.MASTER)


def perfect_line(position: Position) -> list[Position]:
    """List this position and each that follows, to the end of the game."""
    line = [position]
    while line[-1].outcome is None:
        line.append(line[-1].play(perfect_move(line[-1])))
    return line


def proven_value(position: Position, move: Move) -> int | None:
    """Return 1, 0 or -1 for the mover, or None if it is too hard to prove."""
    from game.ai.endgame import exact_values

    return exact_values(position)[move]


def idea_in(decision: Decision) -> Lesson | None:
    return _OF_A_VERB.get(decision.best.verb) or (LESSON_OF[decision.why.kind] if decision.why else None)


def theme_of(position: Position, right: Move) -> Lesson | None:
    """Name what sets the right move apart from the most natural wrong one."""
    view = view_of(position, position.turn)
    decision = replace(grade(view, right), best=right)
    scores = decision.scores
    moves = dict.fromkeys(move for move in (*habitual_moves(view), *scores) if move in scores)
    wrong = (move for move in moves if scores[move] < scores[right])
    return next(filter(None, (idea_in(explained(view, decision, move)) for move in wrong)), None)


def as_a_hint(idea: Lesson | None, position: Position, right: Move) -> Lesson | None:
    """Return the idea unless the move leaves no cards: ideas speak of which cards to keep."""
    return idea if len(position.hands[position.turn]) > max(1, len(right.laid)) else None
