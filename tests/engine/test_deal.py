from dataclasses import replace
from hashlib import sha256
from itertools import count

import pytest

from game.engine.cards import DECK, DECKS, parse_cards
from game.engine.deal import may_redeal, next_dealer_and_leader, opening, seal, shuffle
from game.engine.record import Record
from game.engine.seat_view import view_of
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


def test_the_seat_after_the_dealer_is_dealt_first_and_the_dealer_keeps_the_last_card():
    deck = DECKS[24]
    position = opening(deck, None, Rules(seats=4, deck=24), dealer=1)
    assert [position.hands[seat] for seat in (2, 3, 0, 1)] == [
        set(deck[at : at + 6]) for at in (0, 6, 12, 18)
    ]
    assert (position.stock, position.attacker, view_of(position, 0).shown[1]) == ((), 2, {deck[-1]})


@pytest.mark.parametrize(
    ("seats", "dealer", "losers", "following"),
    [
        (2, None, (0,), (None, 1)),
        (2, None, (), (None, None)),
        (4, None, (1,), (1, 2)),
        (4, 3, (3,), (3, 0)),
        (4, None, (), (0, None)),
        (4, 1, (), (2, None)),
        (4, 1, (1, 3), (3, 0)),
        (6, 3, (0, 2, 4), (4, 5)),
    ],
)
def test_who_deals_and_leads_the_next_game(seats, dealer, losers, following):
    assert next_dealer_and_leader(seats, dealer, losers) == following


def test_the_next_game_follows_from_a_finished_one_at_the_same_table():
    game = Record.dealt(Rules(seats=3, deck=52), "one")
    with pytest.raises(ValueError, match="not over"):
        game.next_game("two")
    lost = replace(game, resigned=1)
    assert lost.next_game("two", "x") == Record(
        shuffle("two", "x", 0, 52), game.rules, 2, secret="two", cut="x", dealer=1
    )
    assert lost.next_game("two", rules=Rules(seats=4)) == Record.dealt(Rules(seats=4), "two")


def test_any_seat_with_five_of_a_suit_may_ask_for_a_redeal():
    deals = (Record.dealt(Rules(seats=5), str(number), dealer=2) for number in count())
    game = next(deal for deal in deals if deal.entitled_to_redeal() == [4])
    again = game.redealt(4)
    assert (again.deck, again.redeals, again.dealer) == (shuffle(game.secret, "", 1), (4,), 2)
    assert again.hand_dealt(4, redeals=0) == game.positions[0].hands[4] == set(game.deck[6:12])
    with pytest.raises(ValueError, match="five cards of one suit"):
        game.redealt(3)
