"""A verdict on one move, and the hint for one position. Both are given a view, and nothing else."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from game.ai import Level, choose
from game.coach.kinds import Why
from game.engine.moves import Move
from game.engine.seat_view import SeatView

NOISE_MARGIN = 2  # standard errors that a loss must exceed before it counts


class Verdict(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least loss of expected score that earns each verdict.
FAULT_THRESHOLDS = {Verdict.BLUNDER: 0.20, Verdict.MISTAKE: 0.08, Verdict.INACCURACY: 0.03}


@dataclass(frozen=True)
class Decision:
    played: Move
    best: Move
    scores: dict[Move, float]  # the best first
    exact: bool
    verdict: Verdict
    why: Why | None = None

    @property
    def loss(self) -> float:
        return self.scores[self.best] - self.scores[self.played]

    @property
    def faulty(self) -> bool:
        return self.verdict in FAULT_THRESHOLDS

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
    from game.ai.analysis import weigh  # loads the compiled code, which a page that only links here can spare

    found = weigh(view, played)
    if played in found.equals:
        return _decision(played, played, found.scores, found.exact, Verdict.BEST)
    loss = found.scores[found.best] - found.scores[played]
    # A slower win or a futile cover may lose nothing, and still is not the best move.
    verdict = verdict_on(loss, found.noise[played]) if loss else Verdict.GOOD
    return _decision(played, found.best, found.scores, found.exact, verdict)


def suggest(view: SeatView) -> Decision:
    """The best move, as a decision already made."""
    from game.ai.analysis import weigh

    found = weigh(view)
    best = found.best
    if found.exact and found.scores[best] < 1:
        # Of moves that are proven equal, the master knows which gives most room for a slip.
        best_try = choose(view, Random(0), Level.MASTER)
        best = best_try if best_try in found.equals else best
    return _decision(best, best, found.scores, found.exact, Verdict.BEST)


def _decision(played: Move, best: Move, scores: dict[Move, float], exact: bool, verdict: Verdict) -> Decision:
    return Decision(played, best, {best: scores[best]} | scores, exact, verdict)
