from hashlib import sha256

import pytest

from game.engine.cards import DECK, parse_cards
from game.engine.deal import may_redeal, opening, seal, shuffle
from game.engine.variants import Rules


def deck_of(first, second, trump):
    named = parse_cards(f"{first} {second} {trump}")
    return (*named[:-1], *(card for card in DECK if card not in named), named[-1])


@pytest.mark.parametrize(("redeals", "prefix"), [(0, "s3cret:снял:"), (2, "s3cret:снял:2:")])
def test_the_deck_is_in_the_order_of_its_hashes(redeals, prefix):
    hashes = [
        sha256((prefix + str(card)).encode()).hexdigest() for card in shuffle("s3cret", "снял", redeals)
    ]
    assert hashes == sorted(set(hashes))
    assert len(hashes) == 36


def test_the_seal_is_the_hash_of_the_secret():
    assert seal("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.mark.parametrize(
    ("hand", "allowed"),
    [("6s 7s 8s 9s Ts Js", True), ("6c 7c 8c 9c Tc Ah", True), ("6s 7s 8s 9s Th Jh", False)],
)
def test_five_of_a_suit_may_be_redealt(hand, allowed):
    assert may_redeal(parse_cards(hand)) == allowed


@pytest.mark.parametrize(
    ("first", "second", "winner", "leader", "why"),
    [
        ("6s 6h 6d 7s 7h 8c", "As Ah Ad Ks Kh 7c", None, 1, "lowest_trump"),
        ("6s 6h 6d 7s 7h 8c", "As Ah Ad Ks Kh 7c", 0, 0, "winner"),
        ("6h 6d 7s 7h 7d 8s", "As Ah Ad Ks Kh 6s", None, 1, "lowest_card"),
    ],
)
def test_who_leads_and_why(first, second, winner, leader, why):
    position = opening(deck_of(first, second, "6c"), winner, Rules())
    assert (position.attacker, position.turn, position.lead) == (leader, leader, why)
