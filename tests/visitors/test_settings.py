import pytest
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session

from game.ai import Level
from game.engine.variants import VARIANTS, Rules
from game.progress.models import Game

LED = "hand 0: 6h 8s Ad 7c; hand 1: 7s Kh Kd; attacker: 1"


def test_before_the_first_move_a_change_keeps_the_cards_and_the_computers_lead(seated):
    visitor = seated(LED).wait()
    before = visitor.stored.record
    after = visitor.choose(level="master", after_take="on").stored
    assert (after.record.deck, after.record.moves) == (before.deck, before.moves)
    assert (after.level, after.record.rules) == (Level.MASTER, Rules(after_take=True))


def test_after_the_first_move_a_change_waits_for_the_next_game(seated):
    visitor = seated(LED).wait().press("card 8s").wait().choose(level="novice", first_five="on")
    assert (visitor.stored.level, visitor.stored.record.rules) == (Level.AMATEUR, Rules())
    visitor.press("resign", "resign", "again")
    assert (visitor.stored.level, visitor.stored.record.rules) == (Level.NOVICE, Rules(first_five=True))


def test_prostoy_has_no_house_rules(visitor):
    assert visitor("/prostoy/").choose(after_take="on").stored.record.rules == VARIANTS["prostoy"]


def test_the_hand_is_sorted_as_chosen_with_trumps_last(seated):
    visitor = seated(LED)
    assert visitor.cards("#hand") == ["Ad", "8s", "6h", "7c"]
    assert visitor.choose(sort="rank").cards("#hand") == ["6h", "8s", "Ad", "7c"]


def test_memory_aids_are_off_until_chosen_and_show_only_what_was_seen(seated):
    visitor = seated("hand 0: As 6h; hand 1: 7d 8d").press("card As").wait()
    assert (visitor.cards("#opponent"), visitor.page.select("#discard a")) == ([], [])
    visitor.choose(show_known="on", show_discard="on")
    assert visitor.cards("#opponent") == ["As"]
    assert visitor.client.get(visitor.page.select_one("#discard a")["href"]).text.count("data-card=") == 32


def test_a_bad_setting_is_refused(visitor):
    dealt = visitor()
    assert dealt.client.post("/settings/", {"level": "god"}).status_code == 400
    assert dealt.row.level == "amateur"


def open_form(client):
    page = BeautifulSoup(client.get("/settings/").content, "html.parser")
    fields = page.select("form.settings input:is([type=hidden], [checked])")
    return {field["name"]: field.get("value", "on") for field in fields}


def test_saving_in_an_older_tab_keeps_what_a_newer_one_chose(visitor):
    player = visitor().choose(confirm="on", four_colours="on")
    older, newer = open_form(player.client), open_form(player.client)
    del newer["confirm"], older["four_colours"]
    player.client.post("/settings/", newer | {"theme": "dark", "sound": "on"})
    for _ in range(2):
        player.client.post("/settings/", older | {"level": "master"})
    row = player.row
    assert (row.theme, row.sound, row.confirm) == ("dark", True, False)
    assert (row.level, row.four_colours) == ("master", False)


def test_erasing_leaves_nothing(seated):
    visitor = seated(LED).wait().press("resign", "resign")
    visitor.client.post("/erase/")
    assert (Session.objects.count(), Game.objects.count()) == (0, 0)
    assert visitor.reload().state == "dealing"


@pytest.mark.parametrize(
    ("path", "origin", "back"),
    [
        ("/settings/", "perevodnoy", "/perevodnoy/"),
        ("/settings/", "/puzzles/3/", "/puzzles/3/"),
        ("/en/settings/", "/perevodnoy/", "/en/perevodnoy/"),
        ("/settings/", "//example.org/", "/"),
        ("/settings/", "/\\example.org/", "/"),
        ("/settings/", "https://example.org/", "/"),
        ("/settings/", "/a\nb", "/"),
    ],
)
def test_saving_leads_back_to_where_the_settings_were_opened_on_this_site(db, client, path, origin, back):
    client.get(path)
    data = {"level": "amateur", "sort": "suit", "pace": "normal", "theme": "system"}
    assert client.post(path, data, query_params={"from": origin}).url == back
