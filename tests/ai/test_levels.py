"""What each level plays, and that none of them sees a hidden card."""

from dataclasses import replace
from random import Random

import pytest

from game.ai import Level, choose, wants_redeal
from game.engine.cards import parse_card, parse_cards
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from tests.ai.positions import changed_moves, to_move, twin_positions
from tests.games import BASIC_RULES, after


@pytest.fixture(scope="module")
def twins():
    return [pair for rules in BASIC_RULES for pair in Random(0).sample(list(twin_positions(rules, 0)), 4)]


@pytest.mark.parametrize("level", Level)
def test_swapping_unseen_cards_does_not_change_the_move(twins, level):
    assert changed_moves(twins, level, to_move) == 0


@pytest.mark.parametrize("level", [Level.AMATEUR, Level.EXPERT, Level.MASTER])
def test_the_swaps_would_show_a_player_who_peeks(twins, level):
    def peek(position):
        view, other = to_move(position), 1 - position.turn
        shown = {position.turn: view.shown[position.turn], other: position.hands[other]}
        return replace(view, shown=(shown[0], shown[1]))

    assert changed_moves(twins, level, peek) > 0


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("table", "sensible"),
    [
        ("attacker: 1", {"attack 6h", "attack 7s", "attack 8d"}),
        ("table: 6s", {"beat 6s 7s", "take"}),
    ],
)
def test_no_level_throws_away_its_best_trumps(level, table, sensible):
    stock = "stock: 6d 7h 7d 8s 8h 9s 9h 9d Ts Th Td Js Jh 6c"
    view = to_move(after(f"{stock}; {table}; hand 0: Jd Qs Qh Qd Ks Kh; hand 1: 6h 7s 8d Qc Kc Ac"))
    assert {str(choose(view, Random(seed), level)) for seed in range(10)} <= sensible


def test_the_amateur_leads_a_pair_and_transfers():
    rest = "stock: 6d 7h 7d 9s 9h 9d Ts Th Td 6c; hand 1: Jd Qs Qh Qd Ks"
    lead = after(f"{rest} Kh; hand 0: 7s 8s 8h Js Ah Ac")
    assert str(choose(to_move(lead), Random(0), Level.AMATEUR)) == "attack 8s 8h"
    defence = after(f"rules: transfer; {rest}; hand 0: 7s 8s Jh Js Ad Ac; attacker: 1; table: 8d")
    assert str(choose(to_move(defence), Random(0), Level.AMATEUR)) == "transfer 8s"


def test_the_amateur_remembers_picked_up_cards_and_the_novice_does_not():
    text = "stock: 9d 9h 7d 6c; table: 6s; hand 0: 8h 8d Qh Qd Kh; hand 1: 8s 9s Jh Jd Ah Ad"
    plain, shown = to_move(after(text)), to_move(after(f"{text}; seen: 8h 8d"))
    assert str(choose(plain, Random(0), Level.AMATEUR)) == "beat 6s 8s"
    assert str(choose(shown, Random(0), Level.AMATEUR)) == "beat 6s 9s"
    for seed in range(10):
        assert choose(plain, Random(seed), Level.NOVICE) == choose(shown, Random(seed), Level.NOVICE)


@pytest.mark.parametrize("level", Level)
def test_a_hand_of_trumps_is_kept_and_a_low_plain_suit_is_given_up(level):
    hand = frozenset(parse_cards("6s 7s 8s 9s Js 7h"))
    assert not wants_redeal(hand, parse_card("Ts"), Rules(), level)
    assert wants_redeal(hand, parse_card("Tc"), Rules(), level)


def test_a_seat_cannot_move_out_of_turn():
    with pytest.raises(ValueError, match="not this seat's turn"):
        choose(view_of(after("hand 0: 6s 7s; hand 1: 8s"), 1), Random(0))
