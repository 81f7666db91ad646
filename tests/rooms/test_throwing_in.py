"""Rounds: everybody is asked at once, and nobody learns of another's answer before it is applied."""

import pytest

from game.rooms.state import timing

BOTH_CAN = "hand 0: 7s 7h Kh; hand 1: 8s 8h 9d Ah; hand 2: 7d Qh"
NO_ROOM = "hand 0: 7s 7h Kh; hand 1: 8s 9h; hand 2: 7d Qh"


def covered(sat, house, text=BOTH_CAN, **options):
    """The seven of spades is led and covered."""
    people = sat(text, **options)
    people[0].press("card 7s")
    if "confirm" in people[0].offered:
        people[0].press("confirm")
    people[1].look().press("card 8s")
    return house.look()


def test_case_28_the_earlier_seat_is_laid_and_the_other_after_the_next_cover(sat, house):
    anya, borya, vera = covered(sat, house)
    assert [person.state for person in house.people] == ["visitor", "waiting", "visitor"]
    vera.press("card 7d")
    anya.press("card 7h")
    house.round()
    assert house.moves[2:] == ["attack 7h"]
    assert (vera.state, vera.cards("#hand", ".raised")) == ("waiting", ["7d"])
    borya.press("card 8h")
    house.round()
    assert house.moves[3:] == ["beat 7h 8h", "pass", "attack 7d"]


def test_case_28_with_no_room_left_the_card_comes_back_and_a_line_says_why(sat, house):
    anya, _borya, vera = covered(sat, house, NO_ROOM)
    vera.press("card 7d")
    anya.press("card 7h")
    house.round()
    assert (vera.cards("#hand"), vera.cards("#hand", ".raised")) == (["7d", "Qh"], [])
    assert "места для вашей карты" in vera.text("#remarks")
    assert "места" not in anya.text("#remarks")


def test_a_card_that_came_second_can_be_taken_back(sat, house):
    anya, borya, vera = covered(sat, house)
    vera.press("card 7d")
    anya.press("card 7h")
    house.round()
    vera.press("undo 7d")
    borya.press("card 8h")
    house.round()
    assert (house.moves[3:], vera.playing) == (["beat 7h 8h"], ["card 7d", "pass"])


def test_a_card_on_offer_comes_back_if_the_defender_takes(sat, house):
    anya, borya, vera = covered(sat, house)
    vera.press("card 7d")
    anya.press("card 7h")
    house.round()
    borya.press("take")
    assert "Кон закончился" in vera.look().text("#remarks")
    assert vera.cards("#hand", ".raised") == []


@pytest.mark.parametrize(("text", "raised", "notice"), [(BOTH_CAN, ["7d"], ""), (NO_ROOM, [], "опередили")])
def test_a_tap_on_a_board_that_another_answer_has_outdated_is_not_lost(sat, house, text, raised, notice):
    anya, _borya, vera = covered(sat, house, text)
    vera.connected = False
    anya.press("card 7h")
    house.round()
    vera.press("card 7d")
    assert vera.cards("#hand", ".raised") == raised
    assert (notice in vera.text("#notice"), bool(vera.text("#notice"))) == (True, bool(notice))


def test_a_late_pass_does_not_answer_the_next_round(sat, house):
    anya, borya, vera = covered(sat, house)
    vera.connected = False
    anya.press("card 7h")
    house.round()
    borya.press("card 8h")
    assert (vera.press("pass").playing, vera.text("#notice")) == (["card 7d", "pass"], "")


@pytest.mark.parametrize("answer", ["card 7d", "pass", "resign"])
def test_an_answer_shows_to_nobody_else_before_it_is_applied(sat, house, answer):
    anya, borya, vera = covered(sat, house)
    watcher = house.join()
    house.round()

    def seen():
        boards = [str(person.look().page.select_one(".felt")) for person in (anya, borya, watcher)]
        return boards, anya.position, anya.attribute("data-etag"), house.row.public_version

    before = seen()
    vera.press(answer)
    assert seen() == before


