"""The offer of the usual house rules at `/`."""

import pytest

from game.engine.variants import Rules

USUAL = Rules(after_take=True, first_five=True, draw_in_turn=True)
TAKEN = "hand 0: As Ah Ad 6h; hand 1: 7d 8d"
SHARED = "stock: Js 6c; hand 0: 7s 7d 9h Th Jh Qh; hand 1: 8s 8d Ks Kd As Ad"


def take(visitor, card):
    visitor.press(f"card {card}")
    return visitor.press(*(do for do in visitor.offered if do == "confirm")).wait()


@pytest.mark.parametrize("htmx", [True, False])
def test_it_is_made_once_after_a_take_and_the_game_goes_on_beside_it(seated, htmx):
    visitor = seated(TAKEN, htmx=htmx)
    assert not visitor.page.select(".usual")
    assert {"preset", "card Ah"} <= set(take(visitor, "As").reload().offered)
    assert all(change in visitor.text(".usual") for change in ("вдогонку", "первый отбой", "по очереди"))
    assert "preset" not in take(visitor, "Ah").offered
    assert "preset" not in take(visitor.press("resign", "resign", "again"), "As").offered


def test_it_is_made_when_the_stock_is_shared(seated):
    assert "preset" in seated(SHARED).press("card 7s", "card 7d").wait().offered


def test_one_tap_takes_it_from_the_next_game(seated):
    visitor = take(seated(TAKEN), "As").post("preset", position="an earlier one")
    assert (visitor.stored.record.rules, "preset" in visitor.offered) == (Rules(), False)
    assert "со следующей партии" in visitor.text("#notice")
    assert visitor.press("resign", "resign", "again").stored.record.rules == USUAL


def test_before_the_first_move_one_tap_applies_it_to_the_same_cards(visitor):
    player = visitor().wait()
    before = player.stored.record
    assert before.rules == Rules()
    after = player.press("preset").stored.record
    assert (after.rules, after.deck, after.moves) == (USUAL, before.deck, before.moves)
    assert ("карты те же" in player.text("#notice"), "preset" in player.offered) == (True, False)
    assert "preset" not in visitor("/prostoy/").offered


def test_the_settings_have_the_same_preset(seated):
    assert seated(TAKEN).choose(preset="usual").stored.record.rules == USUAL
