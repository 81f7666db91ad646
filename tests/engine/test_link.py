import json
from dataclasses import replace
from random import Random

import pytest

from game.engine import link as links
from game.engine.cards import DECK, DECKS
from game.engine.faults import Malformed
from game.engine.link import TooLarge, check_size, link_of, record_of
from game.engine.record import Record, record_from_json, record_to_json
from game.engine.variants import VARIANTS, Rules
from tests.games import EVERY_TABLE, random_game
from tests.review.helpers import SAVED, short_game


@pytest.mark.parametrize("secret", ["", "0" * 32, "A" * 32, "тайна"])
@pytest.mark.parametrize("cut", ["", "a:b", "\0\n<b>", "🃏" * 64])
def test_any_secret_and_cut_survive_even_with_a_deck_that_they_do_not_give(secret, cut):
    record = Record(DECK, secret=secret, cut=cut, redeals=(1, 0, 1))
    assert record_of(link_of(record)) == record


def test_a_usual_game_takes_under_a_hundred_characters():
    for seed in range(5):
        assert len(link_of(random_game(seed, VARIANTS["podkidnoy"]))) < 100


def test_saved_version_1_links_open():
    for line in (SAVED / "links-v1.jsonl").read_text(encoding="utf-8").splitlines():
        saved = json.loads(line)
        assert record_of(saved["link"]) == record_from_json(saved["record"])


@pytest.mark.parametrize("rules", [Rules(), Rules(seats=3), Rules(diamonds=True)], ids=str)
def test_every_cut_and_every_altered_character_is_noticed(rules):
    game = random_game(0, rules)
    link = link_of(replace(game, moves=game.moves[:30]))
    spoiled = [link[:size] for size in range(len(link))] + [
        link + "A",
        link + "=",
        link + "я",
        "1" + link[1:],
        "2" + link[1:],
        "3" + link[1:],
    ]
    spoiled += [link[:at] + other + link[at + 1 :] for at in range(len(link)) for other in "Ax_."]
    for text in set(spoiled) - {link}:
        with pytest.raises(Malformed, match="cut short or altered"):
            record_of(text)


def test_a_link_carries_the_rules_of_every_table():
    for rules in EVERY_TABLE[::13]:
        assert record_of(link_of(Record.dealt(rules, "secret"))).rules == rules


def test_a_later_version_is_named_as_such():
    with pytest.raises(Malformed, match="version"):
        record_of("9" + link_of(short_game())[1:])


@pytest.mark.parametrize("version", links._RULE_DIGITS)
def test_any_body_with_a_right_checksum_is_a_legal_game_or_a_named_fault(version):
    rng, opened = Random(0), 0
    for _ in range(400):
        try:
            record = record_of(links._encode(rng.randbytes(rng.randrange(1, 24)), version))
        except Malformed:
            continue
        assert sorted(record.deck) == list(DECKS[record.rules.deck])
        assert record_from_json(record_to_json(record)) == record
        opened += 1
    assert 0 < opened < 400


def test_limits(monkeypatch):
    record = short_game(8)
    check_size(replace(record, cut="я" * 64, redeals=(0,) * 63))
    for change in ({"cut": "я" * 65}, {"secret": "s" * 65}, {"redeals": (0,) * 64}):
        with pytest.raises(TooLarge):
            check_size(replace(record, **change))
    with pytest.raises(TooLarge):
        record_of("1" * 2001)
    monkeypatch.setattr(links, "MAX_MOVES", 7)
    with pytest.raises(TooLarge, match="at most 7 moves"):
        check_size(record)
    with pytest.raises(TooLarge, match="at most 7 moves"):
        record_of(link_of(record))
