"""Why a move is good: the most telling fact about it that the mover's own view makes certain."""

from collections.abc import Iterator
from enum import Enum, auto

from game.ai.covers import can_cover, winning_covers
from game.engine.bout import cards_on, uncovered
from game.engine.cards import RANKS, Card
from game.engine.moves import Move, Verb
from game.engine.seat_view import SeatView
from game.engine.seating import player_at

JACK = RANKS.index("J")


class Why(Enum):
    ONLY_WIN = auto()
    WINS = auto()
    DRAWS = auto()
    ALL_LOSE = auto()
    UNBEATABLE = auto()
    VOID_SUIT = auto()
    NO_TRANSFER_BACK = auto()
    HANDS_OVER = auto()
    SHEDS_SEVERAL = auto()
    KEEPS_A_TWIN = auto()
    LOWEST_PLAIN = auto()
    ONLY_TRUMPS = auto()
    SHEDS_PLAIN = auto()
    DEAD_RANK = auto()
    RANK_ON_TABLE = auto()
    ONLY_COVER = auto()
    CHEAPEST_COVER = auto()
    COVERS_IN_SUIT = auto()
    CANNOT_COVER = auto()
    COSTS_A_TRUMP = auto()
    GAINS_A_TRUMP = auto()
    KEEPS_TRUMPS = auto()
    KEEPS_HIGH_CARDS = auto()
    BEST_ESTIMATE = auto()


def why(view: SeatView, move: Move, scores: dict[Move, float], exact: bool) -> Why:
    """`move` is one of the best in `scores`."""
    if exact:
        if scores[move] == 1:
            return Why.ONLY_WIN if list(scores.values()).count(1) == 1 else Why.WINS
        return Why.DRAWS if scores[move] else Why.ALL_LOSE
    if move in winning_covers(view):
        return Why.WINS
    by_verb = {Verb.BEAT: _of_a_cover, Verb.TAKE: _of_a_take, Verb.PASS: _of_a_pass}
    return next(by_verb.get(move.verb, _of_laying)(view, move), Why.BEST_ESTIMATE)


def _may_hold(view: SeatView, *seats: int) -> frozenset[Card]:
    """Every card that one of these other seats might have."""
    shown = frozenset().union(*(view.shown[seat] for seat in seats))
    return shown if len(shown) == sum(view.counts[seat] for seat in seats) else shown | view.unseen


def _answering(view: SeatView, move: Move) -> int:
    """Who will have to cover the move's cards."""
    if move.verb is not Verb.TRANSFER:
        return view.defender
    return player_at(view.rules, view.out, (view.place + 1 if view.rules.teams else view.defender) + 1)


def _covers(view: SeatView, target: Card) -> list[Card]:
    """Own cards that beat the target, cheapest first."""
    able = (card for card in view.hand if card.beats(target, view.trump.suit))
    return sorted(able, key=lambda card: (card.suit == view.trump.suit, card))


def _of_laying(view: SeatView, move: Move) -> Iterator[Why]:
    defender = _answering(view, move)
    trumps, theirs, first = view.trump.suit, _may_hold(view, defender), move.cards[0]
    kept = view.hand.difference(move.cards)
    plain = [card for card in view.hand if card.suit != trumps]
    all_plain = all(card in plain for card in move.cards)
    if not view.taking:
        if any(not any(cover.beats(card, trumps) for cover in theirs) for card in move.cards):
            yield Why.UNBEATABLE
        if all_plain and len(move.cards) == 1 and all(card.suit != first.suit for card in theirs):
            yield Why.VOID_SUIT
    opens = move.verb is Verb.TRANSFER or not view.table
    if view.rules.transfer and opens and all(card.rank != first.rank for card in theirs):
        yield Why.NO_TRANSFER_BACK
    if move.verb is Verb.TRANSFER:
        yield Why.HANDS_OVER
    if all_plain and len(move.cards) > 1:
        yield Why.SHEDS_SEVERAL
    twin = any(card.rank == first.rank and card in plain for card in kept)
    if twin and opens and view.rules.throw_in and view.counts[defender] > len(move.cards):
        yield Why.KEEPS_A_TWIN
    if all_plain and first.rank == min(plain).rank and any(card.rank > first.rank for card in kept):
        yield Why.LOWEST_PLAIN
    if not plain and move.cards == (min(view.hand),):
        yield Why.ONLY_TRUMPS
    if all_plain and len(plain) < len(view.hand):
        yield Why.SHEDS_PLAIN


def _of_a_cover(view: SeatView, move: Move) -> Iterator[Why]:
    target, cover = move.cards
    covers = _covers(view, target)
    if len(covers) == 1:
        yield Why.ONLY_COVER
    if view.rules.throw_in and any(view.counts[seat] for seat in view.throwers):
        if all(card.rank != cover.rank for card in _may_hold(view, *view.throwers)):
            yield Why.DEAD_RANK
        if any(card.rank == cover.rank for card in cards_on(view.table)):
            yield Why.RANK_ON_TABLE
    if cover == covers[0]:
        yield Why.CHEAPEST_COVER
    if cover.suit != view.trump.suit == covers[-1].suit:
        yield Why.COVERS_IN_SUIT


def _of_a_take(view: SeatView, move: Move) -> Iterator[Why]:
    targets = uncovered(view.table)
    if not can_cover(view.hand, targets, view.trump):
        yield Why.CANNOT_COVER
    elif any(_covers(view, target)[0].suit == view.trump.suit for target in targets):
        yield Why.COSTS_A_TRUMP
    if any(card.suit == view.trump.suit for card in cards_on(view.table)):
        yield Why.GAINS_A_TRUMP


def _of_a_pass(view: SeatView, move: Move) -> Iterator[Why]:
    spare = {card for other in view.legal for card in other.cards}
    plain = [card for card in spare if card.suit != view.trump.suit]
    if spare and not plain:
        yield Why.KEEPS_TRUMPS
    if plain and min(plain).rank >= JACK:
        yield Why.KEEPS_HIGH_CARDS
