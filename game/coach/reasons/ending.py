"""Claims about the end of the stock and of the game: who draws the last trump, and who goes out."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.coach.kinds import Kind
from game.coach.reasons.evidence import Claim, Comparison, Playout
from game.engine.cards import Card


def claims(pair: Comparison) -> Iterator[Claim]:
    view, seat = pair.view, pair.view.seat
    partners = [ally for ally in pair.allies if ally != seat]
    yield Claim(Kind.GOES_OUT, 1.5, (), partial(_goes_out, [seat]))
    yield Claim(Kind.HELPS_PARTNER_OUT, 1.8, (), partial(_goes_out, partners))
    yield Claim(
        Kind.LETS_OUT, 1.38 if pair.is_open or view.rules.teams else 1, (), partial(_goes_out, pair.opponents)
    )
    if view.stock and all(not playout.last.stock for playout in pair.better + pair.worse):
        yield Claim(Kind.DRAWS_THE_TRUMP, 0.3 + pair.worth(view.trump), [view.trump], _draws_the_trump)
    if cards := _exit_of([seat], pair.better[0]):
        yield from _exit_claims(Kind.KEEPS_AN_EXIT, 1.42, cards, [seat], pair.worse)
    if pair.is_open:
        if cards := _exit_of(pair.opponents, pair.worse[0]):
            yield from _exit_claims(Kind.GIVES_AN_EXIT, 1.35, cards, pair.opponents, pair.better)
        if pair.worse[0].leads_next and (covers := _covers_next(pair.better[0])):
            yield Claim(Kind.YIELDS_THE_LEAD, 1.05, covers, lambda playout: bool(_covers_next(playout)))


def _goes_out(seats: Iterable[int], playout: Playout) -> bool:
    return not set(playout.bout.out).isdisjoint(seats)


def _draws_the_trump(playout: Playout) -> bool:
    drawn = next(position for position in playout.line if not position.stock)
    return drawn.trump in drawn.hands[playout.seat]


def _exit_of(seats: list[int], playout: Playout) -> list[Card]:
    """Return the hand of one of these seats if it leads after the bout and can lay it all at once."""
    end = playout.end
    hand = end.hands[end.attacker]
    leads = end.outcome is None and not end.stock and end.attacker in seats
    fits = len({card.rank for card in hand}) == 1 and len(hand) <= len(end.hands[end.defender])
    return sorted(hand) if leads and fits else []


def _exit_claims(
    kind: Kind, weight: float, cards: list[Card], seats: list[int], others: list[Playout]
) -> Iterator[Claim]:
    """Yield a claim about an exit, unless the other move leaves another exit, or a quicker one."""
    if not any(_exit_of(seats, playout) or _goes_out(seats, playout) for playout in others):
        yield Claim(kind, weight, cards, lambda playout: _exit_of(seats, playout) == cards)


def _covers_next(playout: Playout) -> list[Card]:
    """Return the cards with which the mover beats off the next bout."""
    for bout in playout.later_bouts[:1]:
        if bout.defender == playout.seat and not bout.taken and not playout.leads_next:
            return sorted(cover for _, cover in bout.table if cover)
    return []
