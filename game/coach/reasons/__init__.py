"""Why one move is better than another: of the claims that hold for just one of them, the weightiest."""

from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from game.coach.kinds import MERITS, Odds, Why
from game.coach.reasons import attack, defence, ending, hand, later
from game.coach.reasons.evidence import Basis, Claim, Comparison, Playout
from game.engine.position import Position
from game.engine.seat_view import SeatView

MIN_GAP = 0.25  # between the shares of deals in which a claim holds after each move
MAX_SHARE_OF_OTHER = 0.5
MIN_WEIGHT = 0.12  # a slighter difference is no reason, however true

Lines = Sequence[Sequence[Position]]


def why(view: SeatView, better: Lines, worse: Lines, is_open: bool = False) -> Why | None:
    """Return the weightiest reason, given each move's lines in the same deals: one each if `is_open`."""
    return next(iter(reasons(view, better, worse, is_open)), None)


def reasons(view: SeatView, better: Lines, worse: Lines, is_open: bool = False) -> list[Why]:
    """List all that tells the two moves apart, the weightiest first."""
    pair = Comparison(view, list(map(Playout, better)), list(map(Playout, worse)), is_open)
    claims = chain(*(topic.claims(pair) for topic in (ending, defence, attack, hand, later)))
    weighed = (_weigh(pair, claim) for claim in claims if claim.weight >= MIN_WEIGHT)
    ranked = sorted(weighed, key=lambda found: -found[0])
    return [reason for weight, reason in ranked if weight >= MIN_WEIGHT]


def _weigh(pair: Comparison, claim: Claim) -> tuple[float, Why]:
    """Return a claim's weight, 0 if it does not tell the moves apart, and the reason that it gives."""
    reason = Why(claim.kind, tuple(claim.cards), suit=claim.suit)
    if claim.holds is None:
        return claim.weight, reason
    odds = Odds(*(round(fmean(map(claim.holds, side)), 2) for side in (pair.better, pair.worse)))
    own, other = odds if claim.kind in MERITS else reversed(odds)
    if own - other < MIN_GAP or other > MAX_SHARE_OF_OTHER:
        return 0, reason
    if pair.is_open:
        return claim.weight, reason._replace(in_main_line=claim.basis is Basis.PLAY)
    certain = claim.basis is Basis.DEAL and pair.hands_are_known
    return claim.weight * (own - other), reason._replace(odds=None if certain else odds)
