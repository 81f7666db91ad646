"""The named games in the form for a table, the link that holds a table's rules, and «под дурака»."""

import json
from dataclasses import replace
from urllib.parse import urlsplit

import pytest

from game.board.wording import house_rule_names, table_name
from game.engine.variants import NAMED_GAMES, Rules
from game.solo.models import SavedGame
from game.solo.store import games_in_progress
from game.visitors import models
from tests.client import Visitor

pytestmark = pytest.mark.usefixtures("db", "plain_computer")


def filled_in(visitor):
    """What a browser would post from the form as it stands."""
    fields = visitor.page.select("#setup input:is([checked], [type=hidden])")
    return {field["name"]: field.get("value", "on") for field in fields}


def follow(link, client=None):
    visitor = Visitor(link, client)
    visitor.path = urlsplit(link).path
    return visitor


def agree(visitor):
    answers = {field["name"]: field["value"] for field in visitor.page.select("main form input")}
    return visitor.create(**answers)


@pytest.mark.parametrize("name", NAMED_GAMES)
def test_a_link_stores_nothing_and_deals_its_game_with_one_tap(name):
    visitor = follow(f"/table/?variant={name}&seats=2&utm_source=chat")
    rules = NAMED_GAMES[name]
    assert (visitor.text("#linked-table b"), models.Visitor.objects.count()) == (table_name(rules), 0)
    assert visitor.create(**filled_in(visitor)).stored.record.rules == rules
    assert len(visitor.cards("#hand")) == 6


@pytest.mark.parametrize("path", ["/table/", "/friends/"])
def test_a_links_summary_says_what_the_game_is_and_parts_its_sentences(path):
    opened = follow(f"{path}?variant=perevodnoy&spades_only=on&seats=2&first_five=on&no_first_transfer=on")
    assert opened.text("#linked-table") == (
        "Дурак «пики пиками», переводной Пики бьют только пиками: козырь их не берёт. "
        "Картой того же достоинства ход переводят на следующего. "
        "Первый отбой — пять карт. Первый кон не переводят."
    )


def test_the_button_under_a_summary_deals_what_it_says_whatever_is_ticked_below():
    playing = Visitor("/table/").create(seats=3)
    opened = follow("/table/?variant=proezdnoy&seats=2&level=novice&match=3", playing.client)
    do = opened.page.select_one(".linked button")["value"]
    game = agree(opened.create(do, **filled_in(opened) | {"variant": "yaponsky", "seats": "4"})).stored
    assert (game.record.rules, game.level, game.match) == (NAMED_GAMES["proezdnoy"], "novice", 3)


@pytest.mark.parametrize(
    ("fields", "name", "others"),
    [
        ({"spades_only": "on", "diamonds": "on"}, "Японский дурак", []),
        ({"variant": "piki", "diamonds": "on", "show_trump": "on"}, "Японский дурак", []),
        ({"variant": "perevodnoy", "show_trump": "on"}, "Дурак с проездным", []),
        ({"variant": "proezdnoy", "spades_only": "on"}, "Дурак «пики пиками», с проездным", []),
        (
            {"variant": "perevodnoy", "no_first_transfer": "on"},
            "Переводной дурак",
            ["Первый кон не переводят"],
        ),
        ({"diamonds": "on"}, "Подкидной дурак", ["Козыри — всегда бубны"]),
    ],
)
def test_single_rules_add_up_to_a_named_game_which_the_form_shows_again(fields, name, others):
    visitor = Visitor("/table/").create(seats=2, **fields)
    rules = visitor.stored.record.rules
    assert (table_name(rules), house_rule_names(rules)) == (name, others)
    assert visitor.create(**filled_in(visitor)).stored.record.rules == rules
    assert name in visitor.wait().press("resign", "resign").client.get("/stats/").text


@pytest.mark.parametrize(("seats", "words"), [(2, "Свой стол компьютер"), (3, "Втроём+ компьютеры")])
def test_the_tab_and_the_level_fit_the_number_of_opponents(seats, words):
    assert Visitor("/table/").create(seats=seats).text(".boards [aria-current], .level small") == words


def test_a_named_games_own_rules_go_with_it():
    visitor = Visitor("/table/").create(variant="yaponsky", seats=2).wait().press("resign", "resign").reload()
    assert visitor.text("h1") == "Японский дурак"
    assert visitor.create(**filled_in(visitor) | {"variant": "podkidnoy"}).stored.record.rules == Rules()


