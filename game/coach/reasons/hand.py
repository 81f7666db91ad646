"""Claims about what a move does to the mover's own hand."""

from collections.abc import Iterator
from functools import partial

from game.coach.kinds import Kind
from game.coach.reasons.evidence import JACK, Claim, Comparison, Playout, is_untrumpable
from game.engine.bout import uncovered
from game.engine.cards import SUITS, Card
from game.engine.moves import TAKE, Verb

LATE = 4  # cards in the stock, from which a missing suit is hard to make good
NEEDLESS_TRUMP = 2.5  # outweighs whatever else follows from it: a player would name the trump first


def claims(pair: Comparison) -> Iterator[Claim]:
    for topic in (_cost_claims, _showing_claims, _shedding_claims, _pair_claims, _guard_claims):
        yield from topic(pair)


def _saved(pair: Comparison, card: Card) -> float:
    """Return how often the card is kept through the better move's bout, and gone after the worse one's."""
    return pair.mean(lambda good, bad: card in good.kept and card not in bad.kept)


def _cost_claims(pair: Comparison) -> Iterator[Claim]:
    if not (extra := set(pair.bad.laid) - set(pair.good.laid)):
        return
    dearest, paid = max(extra, key=pair.worth), set(pair.good.laid) - set(pair.bad.laid)
    overpaid = pair.worth(dearest) - max(map(pair.worth, paid), default=0)
    # Where all is known, a card is worth only what it will do.
    weight = _saved(pair, dearest) * (min(0.3 + overpaid, 1) if pair.is_open else 0.2 + overpaid)
    if pair.good == TAKE:
        if pair.bad.verb is Verb.BEAT and (pair.is_trump(dearest) or pair.height(dearest) > 0.6):
            yield Claim(Kind.COVERS_TOO_DEARLY, weight, [dearest])
    elif pair.is_trump(dearest) and overpaid > 0:
        needless = not pair.is_open and not pair.trumps(paid)
        yield Claim(
            Kind.SPENDS_A_TRUMP, NEEDLESS_TRUMP * _saved(pair, dearest) if needless else weight, [dearest]
        )
    elif overpaid > 0 and pair.height(dearest) >= 0.5:
        kind = Kind.SPENDS_A_SPADE if is_untrumpable(pair.view, dearest) else Kind.SPENDS_A_HIGH_CARD
        yield Claim(kind, weight, [dearest])


def _showing_claims(pair: Comparison) -> Iterator[Claim]:
    if pair.bad.verb is not Verb.SHOW or pair.is_open:
        return
    (trump,) = pair.bad.cards
    if trump not in pair.view.shown[pair.view.seat].union(pair.good.revealed):
        hidden = pair.mean(lambda good, _: trump in good.kept and trump not in good.end.seen)
        yield Claim(Kind.REVEALS_A_TRUMP, 0.2 * hidden, [trump])


def _shedding_claims(pair: Comparison) -> Iterator[Claim]:
    if pair.good.verb not in (Verb.ATTACK, Verb.TRANSFER):
        return
    extra = sorted(set(pair.good.laid) - set(pair.bad.laid))
    if len(pair.good.laid) > len(pair.bad.laid) and pair.bad != TAKE and pair.view.stock:
        # That more cards are laid only restates the move: the gain is in what replaces them.
        yield Claim(
            Kind.SHEDS_MORE, 1.2 - 0.7 * max(map(pair.worth, extra)), extra, partial(_trades_up, pair, extra)
        )


def _trades_up(pair: Comparison, cards: list[Card], playout: Playout) -> bool:
    """Return whether the cards are gone after the bout, and the last card drawn is stronger than each."""
    drawn = [card for card in playout.start.stock if card in playout.kept]
    if not drawn or not playout.kept.isdisjoint(cards):
        return False
    return all(_is_stronger(pair, drawn[-1], card) for card in cards)


def _is_stronger(pair: Comparison, card: Card, other: Card) -> bool:
    if is_untrumpable(pair.view, other) and other.rank >= JACK:
        return pair.view.beats(card, other)
    return (pair.is_trump(card), card.rank) > (pair.is_trump(other), other.rank)


def _pair_claims(pair: Comparison) -> Iterator[Claim]:
    for rank in sorted({card.rank for card in pair.bad.laid} - {card.rank for card in pair.good.laid}):
        same = {card for card in pair.view.hand if card.rank == rank}
        if rest := same.difference(pair.bad.laid):
            split = pair.mean(partial(_splits, same))
            if pair.is_open:
                weight = 1.3 if _go_together(pair.better[0], same) else 0.3
            else:
                weight = 0.15 if pair.trumps(rest) else 0.45
            yield Claim(Kind.BREAKS_A_PAIR, split * weight, sorted(same))


def _splits(same: set[Card], good: Playout, bad: Playout) -> bool:
    return same <= good.kept and 0 < len(same & bad.kept) < len(same)


def _go_together(playout: Playout, cards: set[Card]) -> bool:
    attacks = (
        {card for card, _ in bout.table} for bout in playout.later_bouts if bout.attacker == playout.seat
    )
    return any(cards <= attack for attack in attacks)


def _guard_claims(pair: Comparison) -> Iterator[Claim]:
    view, kept, left = pair.view, pair.left_by(pair.good), pair.left_by(pair.bad)
    for card in pair.known:
        guards = [guard for guard in kept if card != guard and view.beats(guard, card)]
        if guards and not any(view.beats(guard, card) for guard in left):
            yield Claim(Kind.LEAVES_NO_COVER, 1.7 * pair.mean(partial(_missed, card)), [card])
    for suit in range(len(SUITS)) if pair.good != TAKE else ():
        guard = max((card for card in kept if card.suit == suit != view.trump.suit), default=None)
        if guard is None or any(card.suit == suit for card in left):
            continue
        if is_untrumpable(view, guard):  # no trump makes up for it, so it matters at any time
            yield Claim(Kind.BARES_A_SUIT, 1.3 * _threat(pair, guard), [guard], suit=suit)
        elif view.stock <= LATE and pair.height(guard) >= 0.5:
            yield Claim(Kind.BARES_A_SUIT, 0.45 * _threat(pair, guard), [guard], suit=suit)


def _missed(card: Card, good: Playout, bad: Playout) -> bool:
    return _beaten_by(bad, card) and not _beaten_by(good, card)


def _beaten_by(playout: Playout, card: Card) -> bool:
    """Return whether the mover takes a table on which this card lies uncovered."""
    taken = (
        bout for bout in (playout.bout, *playout.later_bouts) if bout.taken and bout.defender == playout.seat
    )
    return any(card in uncovered(bout.table) for bout in taken)


def _threat(pair: Comparison, guard: Card) -> float:
    """Return how often the guard is saved while the other side is left with a lower card of its suit."""
    return pair.mean(
        lambda good, bad: (
            guard in good.kept
            and any(card.suit == guard.suit and card < guard for card in pair.opponents_cards(bad.end))
        )
    )
