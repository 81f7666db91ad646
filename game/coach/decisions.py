"""A verdict on one move, and the hint for one position. Both are given a view, and nothing else."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from game.ai import Level, choose
from game.ai.tactics import can_cover, cheaper_moves, futile_covers, winning_covers
from game.coach.kinds import Why
from game.coach.reasons import why
from game.coach.reasons.evidence import worth
from game.engine.bout import uncovered
from game.engine.moves import PASS, TAKE, Move, Verb
from game.engine.seat_view import SeatView

if TYPE_CHECKING:
    from game.ai.analysis import Assessment

NOISE_MARGIN = 2  # standard errors that a loss must exceed before it counts
TIE = 0.01  # of estimates this close to the best, the cheapest move is advised


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss of expected score that earns each verdict.
FAULT_THRESHOLDS = {Verdict.BLUNDER: 0.20, Verdict.MISTAKE: 0.08, Verdict.INACCURACY: 0.03}


class MainLine(NamedTuple):
    moves: tuple[Move, ...]  # to the end of the game
    proven: bool


@dataclass(frozen=True)
class Decision:
    played: Move
    best: Move
    scores: dict[Move, float]  # the best first
    exact: bool
    verdict: Verdict
    equals: tuple[Move, ...] = ()  # the other moves that are as good as the best, within the error
    rival: Move | None = None  # what the best is compared with: a fault or a habit
    why: Why | None = None
    lines: dict[Move, MainLine] = field(default_factory=dict)  # of those two, in an open position

    @property
    def loss(self) -> float:
        return self.scores[self.best] - self.scores[self.played]

    @property
    def faulty(self) -> bool:
        return self.verdict in FAULT_THRESHOLDS

    @property
    def shown_verdict(self) -> Verdict:
        """The verdict for a page: `best` only if each of the other moves would have been a fault."""
        others = (score for move, score in self.scores.items() if move != self.best)
        lead = self.scores[self.best] - max(others, default=1)
        alone = not self.equals and lead >= FAULT_THRESHOLDS[Verdict.INACCURACY]
        return Verdict.GOOD if self.verdict is Verdict.BEST and not alone else self.verdict

    @property
    def grave(self) -> bool:
        return self.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)


def verdict_on(loss: float, noise: float) -> Verdict:
    if loss <= 0:
        return Verdict.BEST
    if loss <= NOISE_MARGIN * noise:
        return Verdict.GOOD
    return next((verdict for verdict, least in FAULT_THRESHOLDS.items() if loss >= least), Verdict.GOOD)


def judge(view: SeatView, played: Move) -> Decision:
    """Grade a move, and explain a fault, or a best move where habit would have made a mistake."""
    decision = grade(view, played)
    if decision.faulty:
        return explained(view, decision, played)
    habit = next((move for move in habitual_moves(view) if move in decision.scores), played)
    avoided = decision.scores[played] - decision.scores[habit] >= FAULT_THRESHOLDS[Verdict.MISTAKE]
    if decision.best == played and avoided and habit not in decision.equals:
        return explained(view, decision, habit)
    return decision


def grade(view: SeatView, played: Move) -> Decision:
    """Give a move its verdict, without a reason."""
    found = _assess(view, played)
    if played in found.equals:
        return _decision(found, played, played, Verdict.BEST)
    loss = found.scores[found.best] - found.scores[played]
    # A slower win or a futile cover may lose nothing, and still is not the best move.
    return _decision(
        found, played, found.best, verdict_on(loss, found.noise[played]) if loss else Verdict.GOOD
    )


def suggest(view: SeatView) -> Decision:
    """Return the best move as a Decision, explained against the most natural move that is worse."""
    found = _assess(view)
    decision = _decision(found, found.best, found.best, Verdict.BEST)
    worse = [move for move in decision.scores if move != found.best and move not in decision.equals]
    rival = next((move for move in (*habitual_moves(view), *worse) if move in worse), None)
    return explained(view, decision, rival) if rival else decision


def _assess(view: SeatView, *played: Move) -> "Assessment":
    """Weigh the moves and pick the best, in the same way for a hint and for a review."""
    from game.ai.analysis import weigh  # imported late, as it loads the compiled code
    from game.ai.endgame import can_solve

    found = weigh(view, habitual_moves(view)[0], *played)
    top = found.scores[found.best]
    if found.exact and top < 1:
        if len(found.equals) == 1 or found.equals.intersection(played):
            return found
        # Of moves that are proven not to win, the master knows which gives most room for a slip.
        best_try = choose(view, Random(0), Level.MASTER)
        return replace(found, best=best_try) if best_try in found.equals else found
    if can_solve(view) or winning_covers(view):  # an estimate must not displace a proof
        return replace(found, best=_cheapest(view, found.best, found.equals))
    close = {move for move, score in found.scores.items() if top - score <= TIE}
    best = _cheapest(view, found.best, close)
    if best == found.best:
        return found
    # A dearer move gets no credit for so slight a lead.
    scores = {move: min(score, found.scores[best]) for move, score in found.scores.items()}
    noise = found.noise | {found.best: found.noise[best], best: 0.0}
    return replace(found, scores=scores, noise=noise, best=best, equals=frozenset([best]))


def _cheapest(view: SeatView, best: Move, equals: Collection[Move]) -> Move:
    """Return the one of `equals` that does the job of `best` with the lowest cards."""
    cheaper, futile = cheaper_moves(view)[best], futile_covers(view)
    alike = [move for move in view.legal if (move.verb, len(move.laid)) == (best.verb, len(best.laid))]
    able = [move for move in (*alike, *cheaper) if move in equals and move not in futile]
    return min([best, *able], key=lambda move: _price(view, move))


def _price(view: SeatView, move: Move) -> float:
    return max((worth(view, card) for card in move.laid), default=-1)


def explained(view: SeatView, decision: Decision, rival: Move) -> Decision:
    """Add the reason why the best move is better than `rival`, if one is found."""
    from game.ai.endgame import can_solve
    from game.coach.lines import likely_lines, main_line

    moves = (decision.best, rival)
    if not can_solve(view):
        # What follows at once is the plainer reason, so later bouts are played only if there is none.
        reason = why(view, *likely_lines(view, moves)) or why(view, *likely_lines(view, moves, far=True))
        return replace(decision, rival=rival, why=reason)
    found = [main_line(view, move, decision.scores[move] if decision.exact else None) for move in moves]
    lines = {
        move: MainLine(tuple(made for _, made in line[-1].history[len(view.history) :]), proven)
        for move, (line, proven) in zip(moves, found, strict=True)
    }
    (better, _), (worse, _) = found
    return replace(decision, rival=rival, why=why(view, [better], [worse], is_open=True), lines=lines)


def _decision(found: "Assessment", played: Move, best: Move, verdict: Verdict) -> Decision:
    top = found.scores[best]
    close = (move for move, score in found.scores.items() if top - score <= NOISE_MARGIN * found.noise[move])
    equals = tuple(move for move in close if move != best)
    return Decision(played, best, {best: top} | found.scores, found.exact, verdict, equals)


def habitual_moves(view: SeatView) -> list[Move]:
    """List the cheapest leads, covers or transfers, as a player's habit would, the likeliest first."""
    trumps = view.trump.suit

    def cheapest(verb: Verb) -> list[Move]:
        moves = sorted((move for move in view.legal if move.verb is verb), key=lambda move: -len(move.laid))
        prices = {move: _price(view, move) for move in moves}
        return [move for move in moves if prices[move] == min(prices.values())]

    def plain(moves: list[Move]) -> list[Move]:
        return [move for move in moves if all(card.suit != trumps for card in move.cards)]

    if not view.table:
        return cheapest(Verb.ATTACK)
    if view.seat != view.defender:
        return plain(cheapest(Verb.ATTACK)) or [PASS]
    defence = (
        cheapest(Verb.BEAT) if can_cover(view.hand, uncovered(view.table), view.trump, view.rules) else [TAKE]
    )
    return plain(cheapest(Verb.TRANSFER)) + cheapest(Verb.SHOW) + defence
