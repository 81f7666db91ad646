"""The rules of three to six seats, of teams, and of the other decks."""

import pytest

from game.engine.cards import DECKS, parse_cards, spell
from game.engine.faults import Fault, Malformed
from game.engine.notation import parse_position
from game.engine.seat_view import view_of
from game.engine.variants import Rules, rules_from_json, rules_to_json
from tests.games import EVERY_TABLE, after, legal


def table(hands, more=""):
    """Hands by seat, between semicolons."""
    return "; ".join(f"hand {seat}: {hand}" for seat, hand in enumerate(hands.split(";"))) + f"; {more}"


def movers(position):
    return [seat for seat, _move in position.history]


def test_the_attacker_draws_first_and_a_seat_left_without_cards_is_out():
    text = table("7s; 8s 8d Ah; 7d", "stock: Js 6c")
    end = after(text, "attack 7s", "beat 7s 8s", "pass", "attack 7d", "beat 7d 8d", "pass", "pass")
    assert (spell(end.hands[0]), end.out, end.attacker, end.defender) == (["6c", "Js"], ((2,),), 1, 0)
    [bout] = end.bouts
    assert (bout.defender, bout.draws, bout.out, bout.shared) == (1, [(0, 2)], (2,), False)


def test_the_defender_draws_last():
    text = table("7s 9h Th Jh Qh Kh; 8s; 6d 7d 8d 9d Td", "stock: As Ah Ac")
    end = after(text, "attack 7s", "beat 7s 8s", "pass", "pass")
    assert (end.bouts[0].draws, spell(end.hands[1])) == ([(0, 1), (2, 1), (1, 1)], ["Ac"])


def test_the_last_two_going_out_together_is_a_draw():
    end = after(table("9d; Jd; -"), "attack 9d", "beat 9d Jd", "pass")
    assert (end.losers, end.out) == ((), ((2,), (0, 1)))


def test_after_a_take_the_seat_after_the_defender_leads():
    end = after(table("Ks; 6h 7h; 9d"), "attack Ks", "take")
    assert (end.out, end.attacker, end.defender, end.losers) == (((0,),), 2, 1, None)
    assert after(table("Ks; 6h 7h; -"), "attack Ks", "take").losers == (1,)


def test_a_transfer_goes_on_round_the_table_and_the_one_who_made_it_is_asked_first():
    text = table("8s Kd Qd; 8h 8d Ah; 9s 9h Td", "rules: perevodnoy")
    transferred = ("attack 8s", "transfer 8h")
    assert after(text, *transferred).defender == 2
    end = after(text, *transferred, "beat 8s 9s", "pass", "beat 8h 9h", "pass", "pass")
    assert (movers(end), len(end.bouts)) == ([0, 1, 2, 1, 2, 1, 0], 1)


def test_there_is_no_transfer_to_a_seat_with_no_card_to_defend_with():
    assert legal(after(table("7s; 7h 9s; -", "rules: perevodnoy"), "attack 7s")) == ["beat 7s 9s", "take"]


def test_nothing_is_thrown_in_at_a_defender_with_no_card():
    moves = ("attack 7s 7h", "beat 7s 8s", "pass", "beat 7h 9h", "pass")
    position = after(table("7s 7h; 8s 9h; 7d"), *moves)
    assert (position.turn, legal(position)) == (2, ["pass"])


@pytest.mark.parametrize(("third", "asked"), [("9d", [0, 2]), ("-", [0, 3])])
def test_only_the_neighbours_still_in_the_game_throw_in(third, asked):
    text = table(f"7s 9h; 8s Ah; {third}; Td; Jd", "rules: neighbours")
    end = after(text, "attack 7s", "beat 7s 8s", "pass", "pass")
    assert (movers(end)[2:], len(end.bouts)) == (asked, 1)


def test_after_a_take_each_seat_is_asked_once():
    end = after(
        table("7s 7h 9h; 6s 6h 6d; 7d 7c", "rules: after_take"), "attack 7s", "take", "attack 7h", "attack 7d"
    )
    assert (movers(end), len(end.hands[1]), end.table) == ([0, 1, 0, 2], 6, ())


def test_a_partner_leads_in_the_place_of_a_defender_who_went_out():
    end = after(table("7s 9h; 8s; Td; Jd", "rules: teams"), "attack 7s", "beat 7s 8s", "pass", "pass")
    assert (movers(end), end.out, end.attacker, end.place, end.defender) == ([0, 1, 0, 2], ((1,),), 3, 1, 2)


