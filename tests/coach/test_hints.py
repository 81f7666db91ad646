"""Hints, and the truth of the reasons that they give."""

import pytest
from django.utils import translation
from django.utils.html import strip_tags

from game.board.advice import SENTENCES, advise, worth
from game.coach.reasons import Why, why
from game.engine.bout import cards_on, uncovered
from game.engine.moves import Verb, parse_move
from game.engine.seat_view import view_of
from game.engine.seating import side_of
from game.engine.variants import ALL_RULES, VARIANTS
from tests.games import after, random_game, random_tables
from tests.study.material import ACE_FIRST

NEED_THE_SOLVER = {Why.ONLY_WIN, Why.DRAWS, Why.ALL_LOSE}


def test_a_proven_hint_says_so():
    with translation.override("ru"):
        advice = advise(view_of(after(ACE_FIRST), 0))
        assert advice.move == parse_move("attack Ac")
        assert advice.sentence == "Единственный ход, который выигрывает при любом ответе."
        shown = [(strip_tags(option.label), option.worth) for option in advice.options]
        assert shown == [("Т", "выигрыш"), ("7", "проигрыш")]


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("hand 0: Ac Kc; hand 1: 7d 8d", Why.WINS),
        ("hand 0: Jd Qd; hand 1: ; table: 9d; attacker: 1", Why.ALL_LOSE),
        ("hand 0: Jd; hand 1: ; table: 9d; attacker: 1", Why.DRAWS),
    ],
)
def test_the_other_proven_results(position, reason):
    assert advise(view_of(after(position), 0)).sentence == SENTENCES[reason]


@pytest.mark.parametrize("variant", VARIANTS)
def test_an_estimate_lists_the_advised_move_first_and_is_marked_as_one(variant):
    position = random_game(0, VARIANTS[variant]).positions[0]
    advice = advise(view_of(position, position.turn))
    assert advice.move == advice.options[0].move
    assert [option.percent for option in advice.options] == sorted(
        (option.percent for option in advice.options), reverse=True
    )
    assert [option.worth[0] for option in advice.options] == ["≈"] * 3


def test_an_estimate_never_claims_certainty():
    assert (worth(1.0, proven=False), worth(0.0, proven=False)) == ("≈99%", "≈1%")


def is_true(reason, position, move):
    """Each reason's claim, tested on the real cards and, where it can be, by the engine's own moves."""
    trumps, mine = position.trump.suit, position.hands[position.turn]
    others = position.throwers if move.verb is Verb.BEAT else [position.lay(move).defender]
    theirs = frozenset().union(*(position.hands[seat] for seat in others))
    plain = sorted(card for card in mine if card.suit != trumps)
    legal, replies = position.legal(), position.lay(move).legal()
    card, kept = (move.laid or [None])[0], mine.difference(move.laid)
    covers = [other.cards for other in legal if other.verb is Verb.BEAT]
    rivals = [cover for target, cover in covers if move.cards and target == move.cards[0]]
    spare = {card for other in legal for card in other.laid}
    claims = {
        Why.WINS: lambda: wins_in_this_bout(position.play(move), position.turn),
        Why.UNBEATABLE: lambda: (
            set(move.cards) - {reply.cards[0] for reply in replies if reply.verb is Verb.BEAT}
        ),
        Why.VOID_SUIT: lambda: card.suit not in {trumps, *(held.suit for held in theirs)},
        Why.NO_TRANSFER_BACK: lambda: all(reply.verb is not Verb.TRANSFER for reply in replies),
        Why.HANDS_OVER: lambda: position.play(move).attacker == position.turn != position.attacker,
        Why.SHEDS_SEVERAL: lambda: len(move.cards) > 1 and set(move.cards) <= set(plain),
        Why.KEEPS_A_TWIN: lambda: position.rules.throw_in and card.rank in {held.rank for held in kept},
        Why.LOWEST_PLAIN: lambda: card in plain and card.rank == plain[0].rank,
        Why.ONLY_TRUMPS: lambda: not plain and move.cards == (min(mine),),
        Why.SHEDS_PLAIN: lambda: set(move.cards) <= set(plain) and kept.difference(plain),
        Why.DEAD_RANK: lambda: card.rank not in {held.rank for held in theirs},
        Why.RANK_ON_TABLE: lambda: card.rank in {lying.rank for lying in cards_on(position.table)},
        Why.ONLY_COVER: lambda: rivals == [card],
        Why.CHEAPEST_COVER: lambda: all(rival.beats(card, trumps) for rival in rivals if rival != card),
        Why.COVERS_IN_SUIT: lambda: card.suit == move.cards[0].suit != trumps and kept.difference(plain),
        Why.CANNOT_COVER: lambda: not can_cover(uncovered(position.table), mine, trumps),
        Why.COSTS_A_TRUMP: lambda: not can_cover(uncovered(position.table), set(plain), trumps),
        Why.GAINS_A_TRUMP: lambda: trumps in {lying.suit for lying in cards_on(position.table)},
        Why.KEEPS_TRUMPS: lambda: {held.suit for held in spare} == {trumps},
        Why.KEEPS_HIGH_CARDS: lambda: all(held.suit == trumps or str(held)[0] in "JQKA" for held in spare),
        Why.BEST_ESTIMATE: lambda: True,
    }
    return claims[reason]()


def wins_in_this_bout(position, seat):
    if not position.table:
        out = not any(position.hands[partner] for partner in side_of(position.rules, seat))
        return out and position.result != "draw"
    replies = (wins_in_this_bout(position.play(move), seat) for move in position.legal())
    return any(replies) if position.turn == seat else all(replies)


def can_cover(targets, hand, trumps):
    return not targets or any(
        card.beats(targets[0], trumps) and can_cover(targets[1:], hand - {card}, trumps) for card in hand
    )


def test_every_reason_is_true_of_the_real_cards():
    tables = (*ALL_RULES, *random_tables(12, "reasons"))
    positions = [position for rules in tables for position in random_game(2, rules).positions]
    given = set()
    for position in [*positions, after("hand 0: 7c 9c; hand 1: Tc 6d")]:
        view = view_of(position, position.turn)
        for move in view.legal[:12] if len(view.legal) > 1 else ():
            reason = why(view, move, {move: 0.5}, exact=False)
            assert is_true(reason, position, move), (reason, str(move), position)
            given.add(reason)
    assert given == set(Why) - NEED_THE_SOLVER
    assert set(SENTENCES) == set(Why)
