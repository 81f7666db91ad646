"""A won game is finished as soon as it can be, and a lost table is taken at once."""

import math
from itertools import permutations
from random import Random

import pytest

from game.ai import Level, choose
from game.ai.tactics import can_cover, futile_covers
from game.coach.decisions import Verdict, judge, suggest
from game.engine.cards import DECK, SPADES
from game.engine.moves import TAKE, parse_move
from game.engine.variants import Rules
from tests.ai.minimax import bouts_to_win, game_graph, small_endgame, timeless
from tests.ai.positions import choices, to_move
from tests.games import BASIC_RULES, after

PLAYERS = [Level.AMATEUR, Level.EXPERT, Level.MASTER, "hint"]
PAIR = "hand 0: 7s 7d; hand 1: 6s 6d 6h"
LAST_COVERS = "stock: Qd Kd 6c; table: 6s/7s 7h/8h 6d/9d 8d/Td 9s 9h; hand 1: Ts Ac; hand 0: Js Jh"


def move_of(player, position, seed=0):
    view = to_move(position)
    return suggest(view).best if player == "hint" else choose(view, Random(seed), player)


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("rules", ["", "rules: after_take;", "rules: transfer;"])
def test_the_last_pair_is_led_together(player, rules):
    assert {str(move_of(player, after(rules + PAIR), seed)) for seed in range(5)} == {"attack 7s 7d"}


@pytest.mark.parametrize("player", PLAYERS)
def test_the_last_cards_cover_when_the_attacker_will_draw_the_whole_stock(player):
    position = after(LAST_COVERS)
    while position.outcome is None and position.table:
        position = position.play(move_of(player, position))
    assert position.result == 1


@pytest.mark.parametrize("rules", BASIC_RULES, ids=str)
def test_a_win_takes_the_fewest_bouts_that_minimax_allows(rules):
    rng, mattered = Random(str(rules)), 0
    for _ in range(4):
        graph = game_graph(small_endgame(rng, rules))
        for seat in (0, 1):
            bouts = bouts_to_win(graph, seat)
            slower_wins = [
                position
                for position, children in graph.items()
                if position.turn == seat and len({bouts[child] for child in children} - {math.inf}) > 1
            ]
            for position in slower_wins[:4]:
                mattered += 1
                fewest = min(bouts[child] for child in graph[position])
                for player in PLAYERS:
                    assert bouts[timeless(position.play(move_of(player, position)))] == fewest
    assert mattered


def test_a_review_calls_a_slower_win_good_and_the_quickest_best():
    view, both = to_move(after(PAIR)), parse_move("attack 7s 7d")
    slow = judge(view, parse_move("attack 7s"))
    assert (slow.best, slow.verdict, slow.exact) == (both, Verdict.GOOD, True)
    assert set(slow.scores.values()) == {1}
    assert judge(view, both).verdict == Verdict.BEST


def test_can_cover_agrees_with_trying_every_order():
    rng, answers = Random(0), set()
    for _ in range(500):
        trump, *cards = rng.sample(DECK, 8)
        targets, hand = cards[:3], cards[3:]
        rules = Rules(spades_only=trump.suit != SPADES and rng.random() < 0.5)
        possible = any(
            all(rules.beats(card, target, trump) for card, target in zip(order, targets, strict=True))
            for order in permutations(hand, 3)
        )
        assert can_cover(frozenset(hand), targets, trump, rules) == possible
        answers.add(possible)
    assert answers == {True, False}


def test_no_cover_is_advised_or_played_on_a_table_that_must_be_taken():
    positions = [position for rules in BASIC_RULES for position in choices(rules, range(2))]
    futile = [position for position in positions if futile_covers(to_move(position))]
    early = [position for position in futile if len(position.stock) > 1][::8]
    late = [position for position in futile if len(position.stock) <= 1 and len(position.discard) > 20][::3]
    assert len(early) > 5 < len(late)
    for position in early + late:
        for player in PLAYERS:
            assert move_of(player, position) not in futile_covers(to_move(position))


@pytest.mark.parametrize("stock", ["", "stock: 6d 7h 7d 9s 9h 9d 6c;"])
def test_a_review_never_rates_a_futile_cover_above_the_take(stock):
    view = to_move(after(f"{stock} table: 8s 8h; hand 0: Qs Qh Kd Ac; hand 1: Ts 6h Td Jd"))
    decision = judge(view, parse_move("beat 8s Ts"))
    assert suggest(view).best == decision.best == TAKE
    assert decision.loss >= 0
    assert decision.verdict != Verdict.BEST
