"""`/table/`: choosing a table, and playing at it."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.test import Client

from game.ai import Level
from game.engine.deal import seal, shuffle
from game.engine.record import Record, record_from_json
from game.engine.variants import AS_USUAL, Rules
from game.solo.solo_game import SoloGame
from tests.client import Visitor
from tests.games import random_game, secret_where

pytestmark = pytest.mark.usefixtures("db", "plain_computer")
USUAL = dict.fromkeys(AS_USUAL, True)


def new_table(client=None, **options):
    return Visitor("/table/", client, **options)


@pytest.fixture
def at_table(deal_position):
    """A visitor in seat 0 of a position written as text."""

    def seat(text, **options):
        rules = deal_position(text).rules
        return new_table(**options).create(seats=rules.seats, **({"teams": "on"} if rules.teams else {}))

    return seat


def seats(visitor, attribute="data-count"):
    return {int(seat["data-seat"]): seat[attribute] for seat in visitor.page.select("#board [data-seat]")}


def test_the_form_opens_on_the_usual_rules_and_stores_nothing():
    new = new_table()
    checked = {
        field["name"]: field.get("value", True) for field in new.page.select("form#setup input[checked]")
    }
    assert (
        checked
        == {"variant": "podkidnoy", "seats": "4", "deck": "36", "level": "amateur", "match": "0"} | USUAL
    )
    assert len(new.page.select('[data-action="create"]')) == 1
    assert set(new.response.cookies) == {"csrftoken"}


def test_a_missing_checkbox_is_off_and_another_field_takes_its_default():
    sitting = new_table().create().stored
    assert (sitting.record.rules, sitting.level) == (Rules(seats=4), Level.AMATEUR)


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("three", {"seats": 3, "neighbours": True}),
        ("four", {"seats": 4, "neighbours": True}),
        ("pairs", {"seats": 4, "teams": True}),
    ],
)
def test_a_usual_table_is_dealt_with_one_tap(preset, rules):
    dealt = new_table().create(f"preset {preset}", variant="perevodnoy", seats=6, teams="on", neighbours="on")
    assert dealt.stored.record.rules == Rules(transfer=True, **rules)


def test_the_usual_rules_are_one_tap_and_keep_the_other_choices():
    form = new_table().create("preset usual", seats=5)
    assert {field["name"] for field in form.page.select("#setup [type=checkbox][checked]")} == set(AS_USUAL)
    assert (form.page.select_one("[name=seats][checked]")["value"], form.stored) == ("5", None)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"seats": 5, "deck": 24}, "нужно 30"),
        ({"seats": 3, "teams": "on"}, "четверо или шестеро"),
        ({"teams": "on", "neighbours": "on"}, "Выберите одно"),
        ({"seats": 7}, "7"),
        ({"level": "<b>god</b>"}, "<b>god</b>"),
    ],
)
def test_an_impossible_table_is_explained_and_costs_nothing(fields, words):
    visitor = new_table().create(seats=3)
    before = visitor.stored
    visitor.create(variant="perevodnoy", **fields)
    assert (visitor.response.status_code, visitor.stored) == (400, before)
    assert words in visitor.text("#setup [role=alert]")
    assert visitor.page.select_one("[name=variant][checked]")["value"] == "perevodnoy"


def test_prostoy_keeps_only_drawing_in_turn():
    dealt = new_table().create(variant="prostoy", neighbours="on", **dict.fromkeys(AS_USUAL, "on"))
    assert dealt.stored.record.rules == Rules(throw_in=False, seats=4, draw_in_turn=True)


@pytest.mark.parametrize(
    ("fields", "htmx"),
    [
        ({"seats": 2, "deck": 52}, True),
        ({"seats": 4, "deck": 24, "teams": "on"}, True),
        ({"seats": 6, "variant": "perevodnoy"}, False),
    ],
)
def test_a_whole_game_is_sealed_counted_filed_and_followed_by_the_next(fields, htmx, deal_secret):
    deal_secret("1" * 32)
    over = new_table(htmx=htmx).create(**fields).finish(Random(0))
    record = record_from_json(json.loads(over.client.get("/game/table/record/").content))
    assert seal(record.secret) == over.page.select_one("[data-seal]")["data-seal"]
    assert record.deck == shuffle(record.secret, "", len(record.redeals), record.rules.deck)
    losers = record.replay().losers
    assert (over.tally().games, over.row.tallies.exclude(kind="table").count()) == (1, 0)
    assert over.tally().losses == (0 in losers)
    assert [record_from_json(json.loads(seat.game.record)) for seat in over.history] == [record]
    assert len(over.page.select(".finale li")) == record.rules.seats
    assert len(over.page.select('.finale [src*="cap"]')) == len(losers)
    for link in over.page.select('[data-action="review"], [data-action="verify"], [data-action="log"]'):
        assert over.client.get(link["href"]).status_code == 200
    assert over.client.get("/stats/").status_code == 200

    following = over.press("again").stored
    assert following.lost == tuple(int(seat in losers) for seat in range(record.rules.seats))
    assert following.record.rules == record.rules


def test_the_game_is_resumed_beside_the_others(visitor):
    client = Client()
    hands = visitor("/", client).cards("#hand"), new_table(client).create().cards("#hand")
    assert (Visitor("/", client).cards("#hand"), new_table(client).cards("#hand")) == hands


def test_the_durak_deals_and_the_running_score_lasts_as_long_as_the_company(at_table):
    visitor = at_table("hand 0: 7s 9h; hand 1: 8s Ah; hand 2: Td Jd").press("resign", "resign", "again")
    assert (visitor.stored.record.dealer, visitor.stored.record.first) == (0, 1)
    visitor.press("resign", "resign")
    assert visitor.text(".finale .durak .losses") == "поражений: 2"
    assert visitor.text("#score") == "в дураках 2"
    assert visitor.create(seats=3, first_five="on").stored.lost == (2, 0, 0)
    assert not any(visitor.create(seats=3, level="master").stored.losses)


def test_a_match_ends_on_the_durak_of_the_evening_and_the_next_starts_from_nil(at_table):
    visitor = at_table("hand 0: 7s 9h; hand 1: 8s Ah; hand 2: Td Jd").press("resign", "resign")
    visitor.create(seats=3, match=3)
    for lost in (1, 2):
        assert not visitor.press("resign", "resign").page.select("#match-result")
        assert visitor.press("again").text("#score") == f"в дураках {lost} / 3"
    assert visitor.press("resign", "resign").reload().text("#status") == "Дурак вечера — вы!"
    assert visitor.text("#match-result .shared") == (
        "Дурак вечера — я! Матч до 3 поражений: я — 3, Кузьма — 0, Глаша — 0. http://testserver/table/"
    )
    assert (visitor.press("again").stored.losses, visitor.stored.match) == ((0, 0, 0), 3)
    assert visitor.create(seats=3, match=4).response.status_code == 400


def test_before_the_first_move_a_change_of_rules_keeps_the_cards(deal_secret):
    deal_secret(secret_where(lambda deck, _: Record(deck, Rules(seats=4)).opening().turn == 0))
    visitor = new_table().create()
    deck = visitor.stored.record.deck
    after = visitor.create(teams="on", level="expert").stored
    assert (after.record.deck, after.record.rules.teams, after.level) == (deck, True, Level.EXPERT)
    assert not visitor.history


@pytest.mark.parametrize("change", [{"level": "expert"}, {"first_five": "on"}, {"teams": "on"}])
@pytest.mark.parametrize("passed", [False, True])
def test_a_change_is_free_however_many_moves_the_computers_have_made(deal_secret, change, passed):
    def fits(secret):
        deal_secret(secret)
        game = SoloGame.deal(Rules(seats=4), Level.AMATEUR)
        while game.state == "computer":
            game = game.continued(Random(0))
        # `passed` means that a pass was made for the visitor.
        return len(game.record.moves) >= 2 and any(seat == 0 for seat, _ in game.position.history) == passed

    assert any(fits(f"{number:032x}") for number in range(200))
    visitor = new_table().create()
    before = visitor.stored
    assert len(before.record.moves) >= 2
    after = visitor.create(scripted="", **change).stored
    assert (after.record.deck, after.record.moves) == (before.record.deck, before.record.moves)
    # In teams other seats throw in, so the moves may not stand, and then the page asks.
    assert not visitor.page.select('[data-action="give-up"]') or "teams" in change
    assert (visitor.history.exists(), visitor.row.rating_points.exists()) == (False, False)


def test_a_move_that_the_new_rules_forbid_is_taken_back_and_the_lead_stands():
    rules, transfers = Rules(seats=4), Rules(seats=4, transfer=True)
    games = (random_game(seed, transfers) for seed in range(500))
    record = next(game for game in games if game.moves[1].verb == "transfer")
    game = SoloGame(replace(record, moves=record.moves[:2], resigned=None), Level.AMATEUR)
    assert game.under(rules, Level.AMATEUR).record == replace(
        game.record, rules=rules, moves=record.moves[:1]
    )


@pytest.mark.parametrize("stale", ["before any game", "before the last move"])
def test_a_form_from_another_tab_asks_before_it_gives_a_game_up(at_table, stale):
    old_tab = new_table()
    visitor = at_table("hand 0: 7s 9h; hand 1: 8s Ah; hand 2: Td Jd", client=old_tab.client)
    if stale == "before the last move":
        old_tab.reload()
    game = visitor.press("card 7s").stored
    question = old_tab.create("preset pairs", level="expert").page.select_one("main form")
    assert (visitor.stored, visitor.history.exists()) == (game, False)

    answers = {field["name"]: field["value"] for field in question.select("input")}
    for _ in range(2):
        assert visitor.client.post("/table/", answers).status_code in (200, 302)
    assert (visitor.stored.record.rules.teams, visitor.stored.level) == (True, Level.EXPERT)
    assert visitor.tally().losses == 1


def test_a_new_table_warns_that_the_old_game_is_lost_and_counts_it():
    visitor = new_table().create(seats=3)
    assert "поражение" in visitor.text("#gives-up:not([hidden])")
    assert visitor.create(seats=5).stored.record.rules.seats == 5
    assert visitor.tally("3 seats").losses == 1


def test_computers_ask_for_a_redeal_first_and_show_the_hand(deal_secret, monkeypatch):
    rules = Rules(seats=4)
    secret = secret_where(
        lambda deck, redealt: (
            Record(deck, rules).entitled_to_redeal() == [0, 2]
            and not Record(redealt, rules).entitled_to_redeal()
        )
    )
    deal_secret(secret)
    assert new_table().create().state == "redeal"
    monkeypatch.setattr("game.solo.solo_game.wants_redeal", lambda *deal: True)
    dealt = new_table().create(scripted=1)
    assert (dealt.stored.record.redeals, dealt.text("#redeal-proof p")) == ((2,), "Глаша просит пересдать:")
    assert set(dealt.cards("#redeal-proof")) == set(map(str, shuffle(secret)[12:18]))


def test_each_seat_shows_its_count_part_and_team(at_table):
    visitor = at_table("rules: teams; hand 0: 7s 9h; hand 1: 8s Ah Kh; hand 2: 7d Td; hand 3: Jd")
    assert (seats(visitor), visitor.page.select_one("#board")["data-you"]) == ({1: "3", 2: "2", 3: "1"}, "0")
    assert (
        visitor.text('[data-seat="1"] .unseen')
        == "Кузьма (компьютер, любитель; команда соперников; отбивается): 3 карты"
    )
    assert "ваш напарник" in visitor.text('[data-seat="2"] .unseen')
    assert visitor.text("#status") == "Ваш ход. Отбивается Кузьма."


def test_done_is_not_the_last_word_while_others_may_throw_in(at_table):
    visitor = at_table("hand 0: 7s 7h; hand 1: 8s Ah Kh; hand 2: Td").press("card 7s", "confirm", "continue")
    assert visitor.text("#remarks") == "После вас могут подкинуть и остальные."


def test_a_team_wins_as_one_though_a_loser_went_out_first(at_table):
    visitor = at_table("rules: teams; hand 0: Ac; hand 1: 6h 6d; hand 2: -; hand 3: -").press("card Ac")
    while visitor.state != "over":
        visitor.press("continue")
    parts = [part.text for part in visitor.page.select(".finale .part")]
    assert parts == ["победа", "победа", "в дураках", "в дураках"]


def test_a_round_of_passes_takes_one_beat_and_a_thrown_card_names_its_seat(at_table):
    hands = "hand 0: 7s 9h; hand 1: 8s Ah Kd; hand 2: Td; hand 3: Jd; hand 4: Qd; hand 5: 7d Ks"
    visitor = at_table(hands).press("card 7s", "continue", "continue")
    assert visitor.moves == ["attack 7s", "beat 7s 8s", *["pass"] * 4, "attack 7d"]
    assert [seat.parent["data-seat"] for seat in visitor.page.select(".says")] == ["2", "3", "4"]
    assert visitor.text("#table .pair:last-child .unseen") == "Варя:"
    assert (
        visitor.text("#latest") == "Не подкидывают вы, Глаша, Фёдор и Тихон. Варя подкидывает семёрку бубен."
    )


def test_the_visitor_is_asked_to_throw_in_at_anothers_bout(at_table):
    visitor = at_table("hand 0: 7h 9h; hand 1: 7s Qd; hand 2: 8s Ah Kd; attacker: 1").wait()
    assert (visitor.offered, visitor.text('[data-action="pass"]')) == (
        ["resign", "card 7h", "hint", "pass"],
        "Бито",
    )


OUT_FIRST = "hand 0: 7s; hand 1: 8s 8d Ah; hand 2: 9d Td Jh"


def test_a_visitor_who_is_out_may_watch_or_skip_and_sees_no_hand_meanwhile(at_table):
    visitor = at_table(OUT_FIRST).press("card 7s")
    while "skip" not in visitor.offered:
        visitor.press("continue")
    assert (visitor.offered, visitor.cards("#opponent")) == (["continue", "skip"], [])
    stale = visitor.stored.step
    assert visitor.press("continue").post("skip", position=stale).state == "over"
    assert visitor.text(".finale li:first-child").startswith("Вы 1-е место")


def test_without_scripts_the_result_comes_at_once_to_one_who_is_out(at_table):
    assert at_table(OUT_FIRST, htmx=False).press("card 7s").state == "over"


def test_nobody_skips_a_game_that_they_are_still_in(at_table):
    visitor = at_table(OUT_FIRST).press("card 7s")
    assert (visitor.post("skip").moves, bool(visitor.text("#notice"))) == (["attack 7s"], True)


def test_pogony_go_on_the_duraks_shoulders(at_table):
    over = at_table("hand 0: 6s; hand 1: 7d 8d; hand 2: -").press("card 6s").wait()
    assert len(over.page.select('.finale .durak :is([src*="cap"], [src*="pogony"])')) == 2
    assert over.tally().pogony_given == 1


def test_with_no_stock_the_dealers_trump_is_shown(deal_secret):
    deal_secret("2" * 32)
    dealt = new_table().create(seats=6, scripted=1)
    assert dealt.cards('[data-seat="5"]') == dealt.cards("#opponent") == [str(dealt.stored.record.deck[-1])]


def test_a_hint_at_a_table_advises_a_legal_move_with_its_chances(at_table):
    visitor = at_table("hand 0: 7s 9h; hand 1: 8s Ah; hand 2: Td Jd").press("hint")
    assert (visitor.stored.advice in visitor.stored.record.legal, visitor.stored.hints) == (True, 1)
    assert "≈" in visitor.text("#board")


def test_settings_opened_from_the_table_change_no_level_or_rule(visitor):
    client = visitor().choose(level="expert", after_take="on").client
    new_table(client).create().choose("table", sort="rank")
    saved = Visitor("/", client).stored
    assert (saved.level, saved.record.rules) == (Level.EXPERT, Rules(after_take=True))


def test_a_press_after_the_game_is_gone_leads_to_the_form_with_a_word():
    visitor = new_table(htmx=False).create()
    visitor.client.post("/erase/")
    assert "стёрта" in visitor.post("take").text("#notice")


def test_the_tables_statistics_say_nothing_of_trumps_dealt_to_two(at_table, seated):
    client = at_table(OUT_FIRST).press("resign", "resign").client
    assert "Козырей за" not in client.get("/stats/").text
    seated("hand 0: 7s; hand 1: 8s", "/", client).press("resign", "resign")
    assert "Козырей за" in client.get("/stats/").text


def test_a_partner_is_named_so_while_it_has_no_part_in_the_bout(at_table):
    visitor = at_table("rules: teams; hand 0: 7s; hand 1: 8s; hand 2: 9s; hand 3: Ts")
    assert [visitor.text(f'[data-seat="{seat}"] .part') for seat in "123"] == ["отбивается", "напарник", ""]
