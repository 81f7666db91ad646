"""Claims about a defender's choice: to cover, and with what; to take; or to transfer."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.covers import can_cover, futile_covers
from game.coach.kinds import Kind
from game.coach.reasons.evidence import Basis, Claim, Comparison, Course
from game.engine.bout import cards_on, uncovered
from game.engine.cards import Card
from game.engine.moves import TAKE, Move, Verb


def claims(pair: Comparison) -> Iterator[Claim]:
    if pair.view.seat != pair.view.defender:
        return
    yield from _ranks_given(pair)
    yield from _of_a_take(pair) if pair.good == TAKE else _of_holding_out(pair)
    if not pair.trumps(pair.bad.laid):
        yield Claim(
            Kind.COSTS_A_TRUMP, 1.1, (), lambda course: bool(pair.trumps(pair.view.hand - course.kept))
        )


def _ranks_given(pair: Comparison) -> Iterator[Claim]:
    if pair.bad.verb is not Verb.BEAT or not _brings_a_rank(pair.worse[0]):
        return
    (cover,) = pair.bad.laid
    weight = pair.share(lambda good, bad: _harm(pair, good, bad) if _thrown(bad, cover) else 0.1)
    known = [card for card in pair.known if card.rank == cover.rank]
    cards = [card for card in known if _may_throw(pair.worse[0], [card]) > _may_throw(pair.better[0], [card])]
    if cards:
        yield Claim(Kind.GIVES_A_RANK, weight, [cover, *cards])
    elif not pair.is_open:
        thrown = max(0.01, pair.share(lambda _, bad: _opens_the_way(bad)))
        yield Claim(Kind.GIVES_A_RANK, min(weight / thrown, 2), [cover], _opens_the_way, Basis.DEAL)


def _brings_a_rank(course: Course) -> bool:
    ranks = {card.rank for card in cards_on(course.start.table)}
    return course.move.verb is Verb.BEAT and course.move.cards[1].rank not in ranks


def _opens_the_way(course: Course) -> bool:
    """The move is a cover of a new rank, and someone can throw that rank in."""
    held = (card for hand in course.after.hands for card in hand)
    return _brings_a_rank(course) and _may_throw(
        course, [card for card in held if card.rank == course.move.cards[1].rank]
    )


def _may_throw(course: Course, cards: Iterable[Card]) -> bool:
    after = course.after
    if not after.table or after.defender != course.seat or not (after.rules.throw_in or after.taking):
        return False
    ranks = {card.rank for card in cards_on(after.table)}
    return any(
        after._replace(turn=seat).refusal(Move(Verb.ATTACK, (card,))) is None
        for seat in after.throwers
        for card in after.hands[seat].intersection(cards)
        if card.rank in ranks
    )


def _can_be_overloaded(course: Course) -> bool:
    """One more card can be thrown in, after which the table cannot be covered."""
    after = course.after
    hand, targets = after.hands[course.seat], uncovered(after.table)
    held = (card for seat in after.throwers for card in after.hands[seat])
    return _may_throw(course, [card for card in held if not can_cover(hand, [*targets, card], after.trump)])


def _thrown(course: Course, cover: Card) -> bool:
    return any(card.rank == cover.rank for card, _ in course.bout.table)


def _harm(pair: Comparison, good: Course, bad: Course) -> float:
    if bad.takes or set(bad.bout.out).intersection(pair.foes):
        return 2.1
    return 1.5 if len(pair.trumps(bad.kept)) < len(pair.trumps(good.kept)) or pair.is_open else 0.6


def _of_a_take(pair: Comparison) -> Iterator[Claim]:
    view = pair.view
    table, lost = cards_on(view.table), 1 - pair.share(lambda _, bad: bad.takes)
    yield Claim(
        Kind.PICKS_UP_MORE, 1.5, (), lambda course: course.takes and len(course.bout.table) > len(view.table)
    )
    if trumps := pair.trumps(table):
        yield Claim(Kind.PICKS_UP_A_TRUMP, lost * (0.3 + sum(map(pair.worth, trumps))), trumps[::-1])
    for rank in sorted({card.rank for card in table}):
        same = sorted(card for card in view.hand.union(table) if card.rank == rank)
        if len(same) > 1 and not view.hand.isdisjoint(same):
            yield Claim(Kind.PICKS_UP_A_PAIR, lost * 0.35 * len(same), same)


def _of_holding_out(pair: Comparison) -> Iterator[Claim]:
    if pair.bad != TAKE:
        yield Claim(Kind.ENDS_IN_A_TAKE, 1.45, (), lambda course: course.takes)
    if pair.good.verb is pair.bad.verb is Verb.BEAT and pair.bad not in futile_covers(pair.view):
        yield Claim(Kind.INVITES_A_TAKE, 1.9, (), _can_be_overloaded, Basis.DEAL)
    if pair.good.verb is Verb.TRANSFER != pair.bad.verb:
        yield Claim(Kind.HANDS_OVER, pair.share(partial(_relief, pair)), pair.good.laid)
    else:
        yield Claim(Kind.LOSES_THE_LEAD, 1.2, pair.good.laid, _waits)


def _waits(course: Course) -> bool:
    """The mover is still in the game after the bout, and does not lead."""
    return bool(course.kept) and not course.leads_next


def _relief(pair: Comparison, good: Course, bad: Course) -> float:
    return 0.2 if good.bout.defender == pair.view.seat else 1.3 if good.bout.taken or bad.takes else 0.7
