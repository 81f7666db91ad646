"""Half-made moves that the page keeps to itself, and tells of only if the turn can end without it."""

import pytest

from game.rooms.state import timing

PAIR = "hand 0: 7s 7h Kh; hand 1: 8s 8h 9d Ah"
ROUND = "hand 0: 7s 8d Kh; hand 1: 8s 9h 9d Ah Ad; hand 2: 7d 7h Qh"


def is_timed(person):
    return person.attribute("data-timed") is not None


@pytest.fixture
def asked(sat, house):
    """The seven of spades is covered, and the last seat has two more sevens."""
    anya, borya, _vera = sat(ROUND)
    anya.press("card 7s")
    borya.look().press("card 8s")
    return house.look()


def test_with_no_clock_a_lead_of_two_cards_is_one_request(sat, house):
    anya, borya = sat(PAIR)
    assert [bool(person.page.select("#outcomes")) for person in (anya, borya)] == [True, False]
    assert not is_timed(anya)
    anya.post("card 7h", laid="7s")
    assert house.moves == ["attack 7s 7h"]


@pytest.mark.parametrize("laid", ["8s", "7s 7s", "7s Kh", "nonsense"])
@pytest.mark.parametrize("do", ["confirm", "begin"])
def test_cards_that_begin_no_move_change_nothing(sat, house, do, laid):
    anya, _borya = sat(PAIR)
    anya.post(do, laid=laid)
    assert (house.moves, anya.cards("#table")) == ([], [])
    assert anya.text("#notice") or do == "begin"


def test_the_clock_plays_the_cards_that_the_page_has_told_of(sat, house):
    anya, _borya = sat("hand 0: 6d Ks Kh; hand 1: 8s 8h 9d Ah", clock=15)
    assert is_timed(anya)
    anya.post("begin", laid="Kh")
    house.wait(15.1)
    assert house.moves == ["attack Kh"]


def test_in_a_round_it_restarts_the_count_and_is_played_when_that_ends(asked, house):
    anya, borya, vera = asked
    anya.press("pass")
    house.wait(timing.SILENCE - 2)
    version, seen = house.row.public_version, borya.text(".felt")
    assert is_timed(vera)
    assert vera.post("begin", laid="7h").countdown == timing.SILENCE
    house.wait(timing.SILENCE - 2)
    assert (house.row.public_version, borya.text(".felt")) == (version, seen)
    assert vera.post("begin", laid="7h").countdown == 2
    house.wait(2.1)
    assert house.moves[2:] == ["pass", "attack 7h"]


def test_the_finishing_press_may_come_before_or_after_the_telling(asked, house):
    _anya, _borya, vera = asked
    position = vera.position
    vera.post("begin", laid="7h").post("confirm", laid="7d", position=position)
    vera.post("begin", laid="7h", position=position)
    assert (vera.cards("#hand", ".raised"), vera.text("#notice")) == (["7d"], "")


@pytest.mark.parametrize("do", ["begin", "confirm"])
def test_a_laid_card_is_not_lost_to_an_earlier_seats(asked, house, do):
    anya, _borya, vera = asked
    vera.connected = False
    anya.press("card 8d")
    house.round()
    assert vera.post(do, laid="7h").cards("#hand", ".raised") == ["7h"]


def test_a_phrase_leaves_the_laid_cards_on_the_table(sat):
    anya, _borya = sat(PAIR)
    assert anya.post("say hello", laid="7h").cards("#table") == ["7h"]
