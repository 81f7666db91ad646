"""The networks see what they should, and nothing else."""

from collections import Counter

import numpy as np
import pytest

from game.ai import belief, features, network
from game.ai.encoding import encode_all, log_of, mask, state_of
from game.ai.model import shipped_model
from game.ai.search import Worlds
from game.engine.cards import DECK, parse_card
from game.engine.variants import ALL_RULES, Rules
from game.training.match import play_pair
from tests.ai.positions import choices, to_move, true_state, twin_positions
from tests.games import after


def ratings(position):
    found = np.zeros(len(position.legal()), np.float32)
    network.policy(shipped_model().weights, true_state(position), encode_all(position.legal()), found)
    return found.tolist()


def odds(position):
    found = np.zeros(36, np.float32)
    log = log_of(to_move(position))
    belief.card_odds(shipped_model().belief, true_state(position), position.turn, log, found)
    return found.tolist()


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_in_an_imagined_world_the_policy_and_the_belief_do_not_see_the_other_hand(rules):
    twins = list(twin_positions(rules, 1))
    assert twins
    for position, other in twins:
        assert ratings(other) == ratings(position)
        assert odds(other) == odds(position)


def test_plain_suits_are_interchangeable():
    text = "stock: 6d 7h 9s 6c; table: 8s/Ts 8h; hand 0: 8d Qh Qd Kc; hand 1: 9h 7s Jh Jd Ac; seen: Qh"
    swapped = "stock: 6s 7d 9h 6c; table: 8h/Th 8d; hand 0: 8s Qd Qs Kc; hand 1: 9d 7h Jd Js Ac; seen: Qd"
    values = [network.value(shipped_model().weights, true_state(after(each))) for each in (text, swapped)]
    assert values[0] == pytest.approx(values[1], abs=1e-5)
    assert ratings(after(text)) == pytest.approx(ratings(after(swapped)), abs=1e-5)


def test_every_feature_has_a_row():
    rows = np.zeros(features.MAX_FEATURES, np.int64)
    for position in (position for rules in ALL_RULES for position in choices(rules, [2])):
        state = true_state(position)
        listed = rows[: features.state_features(state, *features.sides(state), rows)]
        assert 0 <= listed.min() <= listed.max() < features.FEATURES
        for move in encode_all(position.legal()):
            listed = rows[: features.move_features(state, move, rows)]
            assert 0 <= listed.min() <= listed.max() < features.MOVE_FEATURES


def test_worlds_fit_the_view_and_follow_the_odds():
    view = to_move(after("stock: 6s 7s 6c; hand 0: As Ah; hand 1: 8s Kd; seen: Kd"))
    state, chances = state_of(view), np.zeros(36, np.float32)
    chances[sorted(view.unseen)] = 1, 3, 4
    ways, deck, held = np.zeros(belief.WAYS, np.float32), np.zeros(36, np.int64), Counter()
    belief.count_ways(chances, ways)
    for quantile in np.arange(0.5, 80) / 80:
        world = belief.deal_world(state, 0, ways, quantile, np.ones(1, np.int64), deck)
        assert world.attack == mask(view.hand)
        assert deck[0] == view.trump
        assert world.defence + mask(deck[1:3].tolist()) == mask(view.unseen | view.known)
        held[str(DECK[(world.defence ^ mask(view.known)).bit_length() - 1])] += 1
    assert held == {"6s": 10, "7s": 30, "8s": 40}


def test_an_opponent_who_trumps_a_low_card_is_thought_to_lack_its_suit():
    rest = "stock: 7s 7d 8h 8s 9s 9h Ts Td Js Jh 6c; hand 0: 6s Qs Qh Kd Kh Ad; hand 1: 7c 7h 8d 9d Th Jd"
    position = after(rest, "attack 6s", "beat 6s 7c")
    found = Worlds(shipped_model(), to_move(position), 0).odds
    assert found[parse_card("9s")] < found[parse_card("9h")] / 2


def test_the_belief_makes_the_true_hand_likelier_than_chance():
    held, not_held = [], []
    for number in range(10):
        for record in play_pair(("expert", "expert"), Rules(), "belief", number).records:
            for position in record.positions[10:40:5]:
                view = to_move(position)
                logs = np.log(Worlds(shipped_model(), view, 0).odds[sorted(view.unseen)])
                for card, log in zip(sorted(view.unseen), logs, strict=True):
                    (not_held if card in position.stock else held).append(log - logs.mean())
    assert np.mean(held) > np.mean(not_held) + 0.2
