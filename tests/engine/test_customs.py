"""Showing a trump, no transfer in the first bout, spades only by spades, and diamonds as trumps."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

from game.engine.cards import DECK, SUITS, parse_card, spell
from game.engine.deal import next_dealer_and_leader, opening, shuffle
from game.engine.faults import Malformed
from game.engine.link import link_of, record_of
from game.engine.moves import parse_move
from game.engine.record import Record, record_from_json, record_to_json
from game.engine.refusals import Reason
from game.engine.seat_view import view_of
from game.engine.variants import NAMED_GAMES, VARIANTS, Rules, with_house_rules
from game.engine.view_json import view_from_json, view_to_json
from tests.games import after, legal, random_game


def two(first, second, rules="proezdnoy"):
    return f"rules: {rules}; hand 0: {first}; hand 1: {second}"


def test_a_shown_trump_hands_the_defence_over_and_stays_in_the_hand_known_to_all():
    shown = after(two("8s 9s Kd", "8c Ah") + "; stock: 6h 7h 6c", "attack 8s", "show 8c")
    assert (shown.attacker, shown.turn, shown.table) == (1, 0, ((parse_card("8s"), None),))
    assert (spell(shown.hands[1]), spell(view_of(shown, 0).known)) == (["8c", "Ah"], ["8c"])


def test_a_trump_is_shown_once_in_a_bout_and_may_then_cover_or_be_laid():
    back = after(two("8s 8h Kd Qd Jd", "8c Ah Ad"), "attack 8s", "show 8c", "transfer 8h")
    assert legal(back) == ["beat 8h 8c", "beat 8h Ah", "beat 8s 8c", "take", "transfer 8c"]
    assert back.refusal(parse_move("show 8c")) is Reason.ALREADY_SHOWN


def test_a_shown_trump_may_be_thrown_in_and_shown_again_in_a_later_bout():
    text = two("8s 8h 9s Kd Qd", "8c Ah 7d")
    covered = after(text, "attack 8s", "show 8c", "beat 8s 9s")
    assert legal(covered) == ["attack 8c", "pass"]
    assert "show 8c" in legal(after(text, "attack 8s", "show 8c", "beat 8s 9s", "pass", "attack 8h"))


def test_showing_needs_one_card_fewer_in_the_next_hand_than_a_transfer():
    assert legal(after(two("8s Kd", "8c Ah"), "attack 8s")) == ["beat 8s 8c", "show 8c", "take"]
    assert legal(after(two("8s", "8c Ah"), "attack 8s")) == ["beat 8s 8c", "take"]


def test_at_a_larger_table_the_seat_after_the_one_who_showed_defends():
    shown = after(two("8s Kd", "8c Ah") + "; hand 2: 9d", "attack 8s", "show 8c")
    assert (shown.attacker, shown.defender, shown.turn) == (1, 2, 2)


@pytest.mark.parametrize("first_bout", [["take"], ["beat 7s 9s", "pass", "attack 6d", "beat 6d Qd", "pass"]])
def test_nobody_transfers_or_shows_until_the_first_bout_is_over(first_bout):
    text = two("7s 8s Kd Qd Jd", "7h 7c 8h 8c 9s 6d", "proezdnoy, no_first_transfer")
    assert legal(after(text, "attack 7s")) == ["beat 7s 7c", "beat 7s 8c", "beat 7s 9s", "take"]
    assert {"transfer 8h", "show 8c"} < set(legal(after(text, "attack 7s", *first_bout, "attack 8s")))


def test_only_a_higher_spade_covers_a_spade_and_a_spade_covers_nothing_else():
    assert legal(after(two("6s", "Ac 7s", "piki"), "attack 6s")) == ["beat 6s 7s", "take"]
    assert legal(after(two("6h", "As 7d", "piki"), "attack 6h")) == ["take"]
    assert legal(after(two("6h", "As 7d", "yaponsky"), "attack 6h")) == ["beat 6h 7d", "take"]


@pytest.mark.parametrize(
    ("text", "moves", "reason"),
    [
        (two("8s Kd", "8c", "perevodnoy"), ["attack 8s", "show 8c"], Reason.NO_SHOWING),
        (two("8s Kd", "8c", "show_trump"), ["attack 8s", "show 8c"], Reason.NO_TRANSFERS),
        (two("8s Kd", "8h 9c"), ["attack 8s", "show 8h"], Reason.NOT_THE_TRUMP),
        (two("8s Kd", "8h 9c"), ["attack 8s", "show 9c"], Reason.NOT_THE_TRUMP),
        (two("8s Kd", "8h 9c"), ["attack 8s", "show 8c"], Reason.NOT_HELD),
        (two("8s 8c", "8h 9c"), ["show 8c"], Reason.WRONG_ROLE),
        (two("8s", "8c"), ["attack 8s", "show 8c"], Reason.TOO_FEW_TO_COVER),
        (
            two("8s 8h Kd Qd", "8c 9s"),
            ["attack 8s 8h", "beat 8s 9s", "pass", "show 8c"],
            Reason.ALREADY_COVERING,
        ),
        (
            two("8s Kd Qd", "8h", "transfer, no_first_transfer"),
            ["attack 8s", "transfer 8h"],
            Reason.FIRST_BOUT,
        ),
        (two("8s", "Ac", "piki"), ["attack 8s", "beat 8s Ac"], Reason.SPADES_ONLY),
        (two("8s", "Ah", "piki"), ["attack 8s", "beat 8s Ah"], Reason.DOES_NOT_BEAT),
        (two("8c", "7c", "piki"), ["attack 8c", "beat 8c 7c"], Reason.DOES_NOT_BEAT),
    ],
)
def test_refusals(text, moves, reason):
    assert after(text, *moves[:-1]).refusal(parse_move(moves[-1])) is reason


@pytest.mark.parametrize("text", ["show", "show 8c 8s"])
def test_a_show_names_one_card(text):
    with pytest.raises(Malformed, match="needs one card"):
        parse_move(text)


@pytest.mark.parametrize(("name", "suits"), [("piki", "hdc"), ("yaponsky", "d")])
@pytest.mark.parametrize("redeals", [0, 2])
def test_the_allowed_card_with_the_least_hash_is_moved_to_the_end(name, suits, redeals):
    turned_up = Counter()
    for cut in map(str, range(30)):
        *rest, trump = Record.dealt(NAMED_GAMES[name], "s", cut).deck_after(redeals)
        prefix = f"s:{cut}:{redeals}:trump:" if redeals else f"s:{cut}:trump:"
        hashes = {
            sha256(f"{prefix}{card}".encode()).hexdigest(): card for card in DECK if str(card)[1] in suits
        }
        assert trump == hashes[min(hashes)]
        assert rest == [card for card in shuffle("s", cut, redeals) if card != trump]
        turned_up[SUITS[trump.suit]] += 1
    assert set(turned_up) == set(suits)


@pytest.mark.parametrize(("name", "trump", "cause"), [("piki", "As", "never"), ("yaponsky", "Ah", "always")])
def test_a_record_or_a_view_with_a_forbidden_turned_up_card_is_refused(name, trump, cause):
    deck = (*(card for card in DECK if str(card) != trump), parse_card(trump))
    with pytest.raises(Malformed, match=f"{cause} trumps here, so {trump}"):
        record_from_json(record_to_json(Record(deck, NAMED_GAMES[name])))
    with pytest.raises(Malformed, match=f"{cause} trumps here, so {trump}"):
        view_from_json(view_to_json(view_of(opening(deck, 0, NAMED_GAMES[name]), 0)))


def test_only_the_new_rules_need_the_new_version_of_the_link():
    games = {name: random_game(0, rules) for name, rules in NAMED_GAMES.items()}
    assert "".join(link_of(game)[0] for game in games.values()) == "113331"
    assert all(record_of(link_of(game)) == game for game in games.values())


def test_against_the_durak_the_seat_before_the_dealer_leads():
    assert next_dealer_and_leader(4, None, (2,), against_durak=True) == (2, 1)
    assert next_dealer_and_leader(4, None, (0,), against_durak=True) == (0, 3)
    assert next_dealer_and_leader(4, None, (), against_durak=True) == (0, None)
    lost = replace(Record.dealt(Rules(seats=3), "s"), resigned=1)
    assert lost.next_game("t", against_durak=True).opening().defender == 1


def test_rules_about_transfers_stay_off_where_nothing_is_transferred():
    chosen = {"show_trump": True, "no_first_transfer": True, "diamonds": True}
    assert with_house_rules(VARIANTS["podkidnoy"], **chosen) == Rules(diamonds=True)
    assert with_house_rules(VARIANTS["perevodnoy"], **chosen) == Rules(transfer=True, **chosen)
