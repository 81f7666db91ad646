"""Scores and chances, as hints and reviews get them."""

from random import Random

import pytest

from game.ai import choose
from game.ai.analysis import chances, weigh
from game.ai.model import shipped_model
from game.ai.search import rate_moves
from game.engine.moves import parse_move
from game.engine.seat_view import view_of
from game.engine.variants import VARIANTS
from tests.ai.positions import to_move, twin_positions
from tests.games import after

STOCK = "stock: 6d 7h 7d 8s 8h 9s 9h 9d Ts Th Td Js Jh 6c"


def test_an_open_position_gets_proven_scores():
    found = weigh(to_move(after("hand 0: Ac 7d; hand 1: Kc")))
    assert {str(move): score for move, score in found.scores.items()} == {"attack Ac": 1, "attack 7d": 0}
    assert (str(found.best), found.exact, set(found.noise.values())) == ("attack Ac", True, {0})


@pytest.mark.parametrize("variant", VARIANTS)
def test_scores_depend_on_the_view_alone_and_not_on_the_move_included(variant):
    *_, (position, twin) = twin_positions(VARIANTS[variant], 3, lambda each: len(each.legal()) > 5)
    view = to_move(position)
    plain = weigh(view)
    extra = next(move for move in view.legal if move not in plain.scores)
    wider = weigh(to_move(twin), include=extra)
    assert wider.scores == {**plain.scores, extra: wider.scores[extra]}
    assert not wider.exact
    assert wider.scores[wider.best] == max(wider.scores.values())
    assert all(0 <= score <= 1 for score in wider.scores.values())


def test_wasting_the_ace_of_trumps_is_worse_by_more_than_the_noise():
    view = to_move(after(f"{STOCK}; table: 6s; hand 0: Jd Qs Qh Qd Ks; hand 1: 6h 7s 8d Kh Kd Ac"))
    found, waste = weigh(view), parse_move("beat 6s Ac")
    assert found.scores[found.best] - found.scores[waste] > 3 * found.noise[waste] > 0


def test_an_illegal_move_cannot_be_weighed():
    with pytest.raises(ValueError, match="legal moves"):
        weigh(to_move(after("hand 0: Ac 7d; hand 1: Kc")), parse_move("take"))


def test_chances_are_given_for_either_seat_at_any_time():
    dealt = after(f"{STOCK}; hand 0: Tc Jc Qc Kc Ac As; hand 1: 6s 6h 7s 8d Jd Qs")
    assert chances(view_of(dealt, 0)) > 0.8
    assert chances(view_of(dealt, 1)) < 0.4
    proven = after("hand 0: Ac 7d; hand 1: Kc")
    assert [chances(view_of(proven, seat)) for seat in (0, 1)] == [1, 0]
    drawn = after("hand 0: 9d; hand 1: Jd", "attack 9d", "beat 9d Jd", "pass")
    assert chances(view_of(drawn, 0)) == 0.5


@pytest.mark.parametrize(
    ("cards", "lead"),
    [
        ("stock: 7c 7d; hand 0: 9c 9h 9s Kc Kd Qd; hand 1: 7h 7s 9d Ad Ah Qc", "attack Kc"),
        ("stock: As Tc; hand 0: 7c 9c 9d 9h Ad Kc; hand 1: 9s Ac Kd Kh Qc Qs", "attack Ad"),
    ],
)
def test_at_the_last_draws_the_best_lead_is_found_however_little_the_policy_likes_it(cards, lead):
    view = to_move(after(cards))
    found = weigh(view)
    assert list(rate_moves(shipped_model(), view)).index(parse_move(lead)) > 5
    assert {str(found.best), *(str(choose(view, Random(seed))) for seed in range(3))} == {lead}
