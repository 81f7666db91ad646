"""Claims about what a move leads to after this bout, where the lines go that far."""

from collections.abc import Callable, Iterator
from functools import partial

from game.coach.kinds import Kind
from game.coach.reasons.evidence import Claim, Comparison, Playout
from game.engine.bout import Bout
from game.engine.cards import Card


def claims(pair: Comparison) -> Iterator[Claim]:
    playouts, seat, opponents = pair.better + pair.worse, pair.view.seat, set(pair.opponents)
    if all(playout.later_bouts or playout.last.outcome for playout in playouts):
        yield _next_bout(Kind.TAKES_NEXT, 0.55, lambda bout: bout.taken and bout.defender == seat)
        yield _next_bout(
            Kind.FORCES_THE_NEXT_TAKE, 0.5, lambda bout: bout.taken and bout.defender in opponents
        )
        # Going out in the next bout is no gain against going out in this one.
        if not any(seat in playout.bout.out for playout in pair.worse):
            yield _next_bout(Kind.GOES_OUT_NEXT, 0.6, lambda bout: seat in bout.out)
        if all(opponents.isdisjoint(playout.bout.out) for playout in pair.better):
            yield _next_bout(Kind.LETS_OUT_NEXT, 0.6, lambda bout: not opponents.isdisjoint(bout.out))
        if pair.trumps(pair.view.hand):
            yield Claim(Kind.RUNS_OUT_OF_TRUMPS, 0.5, (), partial(_has_no_trump, pair))
    if all(playout.last.outcome for playout in playouts):
        for card in sorted(pair.view.hand):
            # Whoever loses is left with something, so only a card that the better move sheds now counts.
            shed = pair.mean(partial(_only_the_better_sheds, card))
            yield Claim(
                Kind.STRANDS_A_CARD, shed * (1 - 0.5 * pair.worth(card)), [card], partial(_is_left, card)
            )


def _next_bout(kind: Kind, weight: float, test: Callable[[Bout], bool]) -> Claim:
    return Claim(kind, weight, (), lambda playout: any(map(test, playout.later_bouts[:1])))


def _has_no_trump(pair: Comparison, playout: Playout) -> bool:
    """Return whether the mover has cards after the next bout, and no trump among them."""
    ends = (position for position in playout.line if len(position.bouts) > len(playout.end.bouts))
    hand = next(ends, playout.last).hands[playout.seat]
    return bool(hand) and not pair.trumps(hand)


def _only_the_better_sheds(card: Card, good: Playout, bad: Playout) -> bool:
    return card in bad.kept and card not in good.kept


def _is_left(card: Card, playout: Playout) -> bool:
    return card in playout.last.hands[playout.seat]
