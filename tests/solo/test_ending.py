import json
from random import Random

import pytest

from game.ai import Level
from game.engine.deal import seal, shuffle
from game.engine.record import record_from_json

WIN = "hand 0: As; hand 1: 7d 8d"


@pytest.mark.parametrize(
    ("text", "card"), [("hand 0: 9d; hand 1: Jd", "9d"), ("hand 0: Jd; hand 1: 9d; attacker: 1", "Jd")]
)
def test_a_draw_is_announced_with_both_cards_in_sight(seated, text, card):
    visitor = seated(text).wait().press(f"card {card}").wait()
    assert (visitor.state, visitor.text("#status"), visitor.cards("#table")) == (
        "over",
        "Ничья!",
        ["9d", "Jd"],
    )
    assert visitor.press("again").stored.record.first is None


def test_a_defender_with_no_cards_left_is_never_asked_to_lead(seated):
    visitor = seated("hand 0: Kc; hand 1: 7d; table: Qc; attacker: 1")
    visitor.press("card Kc").wait()
    assert visitor.text("#status").startswith("Победа!")
    assert visitor.cards("#opponent") == ["7d"]
    assert visitor.press("again").stored.record.first == 0


def test_pogony_are_announced_and_counted(seated):
    visitor = seated("hand 0: 6s; hand 1: 7d 8d").press("card 6s").wait()
    assert "погон" in visitor.text("#remarks")
    assert (visitor.cards("#table"), visitor.cards("#opponent")) == (["6s"], ["7d", "8d"])
    assert visitor.tally().pogony_given == 1


def test_resigning_asks_first_and_counts_as_a_loss(seated):
    visitor = seated(WIN).press("resign")
    assert ("поражение" in visitor.text("#status"), visitor.offered) == (True, ["resign", "undo"])
    assert visitor.press("undo").stored.record.resigned is None
    visitor.press("resign", "resign")
    assert (visitor.state, visitor.text("#score [aria-hidden]")) == ("over", "0 : 1")
    assert visitor.text(".finale :is(li b, .times, p)") == "Вы 0 Кузьма 1 побед"
    assert visitor.press("again").stored.record.first == 1


@pytest.mark.parametrize("path", ["/", "/perevodnoy/", "/prostoy/"])
def test_a_whole_game_ends_in_a_record_that_matches_its_seal(visitor, path):
    over = visitor(path).finish(Random(0))
    response = over.client.get(over.page.select_one('a[data-action="record"]')["href"])
    record = record_from_json(json.loads(response.content))
    assert response["Content-Disposition"].startswith("attachment")
    assert record.replay().outcome is not None
    assert seal(record.secret) == over.page.select_one("[data-seal]")["data-seal"]
    assert record.deck == shuffle(record.secret, record.cut, len(record.redeals))


def test_the_next_game_comes_from_the_seal_shown_and_the_cut_typed(seated):
    visitor = seated(WIN).press("card As").wait()
    promised, cut = visitor.page.select_one("[data-next-seal]")["data-next-seal"], '<b>"снял"\0'
    assert visitor.press("again", cut="x" * 65).response.status_code == 413
    record = visitor.press("again", cut=cut).stored.record
    assert (seal(record.secret), record.deck) == (promised, shuffle(record.secret, cut))


def test_a_winning_streak_brings_an_offer_of_the_next_level(seated):
    visitor = seated(WIN)
    for _ in range(2):
        assert "stronger" not in visitor.press("card As").wait().offered
        visitor.press("again")
    assert visitor.press("card As").wait().press("stronger").stored.level is Level.EXPERT
    assert visitor.row.level == Level.EXPERT


def test_statistics_are_kept_by_level_and_reset_only_when_asked(seated):
    visitor = seated(WIN).press("resign", "resign", "again").choose(level="master")
    for _ in range(31):
        visitor.press("card As").wait().press("again")
    total = visitor.tally()
    assert (total.wins, total.losses, total.best_streak, total.recent) == (31, 1, 31, "W" * 30)
    assert (visitor.tally("amateur").games, visitor.tally("master").games) == (1, 31)
    assert visitor.history.count() == 32
    assert "Козырей за 32 раздачи" in visitor.client.get("/stats/").text

    visitor.client.get("/stats/podkidnoy/reset/")
    assert visitor.tally().games == 32
    visitor.client.post("/stats/podkidnoy/reset/")
    assert visitor.tally().games == 0
