"""Play at the tables that the kernel does not know: each move gets a cost, and cheap is good."""

from random import Random

from game.ai.covers import futile_covers
from game.ai.level import Level
from game.engine.bout import cards_on
from game.engine.cards import DECKS, Card
from game.engine.moves import PASS, Move, Verb
from game.engine.seat_view import SeatView
from game.engine.variants import Rules

NOISE = {Level.NOVICE: 3.0, Level.AMATEUR: 1.5, Level.EXPERT: 0.6, Level.MASTER: 0.05}
NOVICE_OVERSIGHT = 0.2  # how often it fails to notice that it could throw in


def choose_by_thumb(view: SeatView, rng: Random, level: Level) -> Move:
    if level is Level.NOVICE and PASS in view.legal and rng.random() < NOVICE_OVERSIGHT:
        return PASS
    futile = [] if level is Level.NOVICE else futile_covers(view)
    moves = [move for move in view.legal if move not in futile]
    return min(moves, key=lambda move: rng.gauss(_move_cost(view, move), NOISE[level]))


def is_poor_by_thumb(hand: frozenset[Card], trump: Card, rules: Rules) -> bool:
    """Whether the hand is worth less than the deck's average."""
    deck = DECKS[rules.deck]
    mean = sum(_worth(card, trump, rules) for card in deck) / len(deck)
    return sum(_worth(card, trump, rules) for card in hand) < mean * len(hand)


def _worth(card: Card, trump: Card, rules: Rules) -> float:
    """From 0 for the lowest plain card to 8 for an ace, and 14 more for a trump."""
    lowest, highest = DECKS[rules.deck][0].rank, DECKS[rules.deck][-1].rank
    return 8 * (card.rank - lowest) / (highest - lowest) + 14 * (card.suit == trump.suit)


def _move_cost(view: SeatView, move: Move) -> float:
    size, table = len(move.laid), cards_on(view.table)
    cost = sum(_worth(card, view.trump, view.rules) for card in move.laid)
    match move.verb:
        case Verb.PASS:
            return 0
        case Verb.TAKE:
            return 18.5 + len(table) if view.stock > 8 else 30
        case Verb.BEAT:
            return cost - 2.5 * any(card.rank == move.laid[0].rank for card in table)
        case Verb.TRANSFER:
            return cost - 9 * size
        case Verb.ATTACK if table:
            return cost - size * (6.5 if view.stock > 8 else 10 if view.stock else 19)
        case Verb.ATTACK:
            spends_a_trump = size > 1 and view.stock and any(c.suit == view.trump.suit for c in move.cards)
            return cost / size - 2.5 * (size - 1) + 8 * spends_a_trump
