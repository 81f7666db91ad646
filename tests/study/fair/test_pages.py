"""The pages of the honest deal, as the server sends them."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest

from game.engine.deal import dealt_hand, may_redeal, seal, shuffle
from game.engine.link import link_of
from game.engine.record import Record
from tests.games import secret_where
from tests.study.material import soup, text_of, words

SECRET = secret_where(lambda deck, _: may_redeal(dealt_hand(deck, 1)) and not may_redeal(dealt_hand(deck, 0)))
REDEALT = Record(shuffle(SECRET, "", 1), secret=SECRET, redeals=(1,))
CUT = Record(shuffle(SECRET, "ёж"), secret=SECRET, cut="ёж")


@pytest.mark.parametrize(
    ("page", "record", "kept_seal", "fault"),
    [
        ("/fair/", CUT, seal(SECRET), None),
        ("/en/fair/", REDEALT, seal(SECRET), None),
        ("/fair/", CUT, seal("another secret"), "seal"),
        ("/fair/", replace(CUT, deck=CUT.deck[::-1]), seal(SECRET), "deck"),
        ("/fair/", replace(REDEALT, redeals=(0,)), seal(SECRET), "redeal"),
    ],
    ids=["cut", "redealt", "seal", "deck", "redeal"],
)
def test_the_python_on_the_page_checks_a_record(client, tmp_path, page, record, kept_seal, fault):
    (tmp_path / "check.py").write_text(soup(client.get(page)).pre.get_text(), encoding="utf-8")
    (tmp_path / "game.json").write_text(text_of(record), encoding="utf-8")
    command = [sys.executable, "-I", "-X", "utf8", "check.py", "game.json", kept_seal]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    if fault:
        assert run.stderr.endswith(f"AssertionError: {fault}\n")
    else:
        assert run.stdout == f"OK, cut: {record.cut}\n"


def test_a_cut_is_shown_as_text(client):
    cut = "\"'><script>alert(1)</script>{{ 7 }}"
    page = soup(client.get(f"/fair/{link_of(replace(CUT, cut=cut))}/"))
    assert words(page, "#cut") == json.loads(page.select_one("#verify")["data-claims"])["cut"] == cut
    assert not page.select("main script")


def test_a_record_without_a_secret_has_nothing_to_check(client):
    page = soup(client.get(f"/en/fair/{link_of(Record(CUT.deck))}/"))
    assert "nothing to check" in words(page, ".note")
    assert not page.select("#conclusion")
