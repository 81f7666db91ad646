"""The idea behind a move, as one of the lessons: a puzzle's theme, and the first step of a hint."""

from dataclasses import replace

from game.coach.decisions import Decision, explained, grade, habitual_moves
from game.coach.kinds import LESSON_OF, Lesson
from game.engine.moves import Move, Verb
from game.engine.position import Position
from game.engine.seat_view import view_of

# Whatever the reason for such a move, a player would name the puzzle after the move itself.
_OF_A_VERB = {Verb.TAKE: Lesson.TAKING, Verb.PASS: Lesson.HOLDING, Verb.TRANSFER: Lesson.TRANSFER}


def idea_in(decision: Decision) -> Lesson | None:
    return _OF_A_VERB.get(decision.best.verb) or (LESSON_OF[decision.why.kind] if decision.why else None)


def theme_of(position: Position, right: Move) -> Lesson | None:
    """What sets the right move apart from the most natural wrong one that it can be told from."""
    view = view_of(position, position.turn)
    decision = replace(grade(view, right), best=right)
    scores = decision.scores
    moves = dict.fromkeys(move for move in (*habitual_moves(view), *scores) if move in scores)
    wrong = (move for move in moves if scores[move] < scores[right])
    return next(filter(None, (idea_in(explained(view, decision, move)) for move in wrong)), None)


def as_a_hint(idea: Lesson | None, position: Position, right: Move) -> Lesson | None:
    """Ideas speak of which cards to keep, so none fits a last card, or a move that lays the whole hand."""
    return idea if len(position.hands[position.turn]) > max(1, len(right.laid)) else None
