import pytest

from game.engine.bout import pogony
from game.engine.cards import parse_cards, spell
from game.engine.moves import parse_move
from game.engine.refusals import IllegalMove, Reason
from tests.games import after, legal


@pytest.mark.parametrize("text", ["hand 0: 9d; hand 1: Jd", "hand 1: 9d; hand 0: Jd; attacker: 1"])
def test_covering_the_last_card_with_the_last_card_is_a_draw(text):
    assert after(text, "attack 9d").result is None
    assert after(text, "attack 9d", "beat 9d Jd", "pass").result == "draw"


def test_a_defender_who_covers_with_the_last_card_has_won():
    end = after("hand 0: Qc 7d; hand 1: Kc", "attack Qc", "beat Qc Kc", "pass")
    assert (end.result, end.legal()) == (1, [])


def test_a_lead_is_no_larger_than_the_defenders_hand_and_nothing_follows_a_take():
    text = "hand 0: 9s 9h 9d As; hand 1: 7s 8d"
    assert "attack 9s 9h" in legal(after(text))
    assert "attack 9s 9h 9d" not in legal(after(text))
    taken = after(text, "attack 9s", "take")
    assert (spell(taken.hands[1]), taken.table, taken.attacker) == (["7s", "8d", "9s"], (), 0)


def test_a_covered_card_does_not_count_against_the_smaller_hand():
    assert legal(after("hand 0: 9s 9d As; hand 1: Ts Jd", "attack 9s", "beat 9s Ts")) == ["attack 9d", "pass"]


SEVENS_COVERED = ("attack 7s 7d", "beat 7s 8s", "pass", "beat 7d 8d", "pass")


def test_the_one_who_attacked_draws_first():
    end = after("stock: 6c; hand 0: 7s 7d 9h Th Jh Qh; hand 1: 6s 8s 8d Ks Kd As Ad", *SEVENS_COVERED)
    assert spell(end.hands[0]) == ["6c", "9h", "Th", "Jh", "Qh"]
    assert (end.attacker, end.bouts[-1].shared) == (1, False)


def test_equal_hands_share_the_last_of_the_stock():
    end = after("stock: Js 6c; hand 0: 7s 7d 9h Th Jh Qh; hand 1: 8s 8d Ks Kd As Ad", *SEVENS_COVERED)
    assert spell(end.hands[0]) == ["9h", "Th", "Js", "Jh", "Qh"]
    assert spell(end.hands[1]) == ["6c", "Ks", "Kd", "As", "Ad"]
    assert end.bouts[-1].shared


def test_throwing_in_comes_back_after_each_cover():
    text = "hand 0: 7s 7d 8h 9h; hand 1: 8s 9d Ah Kh"
    assert legal(after(text, "attack 7s 7d", "beat 7s 8s")) == ["attack 8h", "pass"]
    assert "attack 8h 9h" in legal(after(text, "attack 7s 7d", "beat 7s 8s", "pass", "beat 7d 9d"))


def test_in_prostoy_the_last_cover_ends_the_bout():
    text = "rules: prostoy; hand 0: 7s 7d 8h; hand 1: 8s 9d Ah"
    assert after(text, "attack 7s 7d", "beat 7s 8s").turn == 1
    assert len(after(text, "attack 7s 7d", "beat 7s 8s", "beat 7d 9d").bouts) == 1


def test_after_take_allows_one_more_throw():
    end = after("rules: after_take; hand 0: 9s 9h 9d As; hand 1: 7s 8d 6h", "attack 9s", "take", "attack 9h")
    assert (spell(end.hands[0]), end.table) == (["9d", "As"], ())


@pytest.mark.parametrize(("discard", "allowed"), [("", False), ("6h 6c", True)])
def test_first_five_lasts_until_the_first_discard(discard, allowed):
    table = "table: 7s/8s 7h/8h 7d/8d 9s/Ts 9h/Th"
    position = after(f"rules: first_five; hand 0: 9d; hand 1: Td Ad; {table}; discard: {discard}")
    assert ("attack 9d" in legal(position)) == allowed


def test_a_trump_of_the_led_rank_may_cover_or_transfer():
    text = "rules: transfer; hand 0: 8s Td Jd; hand 1: 8c Ah"
    assert legal(after(text, "attack 8s")) == ["beat 8s 8c", "take", "transfer 8c"]
    assert after(text, "attack 8s", "transfer 8c").attacker == 1


def test_the_third_start_from_the_same_cards_is_a_draw():
    text = "rules: transfer; hand 0: 6s 6d 7s Ah; hand 1: 6h 7h 7d Ad"
    once_round = ("attack 7s", "transfer 7h", "take", "attack 7d", "transfer 7h", "take")
    assert after(text, *once_round, *once_round[:-1]).result is None
    assert after(text, *once_round, *once_round).result == "draw"


@pytest.mark.parametrize(
    ("text", "move", "reason"),
    [
        ("hand 0: 7s; hand 1: 8s", "attack 8s", Reason.NOT_HELD),
        ("hand 0: 7s; hand 1: 8s", "take", Reason.WRONG_ROLE),
        ("hand 0: 7s; hand 1: 8s", "pass", Reason.MUST_LEAD),
        ("hand 0: 7s 9s; hand 1: 8s 8d", "attack 7s 9s", Reason.MIXED_RANKS),
        ("hand 0: 7s 7d; hand 1: 8s", "attack 7s 7d", Reason.TOO_FEW_TO_COVER),
        ("hand 0: 9s; hand 1: As; table: 7s/8s", "attack 9s", Reason.RANK_NOT_ON_TABLE),
        ("hand 0: 9s; hand 1: Ad; table: 7s", "beat 7s Ad", Reason.DOES_NOT_BEAT),
        ("hand 0: 9s; hand 1: As; table: 7s", "beat 9s As", Reason.NO_SUCH_TARGET),
        ("hand 0: 9s 9d; hand 1: 7d; table: 7s", "transfer 7d", Reason.NO_TRANSFERS),
        ("rules: transfer; hand 0: 9s; hand 1: 7d; table: 7s", "transfer 7d", Reason.TOO_FEW_TO_COVER),
        (
            "rules: transfer; hand 0: 9s 9d; hand 1: 7d; table: 7s/8s 7h",
            "transfer 7d",
            Reason.ALREADY_COVERING,
        ),
        (
            "hand 0: 9d; hand 1: Ad; table: 7s/8s 7h/8h 7d/8d 9s/Ts 9h/Th 7c/8c",
            "attack 9d",
            Reason.BOUT_IS_FULL,
        ),
    ],
)
def test_a_refusal_names_its_reason(text, move, reason):
    with pytest.raises(IllegalMove) as refused:
        after(text).play(parse_move(move))
    assert refused.value.reason is reason


def test_pogony_are_the_sixes_that_the_loser_could_not_cover():
    hung = after("hand 0: 6s 6h; hand 1: 7s Ad Kd", "attack 6s 6h", "beat 6s 7s", "pass", "take")
    assert (hung.result, pogony(hung.bouts[-1])) == (0, list(parse_cards("6h")))
    covered = after("hand 0: 6s; hand 1: 7s Ad", "attack 6s", "beat 6s 7s", "pass")
    assert (covered.result, pogony(covered.bouts[-1])) == (0, [])