def test_the_first_seats_pass_does_not_point_at_the_one_who_is_thinking(sat, house):
    anya, borya, _vera = covered(sat, house)
    shown, board = house.row.public_version, borya.text(".felt")
    anya.press("pass")
    house.wait(8)
    assert (len(house.moves), house.row.public_version, borya.text(".felt"), borya.countdown) == (
        2,
        shown,
        board,
        "",
    )


def test_a_round_of_forced_passes_lasts_between_one_and_two_seconds(sat, house):
    anya, _borya, vera = covered(sat, house, "hand 0: 7s Kh; hand 1: 8s Ah; hand 2: Qh")
    assert (anya.state, vera.state, anya.playing, anya.countdown) == ("waiting", "waiting", [], "")
    house.wait(0.99)
    assert len(house.moves) == 2
    house.wait(1.02)
    assert house.moves[2:] == ["pass", "pass"]


def test_silence_is_a_pass_and_no_timeout_and_one_of_two_cards_laid_is_played(sat, house):
    anya, _borya, vera = covered(
        sat, house, "hand 0: 7s 7h Kh; hand 1: 8s 8h 9d Ah; hand 2: 7d 8d Qh", clock=15
    )
    assert (anya.countdown, vera.countdown) == (timing.SILENCE, timing.SILENCE)
    assert "пас" in anya.text("#remarks")
    house.wait(6)
    assert (vera.press("card 7d").countdown, anya.look().countdown) == (10, 4)
    house.wait(5)
    assert (anya.state, vera.state, len(house.moves)) == ("waiting", "visitor", 2)
    house.wait(5.1)
    assert house.moves[2:] == ["pass", "attack 7d"]
    assert [person.timeouts for person in house.room.people] == [0, 0, 0]
    assert (anya.text("#remarks"), vera.cards("#hand")) == ("Время вышло — это пас.", ["8d", "Qh"])


def test_without_scripts_silence_lasts_thirty_seconds(sat, house):
    anya, _borya, vera = covered(sat, house)
    vera.connected = False
    vera.client.get(f"{vera.path}?auto")
    anya.press("pass")
    house.wait(29)
    assert len(house.moves) == 2
    house.wait(1.1)
    assert len(house.moves) == 4


def test_with_two_people_a_round_is_an_ordinary_turn(sat, house):
    anya, _borya = covered(sat, house, people=2)
    house.wait(600)
    assert (anya.state, anya.countdown, len(house.moves)) == ("visitor", "", 2)
    anya.press("pass")
    assert house.moves[2:] == ["pass", "attack 7d"]  # the computer's


def test_with_two_people_the_clock_times_a_round_for_both_to_see(sat, house):
    anya, borya = covered(sat, house, people=2, clock=15)
    assert (anya.countdown, borya.countdown) == (15, 15)
    house.wait(15.1)
    assert (house.moves[2], house.room.people[0].timeouts) == ("pass", 1)


def test_after_a_take_all_answers_are_applied_as_far_as_they_fit_and_seen_before_the_table_clears(sat, house):
    anya, borya, vera = sat("rules: after_take; hand 0: 7s 7h Kh; hand 1: 6s 6h 6d; hand 2: 7d 7c Qh")
    anya.press("card 7s", "confirm")
    borya.look().press("take")
    vera.look().press("card 7c", "card 7d")
    house.wait(3)
    assert len(house.moves) == 2
    anya.press("card 7h")
    assert house.moves[2:] == ["attack 7h", "attack 7d"]
    assert (borya.look().cards("#table"), borya.state) == (["7s", "7h", "7d"], "waiting")
    house.wait(1)
    assert (borya.cards("#table"), len(borya.cards("#hand"))) == ([], 6)
    assert "опередили" in vera.text("#remarks")


def test_a_card_that_cannot_be_thrown_in_says_why_to_its_holder_alone(sat, house):
    anya, _borya, vera = covered(sat, house)
    assert vera.post("why Qh").text("#why") == "Не подкинуть: на столе нет дамы."
    assert (anya.look().text("#why"), "card 7d" in vera.offered) == ("", True)
