"""Claims about the end of the stock and of the game: who draws the last trump, and who goes out."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.coach.kinds import Kind
from game.coach.reasons.evidence import Claim, Comparison, Course
from game.engine.cards import Card


def claims(pair: Comparison) -> Iterator[Claim]:
    view, seat = pair.view, pair.view.seat
    partners = [ally for ally in pair.allies if ally != seat]
    yield Claim(Kind.GOES_OUT, 1.5, (), partial(_goes_out, [seat]))
    yield Claim(Kind.HELPS_PARTNER_OUT, 1.8, (), partial(_goes_out, partners))
    yield Claim(
        Kind.LETS_OUT, 1.38 if pair.is_open or view.rules.teams else 1, (), partial(_goes_out, pair.foes)
    )
    if view.stock and all(not course.last.stock for course in pair.better + pair.worse):
        yield Claim(Kind.DRAWS_THE_TRUMP, 0.3 + pair.worth(view.trump), [view.trump], _draws_the_trump)
    if cards := _exit_of([seat], pair.better[0]):
        yield from _exit(Kind.KEEPS_AN_EXIT, 1.42, cards, [seat], pair.worse)
    if pair.is_open:
        if cards := _exit_of(pair.foes, pair.worse[0]):
            yield from _exit(Kind.GIVES_AN_EXIT, 1.35, cards, pair.foes, pair.better)
        yield from _of_the_whole_line(pair)


def _goes_out(seats: Iterable[int], course: Course) -> bool:
    return not set(course.bout.out).isdisjoint(seats)


def _draws_the_trump(course: Course) -> bool:
    drawn = next(position for position in course.line if not position.stock)
    return drawn.trump in drawn.hands[course.seat]


def _exit_of(seats: list[int], course: Course) -> list[Card]:
    """After the bout one of these seats leads, and can lay its whole hand at once: those cards."""
    end = course.end
    hand = end.hands[end.attacker]
    leads = end.outcome is None and not end.stock and end.attacker in seats
    fits = len({card.rank for card in hand}) == 1 and len(hand) <= len(end.hands[end.defender])
    return sorted(hand) if leads and fits else []


def _exit(
    kind: Kind, weight: float, cards: list[Card], seats: list[int], others: list[Course]
) -> Iterator[Claim]:
    """It is no difference if the other move leaves another way out, or a quicker one."""
    if not any(_exit_of(seats, course) or _goes_out(seats, course) for course in others):
        yield Claim(kind, weight, cards, lambda course: _exit_of(seats, course) == cards)


def _of_the_whole_line(pair: Comparison) -> Iterator[Claim]:
    (good,), (bad,), seat = pair.better, pair.worse, pair.view.seat
    stuck = frozenset.intersection(*(position.hands[seat] for position in bad.line)) - good.kept
    if stuck:
        card = min(stuck, key=pair.worth)
        weight = 1 - 0.5 * pair.worth(card)
        yield Claim(Kind.STRANDS_A_CARD, weight, [card], lambda course: card in course.last.hands[seat])
    if bad.leads_next and (covers := _covers_next(good)):
        yield Claim(Kind.YIELDS_THE_LEAD, 1.05, covers, lambda course: bool(_covers_next(course)))


def _covers_next(course: Course) -> list[Card]:
    """The cards with which the mover beats off the next bout."""
    for bout in course.later_bouts[:1]:
        if bout.defender == course.seat and not bout.taken and not course.leads_next:
            return sorted(cover for _, cover in bout.table if cover)
    return []
