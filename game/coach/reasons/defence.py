"""Claims about a defender's choice: to cover, and with what; to take; or to transfer."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.tactics import can_cover, futile_covers
from game.coach.kinds import Kind
from game.coach.reasons.evidence import JACK, Basis, Claim, Comparison, Playout
from game.engine.bout import cards_on, uncovered
from game.engine.cards import Card
from game.engine.moves import TAKE, Move, Verb


def claims(pair: Comparison) -> Iterator[Claim]:
    if pair.view.seat != pair.view.defender:
        return
    yield from _new_rank_claims(pair)
    yield from _take_claims(pair) if pair.good == TAKE else _cover_claims(pair)
    if not pair.trumps(pair.bad.laid):
        yield Claim(
            Kind.COSTS_A_TRUMP, 1.1, (), lambda playout: bool(pair.trumps(pair.view.hand - playout.kept))
        )


def _new_rank_claims(pair: Comparison) -> Iterator[Claim]:
    if pair.bad.verb is not Verb.BEAT or not _brings_a_rank(pair.worse[0]):
        return
    (cover,) = pair.bad.laid
    weight = pair.mean(lambda good, bad: _throw_in_weight(pair, good, bad) if _thrown(bad, cover) else 0.1)
    known = [card for card in pair.known if card.rank == cover.rank]
    cards = [card for card in known if _may_throw(pair.worse[0], [card]) > _may_throw(pair.better[0], [card])]
    if cards:
        yield Claim(Kind.GIVES_A_RANK, weight, [cover, *cards])
    elif not pair.is_open:
        thrown = max(0.01, pair.mean(lambda _, bad: _allows_throw_in(bad)))
        yield Claim(Kind.GIVES_A_RANK, min(weight / thrown, 2), [cover], _allows_throw_in, Basis.DEAL)


def _brings_a_rank(playout: Playout) -> bool:
    ranks = {card.rank for card in cards_on(playout.start.table)}
    return playout.move.verb is Verb.BEAT and playout.move.cards[1].rank not in ranks


def _allows_throw_in(playout: Playout) -> bool:
    """Return whether the move covers with a new rank that someone can throw in."""
    held = (card for hand in playout.after.hands for card in hand)
    return _brings_a_rank(playout) and _may_throw(
        playout, [card for card in held if card.rank == playout.move.cards[1].rank]
    )


def _may_throw(playout: Playout, cards: Iterable[Card]) -> bool:
    after = playout.after
    if not after.table or after.defender != playout.seat or not (after.rules.throw_in or after.taking):
        return False
    ranks = {card.rank for card in cards_on(after.table)}
    return any(
        after._replace(turn=seat).refusal(Move(Verb.ATTACK, (card,))) is None
        for seat in after.throwers
        for card in after.hands[seat].intersection(cards)
        if card.rank in ranks
    )


def _can_be_overloaded(playout: Playout) -> bool:
    """Return whether a card can be thrown in after which the table cannot be covered."""
    after = playout.after
    hand, targets = after.hands[playout.seat], uncovered(after.table)
    held = (card for seat in after.throwers for card in after.hands[seat])
    return _may_throw(
        playout, [card for card in held if not can_cover(hand, [*targets, card], after.trump, after.rules)]
    )


def _thrown(playout: Playout, cover: Card) -> bool:
    return any(card.rank == cover.rank for card, _ in playout.bout.table)


def _throw_in_weight(pair: Comparison, good: Playout, bad: Playout) -> float:
    """Weigh what a throw-in costs the mover in the worse line."""
    if bad.takes or set(bad.bout.out).intersection(pair.opponents):
        return 2.1
    return 1.5 if len(pair.trumps(bad.kept)) < len(pair.trumps(good.kept)) or pair.is_open else 0.6


def _take_claims(pair: Comparison) -> Iterator[Claim]:
    view = pair.view
    table, lost = cards_on(view.table), 1 - pair.mean(lambda _, bad: bad.takes)
    yield Claim(
        Kind.PICKS_UP_MORE,
        1.5,
        (),
        lambda playout: playout.takes and len(playout.bout.table) > len(view.table),
    )
    if trumps := pair.trumps(table):
        yield Claim(Kind.PICKS_UP_A_TRUMP, lost * (0.3 + sum(map(pair.worth, trumps))), trumps[::-1])
    for rank in sorted({card.rank for card in table}):
        same = sorted(card for card in view.hand.union(table) if card.rank == rank)
        if len(same) > 1 and not view.hand.isdisjoint(same):
            yield Claim(Kind.PICKS_UP_A_PAIR, lost * 0.35 * len(same), same)


def _cover_claims(pair: Comparison) -> Iterator[Claim]:
    if pair.bad != TAKE:
        yield Claim(Kind.ENDS_IN_A_TAKE, 1.45, (), lambda playout: playout.takes)
    if pair.good.verb is pair.bad.verb is Verb.BEAT and pair.bad not in futile_covers(pair.view):
        yield Claim(Kind.INVITES_A_TAKE, 1.9, (), _can_be_overloaded, Basis.DEAL)
    if pair.good.hands_over and not pair.bad.hands_over:
        yield Claim(Kind.HANDS_OVER, 1.2, pair.good.laid, partial(_burdens_another, pair))
    else:
        yield Claim(Kind.LOSES_THE_LEAD, 1.2, pair.good.laid, _loses_lead)


def _loses_lead(playout: Playout) -> bool:
    """Return whether the mover is still in the game after the bout, and does not lead."""
    return bool(playout.kept) and not playout.leads_next


def _burdens_another(pair: Comparison, playout: Playout) -> bool:
    """Return whether an opponent ends up defending, and takes or covers with a trump or a high card."""
    bout = playout.bout
    dear = any(cover and (pair.is_trump(cover) or cover.rank >= JACK) for _, cover in bout.table)
    return bout.defender in pair.opponents and (bout.taken or dear)
