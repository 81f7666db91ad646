"""The review of a game for one seat: its chances in each position, and a verdict on each decision."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from game.coach.decisions import FAULT_THRESHOLDS, Decision, Verdict, judge
from game.engine.moves import PASS, Move
from game.engine.position import Position
from game.engine.record import Record
from game.engine.seat_view import view_of

PROOF_NODES = 500_000  # for a position in which the seat has nothing to decide
TURNING_POINTS = 3
MAX_STAKE = FAULT_THRESHOLDS[Verdict.MISTAKE]  # so that no one decision outweighs a game


class Moment(NamedTuple):
    """One position, and the decision made in it, if it was the seat's and had an alternative."""

    chances: float
    proven: bool
    decision: Decision | None = None


def is_decision(position: Position, seat: int) -> bool:
    return position.turn == seat and len(position.legal()) > 1


def moment_at(position: Position, seat: int, played: Move | None) -> Moment:
    """Evaluate a position for the seat, and judge the move played if it was the seat's decision."""
    from game.ai.analysis import chances
    from game.ai.endgame import can_solve, exact_values

    if position.outcome:
        return Moment(position.outcome.score(seat), proven=True)
    view = view_of(position, seat)
    if played is not None and is_decision(position, seat):
        decision = judge(view, played)
        return Moment(decision.scores[decision.best], decision.exact, decision)
    if can_solve(view):
        # Both hands can be worked out by now, so the whole position is no hindsight.
        values = list(exact_values(position, PROOF_NODES).values())
        if 1 in values or None not in values:
            value = max(value for value in values if value is not None)
            return Moment((1 + (value if position.turn == seat else -value)) / 2, proven=True)
    return Moment(chances(view), proven=False)


def moments_after(done: Sequence[Moment], record: Record, seat: int) -> Iterator[Moment]:
    """Yield the moments that follow those already `done`: one for the deal, and one after each move."""
    last = done[-1] if done else None
    for index in range(len(done), len(record.positions)):
        position = record.positions[index]
        if last and last.decision and _nothing_new(record.positions[index - 1], position, seat):
            # The move has just been weighed, and a second estimate would only add noise to the chart.
            last = Moment(last.decision.scores[last.decision.played], last.decision.exact)
        elif last and not last.decision and _only_passed_on(position, seat):
            pass  # a large table has many of these, and they leave the chances as they were
        else:
            last = moment_at(position, seat, record.moves[index] if index < len(record.moves) else None)
        yield last


def costliest(moments: Sequence[Moment]) -> list[tuple[int, Decision]]:
    """List the faults with their moves' indices, the costliest first, and of equal ones the earliest."""
    faults = [(index, decision) for index, decision in decisions_in(moments) if decision.faulty]
    return sorted(faults, key=lambda fault: -fault[1].loss)


def turning_points(moments: Sequence[Moment]) -> list[tuple[int, Decision]]:
    """List the costliest few faults, in the order of play."""
    return sorted(costliest(moments)[:TURNING_POINTS], key=lambda fault: fault[0])


def decisions_in(moments: Sequence[Moment]) -> list[tuple[int, Decision]]:
    return [(index, moment.decision) for index, moment in enumerate(moments) if moment.decision]


def accuracy_in(moments: Sequence[Moment]) -> int | None:
    """Return the percentage kept of all the score that was at stake, or None if none was."""
    decisions = [one for _, one in decisions_in(moments)]
    staked = sum(min(one.scores[one.best] - min(one.scores.values()), MAX_STAKE) for one in decisions)
    lost = sum(min(one.loss, MAX_STAKE) for one in decisions)
    return round(100 * (1 - lost / staked)) if staked else None


def trumps_received(record: Record) -> tuple[list[int], list[int]]:
    """Count, for each seat, the trumps dealt and those drawn from the stock later."""
    deal = record.positions[0]
    dealt = [sum(card.suit == deal.trump.suit for card in hand) for hand in deal.hands]
    trumps = (card.suit == deal.trump.suit for card in deal.stock)
    drawn = [0 for _ in dealt]
    for bout in record.positions[-1].bouts:
        for seat, count in bout.draws:
            drawn[seat] += sum(islice(trumps, count))
    return dealt, drawn


def _only_passed_on(position: Position, seat: int) -> bool:
    """Return whether the last move was a pass at a larger table that leaves this seat nothing to decide."""
    passed = position.rules.seats > 2 and position.history[-1][1] == PASS
    return passed and bool(position.table) and not is_decision(position, seat)


def _nothing_new(before: Position, after: Position, seat: int) -> bool:
    return after.outcome is None and after.stock == before.stock and not is_decision(after, seat)
