"""Claims about what a lead, a throw-in or a transfer does to whoever must answer it."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.tactics import can_cover
from game.coach.kinds import Kind
from game.coach.reasons.evidence import JACK, Basis, Claim, Comparison, Playout, is_untrumpable
from game.engine.bout import cards_on, uncovered
from game.engine.cards import FULL_DECK, Card
from game.engine.moves import Verb


def claims(pair: Comparison) -> Iterator[Claim]:
    moves = (pair.good, pair.bad)
    if pair.view.seat != pair.view.defender or all(move.hands_over for move in moves):
        yield from () if pair.view.taking else _pressure_claims(pair)
        yield from _throw_in_claims(pair)
    if pair.bad.verb is Verb.ATTACK or pair.bad.hands_over:
        yield from _gift_claims(pair)


def _pressure_claims(pair: Comparison) -> Iterator[Claim]:
    if pair.good.laid:
        yield Claim(
            Kind.CANNOT_BE_COVERED, 1.4, pair.good.laid, partial(_cannot_defend, without=()), Basis.DEAL
        )
    yield Claim(Kind.FORCES_A_TAKE, 1.15, (), lambda playout: playout.bout.taken and not playout.takes)
    if not all(is_untrumpable(pair.view, card) for card in uncovered(pair.better[0].after.table)):
        yield from _trump_claims(pair)
    strong = [card for card in FULL_DECK if pair.is_trump(card) or card.rank >= JACK]
    yield Claim(Kind.FORCES_A_HIGH_CARD, 0.5, (), partial(_cannot_defend, without=strong), Basis.DEAL)


def _trump_claims(pair: Comparison) -> Iterator[Claim]:
    trumps = pair.trumps(pair.opponents_cards(pair.better[0].start).union(pair.view.unseen))
    for cards in [[card] for card in pair.trumps(pair.known)] + [trumps]:
        spent = pair.mean(partial(_spends_more, cards))
        able = 1 - pair.mean(lambda good, _: _cannot_defend(good, ()))
        named = cards if cards is not trumps else []
        weight = (0.4 * able + spent) * (1 + 0.2 * sum(map(pair.height, named)) + 0.01 * len(named))
        yield Claim(Kind.FORCES_A_TRUMP, weight, named, partial(_cannot_defend, without=cards), Basis.DEAL)


def _cannot_defend(playout: Playout, without: Iterable[Card]) -> bool:
    """Return whether the defender can neither cover the table nor transfer it without laying these cards."""
    after = playout.after
    hand = after.hands[after.defender].difference(without)
    return not can_cover(hand, uncovered(after.table), after.trump, after.rules) and not _transfers(
        playout, hand
    )


def _transfers(playout: Playout, cards: Iterable[Card]) -> bool:
    after = playout.after
    if not (after.rules.transfer and after.table) or after.taking or after.defender == playout.seat:
        return False
    answers = after._replace(turn=after.defender).legal()
    return any(move.hands_over and set(move.laid).issubset(cards) for move in answers)


def _may_transfer(playout: Playout) -> bool:
    return _transfers(playout, playout.after.hands[playout.after.defender])


def _spends(playout: Playout, cards: Iterable[Card]) -> int:
    """Count how many of these cards go to the discard as covers."""
    return 0 if playout.bout.taken else len({cover for _, cover in playout.bout.table}.intersection(cards))


def _spends_more(cards: list[Card], good: Playout, bad: Playout) -> bool:
    return _spends(good, cards) > _spends(bad, cards)


def _throw_in_claims(pair: Comparison) -> Iterator[Claim]:
    if not (pair.good.laid and pair.bad.laid):  # against a pass it would go without saying
        return
    more = pair.mean(lambda good, bad: len(_laid(good)) > len(_laid(bad)))
    for card in sorted(pair.left_by(pair.good) - set(pair.bad.laid)):
        throws = partial(_throws, card=card)
        yield Claim(
            Kind.SETS_UP_A_THROW_IN, (0.4 + 0.8 * more) * (1 - 0.1 * pair.worth(card)), [card], throws
        )
    if not pair.is_open:
        yield Claim(
            Kind.SETS_UP_A_THROW_IN, more, (), lambda playout: len(_laid(playout)) > len(playout.move.laid)
        )


def _laid(playout: Playout) -> set[Card]:
    """Return the cards that the mover attacks with in this bout, from the move on."""
    later = (move for seat, move in playout.replies if seat == playout.seat and move.verb is Verb.ATTACK)
    return set(playout.move.laid).union(*(move.laid for move in later))


def _throws(playout: Playout, card: Card) -> bool:
    return card in _laid(playout)


def _gift_claims(pair: Comparison) -> Iterator[Claim]:
    if pair.view.rules.transfer:
        done = pair.mean(lambda _, bad: bool(bad.replies) and bad.replies[0][1].hands_over)
        yield Claim(Kind.ALLOWS_A_TRANSFER, 0.2 + 1.6 * done, (), _may_transfer, Basis.DEAL)
    given = [card for card in pair.bad.laid if card not in pair.good.laid] or list(pair.bad.laid)
    if pair.is_open:
        given = [card for card in given if _helps_later(pair.worse[0], card)]
    if given and (pair.is_open or not pair.trumps(given)):  # a trump is told as spent, whoever gets it
        weight = 1.25 if pair.is_open else 1.3 * max(map(pair.worth, given)) - 0.3
        yield Claim(Kind.FEEDS_THE_TAKER, weight, given, partial(_picked_up, pair, given))
    for card in pair.known:
        if not pair.is_trump(card) and not pair.view.stock:
            # Drawing out a high card is usually a gain, so it is named only if nothing else is.
            weight = 1.2 - 0.4 * pair.worth(card) if pair.is_open or pair.height(card) <= 0.5 else 0.25
            yield Claim(Kind.LETS_SHED, weight, [card], partial(_sheds, card))


def _sheds(card: Card, playout: Playout) -> bool:
    return _spends(playout, [card]) > 0


def _picked_up(pair: Comparison, cards: list[Card], playout: Playout) -> bool:
    bout = playout.bout
    return bout.taken and bout.defender in pair.opponents and not set(cards).isdisjoint(cards_on(bout.table))


def _helps_later(playout: Playout, card: Card) -> bool:
    """Return whether the card later covers one of the mover's, or is led to a table that the mover takes."""
    return any(
        (cover == card and bout.defender != playout.seat and not bout.taken)
        or (attack == card and bout.defender == playout.seat and bout.taken)
        for bout in playout.later_bouts
        for attack, cover in bout.table
    )