def test_a_partner_leads_in_the_place_after_a_defender_who_took():
    end = after(table("7s 9h; 6h; -; Jd", "rules: teams"), "attack 7s", "take")
    assert (end.attacker, end.place, end.defender) == (0, 2, 3)
    assert parse_position(table("9h; 6h 7s; -; Jd", "rules: teams; place: 2")).defender == 3


def test_the_whole_team_loses():
    assert after(table("7s; 6h 6d; -; Jd", "rules: teams"), "attack 7s", "take").losers == (1, 3)


def test_three_seats_can_pass_cards_round_by_takes_alone_until_it_is_a_draw():
    text = table("6s Ah; 7s Ad; 8s Ac")
    lap = [move for card in ("6s", "8s", "6s", "8s", "6s", "8s") for move in (f"attack {card}", "take")]
    assert after(text, *lap, *lap[:-1]).losers is None
    assert after(text, *lap, *lap).losers == ()


def test_giving_up_loses_for_the_seat_or_its_team_unless_it_is_out():
    assert after(table("7s; 8s; 9s; Ts")).resign(3).losers == (3,)
    assert after(table("7s; 8s; 9s; Ts", "rules: teams")).resign(2).losers == (0, 2)
    with pytest.raises(Malformed, match="seat 2 is out"):
        after(table("7s; 8s; -")).resign(2)


def test_drawing_in_turn_may_leave_the_defender_nothing():
    text = "rules: draw_in_turn; stock: Js 6c; hand 0: 7s 7d 9h Th Jh Qh; hand 1: 8s 8d Ks Kd As Ad"
    [bout] = after(text, "attack 7s 7d", "beat 7s 8s", "pass", "beat 7d 8d", "pass").bouts
    assert (bout.drawn, bout.shared) == ((2, 0), False)


def test_an_empty_stock_tells_nothing_of_two_other_hands():
    view = view_of(after(table("7s 9h; 6h Ah; Td Jd"), "attack 7s", "take"), 2)
    assert ([spell(cards) for cards in view.shown], view.counts) == ([[], ["7s"], []], (1, 3, 2))
    assert spell(view.unseen) == ["6h", "9h", "Ah"]


def test_the_low_cards_sort_first_and_are_covered_by_the_six():
    two, five, six = parse_cards("2s 5s 6s")
    assert spell([six, two, five]) == ["2s", "5s", "6s"]
    assert tuple(Rules().beats(*pair, DECKS[36][-1]) for pair in [(six, five), (five, two), (five, six)]) == (
        True,
        True,
        False,
    )
    assert {size: (len(deck), str(deck[0])) for size, deck in DECKS.items()} == {
        24: (24, "9s"),
        36: (36, "6s"),
        52: (52, "2s"),
    }


@pytest.mark.parametrize(
    ("choices", "fault"),
    [
        ({"seats": 1}, Fault.SEAT_COUNT),
        ({"seats": 7, "deck": 52}, Fault.SEAT_COUNT),
        ({"deck": 32}, Fault.NO_SUCH_DECK),
        ({"seats": 5, "deck": 24}, Fault.DECK_TOO_SMALL),
        ({"teams": True}, Fault.TEAMS_NEED_SEATS),
        ({"teams": True, "seats": 5}, Fault.TEAMS_NEED_SEATS),
        ({"teams": True, "seats": 4, "neighbours": True}, Fault.TEAMS_AND_NEIGHBOURS),
        ({"seats": True}, Fault.WANTS_NUMBER),
        ({"teams": 1, "seats": 4}, Fault.WANTS_FLAG),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(choices, fault):
    with pytest.raises(Malformed) as refused:
        rules_from_json(choices)
    assert refused.value.sentence is fault


def test_every_other_table_is_allowed_and_names_only_what_is_unusual():
    assert len(EVERY_TABLE) == 16 * 32 * (13 * 2 + 5)
    assert all(rules_from_json(rules_to_json(rules)) == rules for rules in EVERY_TABLE[::13])
    assert list(rules_to_json(Rules(seats=3)))[4:] == ["seats"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hand 6: 7s", "unknown line"),
        ("hand 0: 2s", "2s is not in a deck of 36"),
        ("rules: deck 24; hand 0: 8s", "8s is not in a deck of 24"),
        ("rules: seats 2; hand 2: 7s", "more hands than seats"),
        ("hand 2: 7s; attacker: 3", "a seat from 0 to 2"),
        ("turn: mine", "seat 0 or 1"),
    ],
)
def test_a_position_written_wrongly_names_the_cause(text, cause):
    with pytest.raises(Malformed, match=cause):
        parse_position(text)
