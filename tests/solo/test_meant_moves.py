"""What is raised or laid is what is played, and the board names it."""

import json

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from game.ai import Level
from game.engine.link import link_of, record_of
from game.engine.record import record_from_json
from game.engine.variants import Rules
from tests.client import Visitor
from tests.games import random_game

SIXES = "hand 0: 6s 6h As; hand 1: 7s 8d 9d"
NINE_LED = "rules: transfer; hand 0: 9c 9h Js Ah; hand 1: Td Jd Qd; table: 9s; attacker: 1"


@pytest.fixture
def defending(seated):
    return seated(NINE_LED, "/perevodnoy/")


@pytest.mark.parametrize("last", ["confirm", "card 6h"])
def test_with_the_confirming_tap_both_sixes_are_led(seated, last):
    visitor = seated(SIXES).choose(confirm="on").press("card 6s", "card 6h")
    assert (visitor.moves, visitor.press(last).moves) == ([], ["attack 6s 6h"])


def test_with_the_confirming_tap_one_card_is_raised_at_a_time(defending):
    defending.choose(confirm="on").press("card 9c", "card Js")
    assert defending.cards("#hand", ":is(.raised, .armed)") == ["Js"]
    assert defending.text(".buttons .primary") == "Отбить"
    assert defending.press("target 9s").moves == ["beat 9s Js"]


def test_arming_a_take_puts_the_laid_cards_back(defending):
    defending.choose(confirm="on").press("card 9h", "take")
    assert (defending.cards("#table"), defending.press("take").moves) == (["9s"], ["take"])


@pytest.mark.parametrize(("drop", "move"), [("card 9c 9s", "beat 9s 9c"), ("transfer 9c", "transfer 9c")])
def test_a_raised_card_can_be_dropped(seated, drop, move):
    visitor = seated(NINE_LED.replace(" 9h", ""), "/perevodnoy/").press("card 9c")
    raised = visitor.page.select_one("#hand .raised")
    assert (raised["data-covers"], raised.has_attr("data-transfers")) == ("9s", True)
    assert visitor.post(drop).moves == [move]


def test_a_transfer_has_a_place_and_its_button_names_it(defending):
    assert defending.text("#table .transfer-place") == "Перевести"
    defending.press("card 9h")
    assert defending.text('[data-action="confirm"]') == "Перевести"
    assert "«Перевести»" in defending.text("#status")
    assert defending.press("confirm").text("#remarks").startswith("Вы переводите")


@pytest.mark.parametrize("rest", ["As", "7h", "7h As", "6h Ks", "6h 6d Ks Kd"])
def test_the_computers_transfer_is_named_whatever_the_visitor_can_do(seated, rest):
    visitor = seated(f"rules: transfer; hand 0: 7s Qh Kh {rest}; hand 1: 7d Jh Th 9h", "/perevodnoy/")
    visitor.press("card 7s")
    if "confirm" in visitor.offered:
        visitor.press("confirm")
    visitor.wait()
    assert visitor.text("#status").startswith("Вам перевели")
    assert (visitor.text("#remarks")[:16], visitor.text(".says")) == ("Кузьма переводит", "Перевожу")


def test_there_is_no_play_button_until_a_card_is_laid(seated):
    assert not seated(SIXES).page.select('[data-action="confirm"]')


@pytest.mark.parametrize("htmx", [True, False])
def test_the_take_that_ends_a_lost_game_needs_no_tap(seated, htmx):
    visitor = seated("hand 0: 6h 7h; hand 1: As; attacker: 1", htmx=htmx).wait()
    assert (visitor.state, visitor.moves) == ("over", ["attack As", "take"])


def test_a_take_is_asked_for_while_the_game_can_go_on(seated):
    assert "take" in seated("stock: 6c; hand 0: 6h 7h; hand 1: As; attacker: 1").wait().offered


def test_a_hints_words_outlast_a_reload_and_go_with_the_move(seated):
    visitor = seated("hand 0: Ac 7d; hand 1: Kc").press("hint")
    words = visitor.text(".advice")
    assert words
    assert visitor.reload().text(".advice") == words
    assert not visitor.press("card Ac").text(".advice")


def test_the_offer_of_a_level_never_lowers_one_chosen_by_hand(seated):
    visitor = seated("hand 0: As; hand 1: 7d 8d")
    for _ in range(2):
        visitor.press("card As").wait().press("again")
    assert "stronger" in visitor.press("card As").wait().offered
    assert "stronger" not in visitor.choose(level="master").offered
    assert visitor.post("stronger").stored.level is Level.MASTER


def test_the_log_of_a_game_that_is_gone_says_so(visitor):
    gone = visitor()
    Session.objects.all().delete()
    response = gone.client.get("/game/podkidnoy/log/", headers=gone.headers)
    assert (response.status_code, "стёрта" in response.text) == (404, True)


@pytest.fixture
def practising(visitor):
    """With the other side's cards, beside a saved game that is not yet begun."""
    client = visitor(client=Client()).client
    client.post(f"/review/{link_of(random_game(0, Rules()))}/replay/", {"at": 0, "seat": 1})
    return Visitor("/practice/", client).wait()


@pytest.mark.parametrize("origin", ["practice", "/practice/"])
def test_a_level_chosen_in_practice_changes_only_the_practice(practising, origin):
    saved = Visitor("/", practising.client).stored
    practising.choose(origin, level="master", after_take="on")
    assert (practising.stored.level, practising.stored.record.rules) == (Level.MASTER, Rules())
    assert Visitor("/", practising.client).stored == saved


def test_giving_up_a_practice_warns_of_no_loss(practising):
    assert "поражение" not in practising.press("resign").text("#status")


def test_a_practice_with_the_other_cards_is_recorded_from_the_visitors_side(practising):
    hand = practising.stored.position.hands[1]
    practising.press("resign", "resign")
    record = record_from_json(json.loads(practising.client.get("/game/practice/record/").content))
    assert (record.replay().hands[0], record.replay().result) == (hand, 1)
    assert record_of(practising.page.select_one('[data-action="review"]')["href"].split("/")[2]) == record


def test_a_card_that_the_raised_one_cannot_cover_is_shaded(seated):
    visitor = seated("trump: d; hand 0: Jd 6c; hand 1: 9s Kd; table: Qh Qd Qc; attacker: 1")
    assert not visitor.page.select("#table .shaded")
    assert [card["data-card"] for card in visitor.press("card Jd").page.select("#table .shaded")] == ["Qd"]
