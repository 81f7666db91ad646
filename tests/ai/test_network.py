"""The networks see what they should, and nothing else."""

from collections import Counter

import numpy as np
import pytest

from game.ai import belief, custom_features, inputs, kernel, network
from game.ai.belief import deal_world
from game.ai.bitboards import CARDS
from game.ai.encoding import encode_all, log_of, mask, state_of
from game.ai.model import shipped_model
from game.ai.search import Worlds
from game.engine.cards import parse_card, parse_cards
from game.engine.variants import Rules
from game.training.match import play_deal
from tests.ai.positions import choices, to_move, true_state, twin_positions
from tests.games import BASIC_RULES, after, random_tables

TABLES = (*BASIC_RULES, *random_tables(24, "network"))


def ratings(position):
    found = np.zeros(len(position.legal()), np.float32)
    network.policy(shipped_model().weights, true_state(position), encode_all(position.legal()), found)
    return found.tolist()


def risks(position):
    found = np.zeros(kernel.MAX_SEATS, np.float32)
    network.value(shipped_model().weights, true_state(position), found)
    return found.tolist()


def odds(position):
    found = np.zeros(belief.ODDS, np.float32)
    log = log_of(to_move(position))
    belief.card_odds(shipped_model().belief, true_state(position), position.turn, log, found)
    return found.tolist()


@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_in_an_imagined_world_the_policy_and_the_belief_do_not_see_another_hand(rules):
    twins = list(twin_positions(rules, 1, lambda position: len(position.history) < 120))
    assert twins
    for position, other in twins:
        assert ratings(other) == ratings(position)
        assert odds(other) == odds(position)


def test_plain_suits_are_interchangeable():
    text = "stock: 6d 7h 9s 6c; table: 8s/Ts 8h; hand 0: 8d Qh Qd Kc; hand 1: 9h 7s Jh Jd Ac; seen: Qh"
    swapped = "stock: 6s 7d 9h 6c; table: 8h/Th 8d; hand 0: 8s Qd Qs Kc; hand 1: 9d 7h Jd Js Ac; seen: Qd"
    assert risks(after(text)) == pytest.approx(risks(after(swapped)), abs=1e-5)
    assert ratings(after(text)) == pytest.approx(ratings(after(swapped)), abs=1e-5)


def test_where_no_trump_covers_a_spade_high_spades_are_worth_more_than_high_hearts():
    hands = "hand 0: A{0} K{0} Q{0} 6{1} 7{1} 8c; hand 1: A{1} K{1} Q{1} 6{0} 7{0} 9c"
    deal = f"rules: piki; stock: 6d 7d 8d 9d Td Jd Qd 7c 6c; {hands}"
    assert risks(after(deal.format("s", "h")))[0] < risks(after(deal.format("h", "s")))[0] - 0.1


def test_the_value_expects_the_worst_hand_to_lose_and_partners_to_lose_together():
    hands = "hand 0: Ac Kc; hand 1: Qc Jc; hand 2: 6s 7h 8d 9s Th; hand 3: Tc As"
    alone, together = risks(after(f"{hands}")), risks(after(f"rules: teams; {hands}"))
    assert (sum(alone), alone[2] > 0.8) == (pytest.approx(1), True)
    assert together[0] == together[2] == pytest.approx(1 - together[1], abs=1e-6)
    assert together[0] > 0.5


def test_every_feature_has_a_row():
    rows = np.zeros(2 * inputs.MAX_FEATURES, np.int64)
    for position in (position for rules in TABLES for position in choices(rules, [2])[:150]):
        state = true_state(position)
        for listing in (inputs.policy_features, inputs.value_features):
            listed = rows[: listing(state, rows)]
            assert len(listed) < inputs.MAX_FEATURES
            assert 0 <= listed.min() <= listed.max() < custom_features.FEATURES
        for move in encode_all(position.legal()):
            listed = rows[: inputs.policy_move_features(state, move, rows)]
            assert len(listed) < inputs.MAX_MOVE_FEATURES
            assert 0 <= listed.min() <= listed.max() < custom_features.MOVE_FEATURES


def worlds_of(text, odds_of_seat_1, count):
    """Each world's hands and stock. Seat 1 has these odds for the unseen cards, and the rest have 1."""
    view = to_move(after(text))
    table, deck = np.zeros((kernel.MAX_SEATS + 1, CARDS), np.float32), np.zeros(CARDS, np.int64)
    unseen, rng = sorted(view.unseen), np.ones(1, np.int64)
    table[:, unseen], table[1, unseen] = 1, odds_of_seat_1
    for quantile in np.arange(0.5, count) / count:
        deal_world(world := state_of(view), 0, table.ravel(), quantile, rng, deck)
        assert (world[0], deck[0]) == (mask(view.hand), view.trump)
        assert [int(hand).bit_count() for hand in world[: view.rules.seats]] == list(view.counts)
        stock = sum(1 << int(card) for card in deck[1 : view.stock])
        assert world[1 : view.rules.seats].sum() + stock == mask(view.unseen | view.known)
        yield world[1]


def test_worlds_fit_the_view_and_follow_the_odds():
    hands = Counter(worlds_of("stock: 6s 7s 6c; hand 0: As Ah; hand 1: 8s Kd; seen: Kd", (1, 3, 4), 80))
    assert [hands[mask(parse_cards(f"{card} Kd"))] for card in ("6s", "7s", "8s")] == [10, 30, 40]


def test_worlds_of_several_hands_do_too():
    text = "stock: 6s 6c; hand 0: As Ah; hand 1: 8s Kd; hand 2: 7s Qd; seen: Kd Qd"
    hands = Counter(worlds_of(text, (1, 3, 4), 2000))
    shares = [hands[mask(parse_cards(f"{card} Kd"))] / 2000 for card in ("6s", "7s", "8s")]
    assert shares == pytest.approx([1 / 8, 3 / 8, 4 / 8], abs=0.04)


def test_an_opponent_who_trumps_a_low_card_is_thought_to_lack_its_suit():
    rest = "stock: 7s 7d 8h 8s 9s 9h Ts Td Js Jh 6c; hand 0: 6s Qs Qh Kd Kh Ad; hand 1: 7c 7h 8d 9d Th Jd"
    position = after(rest, "attack 6s", "beat 6s 7c")
    found = Worlds(shipped_model(), to_move(position), 0).odds.reshape(-1, CARDS)[1]
    assert found[parse_card("9s")] < found[parse_card("9h")] / 2


@pytest.mark.parametrize("rules", [Rules(), Rules(seats=4)], ids=str)
def test_the_belief_makes_the_true_hand_likelier_than_chance(rules):
    held, not_held = [], []
    for number in range(20 // rules.seats):
        for record in play_deal(("expert", "expert"), rules, "belief", number).records:
            for position in record.positions[10:45:5]:
                view, holder = to_move(position), (position.turn + 1) % rules.seats
                found = Worlds(shipped_model(), view, 0).odds.reshape(-1, CARDS)[holder]
                logs = np.log(found[sorted(view.unseen)])
                for card, log in zip(sorted(view.unseen), logs, strict=True):
                    (held if card in position.hands[holder] else not_held).append(log - logs.mean())
    assert np.mean(held) > np.mean(not_held) + 0.2
