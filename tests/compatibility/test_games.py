"""Saved links and records are read and written as the release that made them did."""

import json
import re
from hashlib import sha256

import pytest

from game.engine.link import link_of, record_of
from game.engine.record import record_from_json, record_to_json
from game.engine.seat_view import view_of
from game.engine.variants import rules_to_json
from game.engine.view_json import view_to_json
from tests.games import BASIC_RULES, SAVED, saved_lines

GAMES = saved_lines("games-v1.jsonl.gz")


@pytest.mark.parametrize("rules", BASIC_RULES, ids=str)
def test_a_version_1_link_and_its_record_are_read_and_written_as_they_were(rules):
    games = [saved for saved in GAMES if saved["record"]["rules"] == rules_to_json(rules)]
    assert len(games) == 25
    for saved in games:
        assert json.dumps(record_to_json(record_of(saved["link"]))) == json.dumps(saved["record"])
        record = record_from_json(saved["record"])
        assert link_of(record) == saved["link"]
        end = record.replay()
        views = json.dumps([view_to_json(view_of(end, seat)) for seat in (0, 1)])
        assert (end.result, sha256(views.encode()).hexdigest()[:16]) == (
            saved["result"],
            saved["views_sha256"],
        )


def test_the_games_are_of_every_kind():
    records = [saved["record"] for saved in GAMES]
    assert {saved["result"] for saved in GAMES} == {0, 1, "draw", None}
    assert (
        {record["resigned"] for record in records} == {record["first"] for record in records} == {0, 1, None}
    )
    assert {(), (0,), (1,)} < {tuple(record.get("redeals", ())) for record in records}


def test_a_version_2_link_and_its_record_are_read_and_written_as_they_were():
    games = saved_lines("games-v2.jsonl.gz")
    assert {saved["link"][0] for saved in games} == {"2"}
    for saved in games:
        assert record_to_json(record_of(saved["link"])) == saved["record"]
        assert link_of(record_from_json(saved["record"])) == saved["link"]


@pytest.mark.django_db
def test_a_version_2_link_of_each_table_opens_its_review_and_its_check(client):
    tables = {
        (saved["record"]["rules"].get("seats", 2), len(saved["record"]["deck"])): saved
        for saved in saved_lines("games-v2.jsonl.gz")
    }
    assert len(tables) == 13
    for (seats, _deck), saved in tables.items():
        assert client.get(f"/review/{saved['link']}/?at=9999").text.count('data-seat="') == seats - 1
        assert client.get(f"/review/{saved['link']}/record/").json() == saved["record"]
        assert (
            re.findall(r'data-card="(\w+)"', client.get(f"/fair/{saved['link']}/").text)
            == saved["record"]["deck"]
        )


@pytest.mark.django_db
def test_a_version_3_link_is_read_and_written_as_it_was_and_opens_its_review(client):
    games = list(map(json.loads, (SAVED / "links-v3.jsonl").read_text(encoding="utf-8").splitlines()))
    assert {saved["link"][0] for saved in games} == {"3"}
    assert any(move.startswith("show") for saved in games for move in saved["record"]["moves"])
    for saved in games:
        record = record_from_json(saved["record"])
        assert link_of(record) == saved["link"]
        assert record.deck_after(len(record.redeals)) == record.deck
        assert client.get(f"/review/{saved['link']}/record/").json() == saved["record"]
        assert client.get(f"/review/{saved['link']}/").status_code == 200