@pytest.mark.parametrize("path", ["/table/", "/friends/"])
def test_the_form_gives_a_link_that_fills_it_in_again(path):
    chosen = {"variant": "proezdnoy", "seats": "5", "deck": "52", "diamonds": "on", "against_durak": "on"}
    link = Visitor(path).create("link", **chosen).page.select_one("#table-link .shared")["href"]
    assert link == f"http://testserver{path}?variant=proezdnoy&seats=5&deck=52&diamonds=on&against_durak=on"
    opened = follow(link)
    assert filled_in(opened).items() >= chosen.items()
    assert filled_in(follow(opened.page.select_one(".linked a")["href"])).items() >= chosen.items()
    assert not models.Visitor.objects.exists()


@pytest.mark.parametrize("path", ["/table/", "/friends/"])
@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("variant=<b>poker</b>", "<b>poker</b>"),
        ("seats=9", "9"),
        ("seats=6&deck=24", "нужно 36"),
        ("diamonds=no", "'no'"),
    ],
)
def test_a_bad_link_says_what_is_wrong_in_sight(path, query, words):
    opened = follow(f"{path}?{query}")
    assert (opened.response.status_code, words in opened.text("#setup [role=alert]")) == (400, True)
    assert not opened.page.select("details:not([open]) [role=alert]")


def test_a_link_leads_back_to_its_own_game_and_asks_before_ending_another():
    visitor = Visitor("/table/").create(variant="piki", seats=2)
    game = visitor.stored
    assert visitor.client.get("/table/?variant=piki&seats=2&diamonds=0").url == "/table/"
    opened = follow("/table/?variant=piki&seats=3", visitor.client)
    assert opened.create(**filled_in(opened)).stored == game
    assert (agree(opened).stored.record.rules.seats, visitor.tally().losses) == (3, 1)


@pytest.mark.parametrize(
    ("old", "new"), [("podkidnoy", "piki"), ("piki", "yaponsky"), ("yaponsky", "perevodnoy")]
)
def test_other_trumps_need_another_deal_so_the_page_asks_first(old, new):
    visitor = Visitor("/table/").create(variant=old, seats=2)
    game = visitor.stored
    assert (visitor.create(variant=new, seats=2).stored, visitor.history.exists()) == (game, False)
    assert (agree(visitor).stored.record.rules, visitor.tally().losses) == (NAMED_GAMES[new], 1)


def test_rules_that_would_undo_a_computers_move_ask_first_and_others_keep_the_cards(
    deal_position, monkeypatch
):
    position = deal_position("rules: perevodnoy; hand 0: 9s Ah Ad; hand 1: 7s Kd; hand 2: 7h Qd; attacker: 1")
    monkeypatch.setattr(
        "game.engine.record.opening", lambda deck, first, rules, dealer: position._replace(rules=rules)
    )
    visitor = Visitor("/table/").create(variant="perevodnoy", seats=3)
    game = visitor.stored
    assert visitor.moves == ["attack 7s", "transfer 7h"]
    kept = visitor.create(variant="proezdnoy", seats=3, against_durak="on").stored
    assert kept.record == replace(game.record, rules=Rules(transfer=True, show_trump=True, seats=3))
    assert visitor.create(variant="proezdnoy", seats=3, no_first_transfer="on").stored == kept
    assert (visitor.history.exists(), agree(visitor).tally().losses) == (False, 1)


def test_against_the_durak_the_seat_before_leads_and_the_board_says_why():
    visitor = Visitor("/table/").create(seats=3, against_durak="on")
    for _ in range(2):
        game = visitor.wait().press("resign", "resign", "again").stored
        assert (game.record.dealer, game.record.first, game.against_durak) == (0, 2, True)
    assert "Под дурака ходит Глаша." in visitor.client.get("/game/table/log/").text
    assert filled_in(visitor.reload())["against_durak"] == "on"


def test_the_games_in_progress_take_one_query(deal_position, django_assert_num_queries):
    deal_position("hand 0: 7s 9h; hand 1: 8s Ah")
    client = Visitor("/table/").create(seats=2).press("card 7s").client
    row = Visitor("/", client).press("deal").row
    with django_assert_num_queries(1):
        assert games_in_progress(row) == {"table"}


def test_a_table_stored_without_that_choice_has_it_off():
    visitor = Visitor("/table/").create(seats=3)
    state = json.loads(SavedGame.objects.get().state)
    del state["against_durak"]
    SavedGame.objects.update(state=json.dumps(state))
    assert visitor.wait().press("resign", "resign", "again").stored.record.first == 1
