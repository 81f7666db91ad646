"""Claims about what a lead, a throw-in or a transfer does to whoever must answer it."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.covers import can_cover
from game.coach.kinds import Kind
from game.coach.reasons.evidence import Basis, Claim, Comparison, Course
from game.engine.bout import cards_on, uncovered
from game.engine.cards import FULL_DECK, RANKS, Card
from game.engine.moves import Move, Verb

JACK = RANKS.index("J")


def claims(pair: Comparison) -> Iterator[Claim]:
    moves = (pair.good, pair.bad)
    if pair.view.seat != pair.view.defender or all(move.verb is Verb.TRANSFER for move in moves):
        yield from () if pair.view.taking else _pressure(pair)
        yield from _throw_ins(pair)
    if pair.bad.verb in (Verb.ATTACK, Verb.TRANSFER):
        yield from _gifts(pair)


def _pressure(pair: Comparison) -> Iterator[Claim]:
    if pair.good.laid:
        yield Claim(Kind.CANNOT_BE_COVERED, 1.4, pair.good.laid, partial(_helpless, without=()), Basis.DEAL)
    yield Claim(Kind.FORCES_A_TAKE, 1.15, (), lambda course: course.bout.taken and not course.takes)
    trumps = pair.trumps(pair.held_by_foes(pair.better[0].start).union(pair.view.unseen))
    for cards in [[card] for card in pair.trumps(pair.known)] + [trumps]:
        spent = pair.share(partial(_spends_more, cards))
        able = 1 - pair.share(lambda good, _: _helpless(good, ()))
        named = cards if cards is not trumps else []
        weight = (0.4 * able + spent) * (1 + 0.2 * sum(map(pair.height, named)) + 0.01 * len(named))
        yield Claim(Kind.FORCES_A_TRUMP, weight, named, partial(_helpless, without=cards), Basis.DEAL)
    strong = [card for card in FULL_DECK if pair.is_trump(card) or card.rank >= JACK]
    yield Claim(Kind.FORCES_A_HIGH_CARD, 0.5, (), partial(_helpless, without=strong), Basis.DEAL)


def _helpless(course: Course, without: Iterable[Card]) -> bool:
    """The defender can neither cover the table nor transfer it, if these cards are left aside."""
    after = course.after
    hand = after.hands[after.defender].difference(without)
    return not can_cover(hand, uncovered(after.table), after.trump) and not _transfers(course, hand)


def _transfers(course: Course, cards: Iterable[Card]) -> bool:
    after = course.after
    if not (after.rules.transfer and after.table) or after.taking or after.defender == course.seat:
        return False
    asked = after._replace(turn=after.defender)
    return any(asked.refusal(Move(Verb.TRANSFER, (card,))) is None for card in cards)


def _may_transfer(course: Course) -> bool:
    return _transfers(course, course.after.hands[course.after.defender])


def _spends(course: Course, cards: Iterable[Card]) -> int:
    """How many of these cards go to the discard as covers."""
    return 0 if course.bout.taken else len({cover for _, cover in course.bout.table}.intersection(cards))


def _spends_more(cards: list[Card], good: Course, bad: Course) -> bool:
    return _spends(good, cards) > _spends(bad, cards)


def _throw_ins(pair: Comparison) -> Iterator[Claim]:
    if not (pair.good.laid and pair.bad.laid):  # against a pass it would go without saying
        return
    more = pair.share(lambda good, bad: len(_laid(good)) > len(_laid(bad)))
    for card in sorted(pair.left_by(pair.good) - set(pair.bad.laid)):
        throws = partial(_throws, card=card)
        yield Claim(
            Kind.SETS_UP_A_THROW_IN, (0.4 + 0.8 * more) * (1 - 0.1 * pair.worth(card)), [card], throws
        )
    if not pair.is_open:
        yield Claim(
            Kind.SETS_UP_A_THROW_IN, more, (), lambda course: len(_laid(course)) > len(course.move.laid)
        )


def _laid(course: Course) -> set[Card]:
    """What the mover attacks with in this bout, from the move on."""
    later = (move for seat, move in course.replies if seat == course.seat and move.verb is Verb.ATTACK)
    return set(course.move.laid).union(*(move.laid for move in later))


def _throws(course: Course, card: Card) -> bool:
    return card in _laid(course)


def _gifts(pair: Comparison) -> Iterator[Claim]:
    if pair.view.rules.transfer:
        done = pair.share(lambda _, bad: bool(bad.replies) and bad.replies[0][1].verb is Verb.TRANSFER)
        yield Claim(Kind.ALLOWS_A_TRANSFER, 0.2 + 1.6 * done, (), _may_transfer, Basis.DEAL)
    given = [card for card in pair.bad.laid if card not in pair.good.laid] or list(pair.bad.laid)
    if pair.is_open:
        given = [card for card in given if _serves(pair.worse[0], card)]
    if given and (pair.is_open or not pair.trumps(given)):  # a trump is told as spent, whoever gets it
        weight = 1.25 if pair.is_open else 1.3 * max(map(pair.worth, given)) - 0.3
        yield Claim(Kind.FEEDS_THE_TAKER, weight, given, partial(_picked_up, pair, given))
    for card in pair.known:
        if not pair.is_trump(card) and not pair.view.stock and (pair.is_open or pair.height(card) <= 0.5):
            yield Claim(Kind.LETS_SHED, 1.2 - 0.4 * pair.worth(card), [card], partial(_sheds, card))


def _sheds(card: Card, course: Course) -> bool:
    return _spends(course, [card]) > 0


def _picked_up(pair: Comparison, cards: list[Card], course: Course) -> bool:
    bout = course.bout
    return bout.taken and bout.defender in pair.foes and not set(cards).isdisjoint(cards_on(bout.table))


def _serves(course: Course, card: Card) -> bool:
    """Later the card covers one of the mover's, or is led to a table that the mover takes."""
    return any(
        (cover == card and bout.defender != course.seat and not bout.taken)
        or (attack == card and bout.defender == course.seat and bout.taken)
        for bout in course.later_bouts
        for attack, cover in bout.table
    )
