"""The pages of the honest deal, as the server sends them."""

import json
import runpy
import subprocess
import sys
from dataclasses import replace

import pytest

from game.engine.cards import spell
from game.engine.deal import dealt_hand, may_redeal, seal, shuffle
from game.engine.link import link_of
from game.engine.record import Record
from game.engine.variants import Rules
from tests.games import secret_where
from tests.review.helpers import (
    LIMITED_TRUMPS,
    cards,
    player_of,
    redealt_for,
    soup,
    text_of,
    with_another_trump,
    words,
)

SECRET = secret_where(lambda deck, _: may_redeal(dealt_hand(deck, 1)) and not may_redeal(dealt_hand(deck, 0)))
REDEALT = Record(shuffle(SECRET, "", 1), secret=SECRET, redeals=(1,))
TABLE = redealt_for(1, Rules(seats=5, deck=52), dealer=2)
CUT = Record(shuffle(SECRET, "ёж"), secret=SECRET, cut="ёж")


@pytest.mark.parametrize(
    ("page", "record", "kept_seal", "fault"),
    [
        ("/fair/", CUT, seal(SECRET), None),
        ("/en/fair/", REDEALT, seal(SECRET), None),
        ("/fair/", CUT, seal("another secret"), "seal"),
        ("/fair/", replace(CUT, deck=CUT.deck[::-1]), seal(SECRET), "deck"),
        ("/fair/", replace(REDEALT, redeals=(0,)), seal(SECRET), "redeal"),
        ("/fair/", TABLE, seal(TABLE.secret), None),
        ("/fair/", replace(TABLE, dealer=None), seal(TABLE.secret), "redeal"),
        ("/fair/", Record.dealt(Rules(seats=4, deck=24), SECRET), seal(SECRET), None),
    ],
    ids=["cut", "redealt", "seal", "deck", "redeal", "table", "dealer", "short deck"],
)
@pytest.mark.processes
def test_the_python_on_the_page_checks_a_record(client, tmp_path, page, record, kept_seal, fault):
    (tmp_path / "check.py").write_text(soup(client.get(page)).pre.get_text(), encoding="utf-8")
    (tmp_path / "game.json").write_text(text_of(record), encoding="utf-8")
    command = [sys.executable, "-I", "-X", "utf8", "check.py", "game.json", kept_seal]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    if fault:
        assert run.stderr.endswith(f"AssertionError: {fault}\n")
    else:
        assert run.stdout == f"OK, cut: {record.cut}\n"


@pytest.mark.parametrize(("rules", "suits"), list(zip(LIMITED_TRUMPS, ["h d c", "d"] * 2, strict=True)))
@pytest.mark.filterwarnings("ignore::ResourceWarning")
def test_the_python_checks_a_turned_up_card_of_limited_suits(
    client, tmp_path, monkeypatch, capsys, rules, suits
):
    program, game = tmp_path / "check.py", tmp_path / "game.json"
    program.write_text(soup(client.get("/fair/")).pre.get_text(), encoding="utf-8")

    def check(record):
        game.write_text(text_of(record), encoding="utf-8")
        monkeypatch.setattr(sys, "argv", [str(program), str(game), seal(record.secret)])
        runpy.run_path(str(program))
        return capsys.readouterr().out

    for record in (Record.dealt(rules, SECRET, "ёж"), redealt_for(rules.seats - 1, rules)):
        assert check(record) == f"OK, cut: {record.cut}\nTrumps could only be: {suits}\n"
        with pytest.raises(AssertionError, match="deck"):
            check(with_another_trump(record))


@pytest.mark.parametrize(
    ("rules", "said"),
    [(Rules(), ""), (LIMITED_TRUMPS[0], "spades could not be"), (LIMITED_TRUMPS[1], "diamonds were always")],
)
def test_the_check_says_which_shuffle_it_assumes(client, rules, said):
    assumed = words(soup(client.get(f"/en/fair/{link_of(Record.dealt(rules, SECRET))}/")), "#scope b")
    assert said in assumed if said else not assumed


def test_a_table_s_hands_are_shown_in_the_order_of_the_deal(db):
    page = soup(player_of(TABLE).get(f"/en/fair/{link_of(TABLE)}/"))
    assert words(page, "#deck h2").startswith(
        "Player 4 Player 5 Your hand Player 2 Player 3 (the dealer) The stock"
    )
    for seat, hand in enumerate(TABLE.opening().hands):
        assert cards(page, f'[data-hand="{seat}"]') == set(spell(hand))
    assert "All 52 cards" in words(page, "#check-deck")
    assert words(page, ".redeal") == "Player 2 asks for a redeal with:"
    assert "who dealt" in words(page, "#scope")


def test_a_cut_is_shown_as_text(client):
    cut = "\"'><script>alert(1)</script>{{ 7 }}"
    page = soup(client.get(f"/fair/{link_of(replace(CUT, cut=cut))}/"))
    assert words(page, "#cut") == json.loads(page.select_one("#verify")["data-claims"])["cut"] == cut
    assert not page.select("main script")


def test_a_record_without_a_secret_has_nothing_to_check(client):
    page = soup(client.get(f"/en/fair/{link_of(Record(CUT.deck))}/"))
    assert "nothing to check" in words(page, ".note")
    assert not page.select("#conclusion")
