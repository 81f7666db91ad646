"""The clock, absence, outages and the redeal's first seconds."""

import pytest

from game.engine.deal import may_redeal
from game.engine.record import Record
from game.engine.variants import Rules
from game.rooms import models, store
from game.rooms.state import timing
from tests.rooms.house import Guest

TWO = "hand 0: 6c 7s 9h Th Jh; hand 1: 8s Ah Kd Qd Jd"
THREE = f"{TWO}; hand 2: Qs Ks As"


def test_the_clock_makes_the_cheapest_move_and_after_two_a_labelled_expert_plays(sat, house):
    anya, borya = sat(TWO, clock=15)
    assert (anya.countdown, borya.countdown) == (15, 15)
    house.wait(15)
    assert house.moves == ["attack 7s"]
    assert (borya.text("#heard"), "время вышло" in anya.text("#remarks")) == ("Аня: Время вышло", True)
    house.wait(15)
    assert house.moves[1:] == ["take"]
    house.wait(16)
    assert house.moves[2:] == ["attack 9h"]
    assert "компьютер, знаток" in borya.text('[data-seat="0"]')
    borya.press("card Ah")
    house.wait(2)
    assert (anya.state, anya.playing) == ("waiting", [])
    anya.press("back")
    assert "компьютер" not in borya.look().text('[data-seat="0"]')


def test_a_move_of_ones_own_forgives_a_timeout(sat, house):
    anya, borya = sat(TWO, clock=15)
    house.wait(15)
    borya.press("take")
    house.wait(1)
    anya.press("card 9h")
    borya.look().press("take")
    house.wait(17)
    assert house.moves[4:] == ["attack Th"]
    assert not house.room.people[0].stand_in


@pytest.mark.parametrize("first", ["press", "clock"])
def test_case_31_a_move_and_its_clock_on_two_nodes_happen_once(sat, house, monkeypatch, first):
    anya, _borya = sat(TWO, clock=15)
    house.wait(14.9)
    anya.connected, apply, early = False, store.apply, house.now

    def overtaken(room, event, now):
        """The other node, whose time is a little ahead, saves while this one works."""
        monkeypatch.setattr(store, "apply", apply)
        if first == "clock":
            house.wait(0.2)
        else:
            house.now = early
            anya.press("card 9h")
        return apply(room, event, now)

    monkeypatch.setattr(store, "apply", overtaken)
    if first == "clock":
        assert anya.press("card 9h").text("#notice")
    else:
        house.wait(0.2)
    assert house.moves == ["attack 7s" if first == "clock" else "attack 9h"]


def test_case_30_an_outage_is_counted_against_nobody(sat, house):
    anya, borya = sat(TWO, clock=15)
    hand = anya.cards("#hand")
    house.wait(10)
    house.outage(3600)
    store.catch_up(house.code)
    assert (anya.reload().cards("#hand"), anya.countdown, house.moves) == (hand, 15, [])
    assert not any(person.away for person in house.room.people)
    house.wait(15.1)
    assert borya.cards("#table") == ["7s"]


def test_case_30_after_two_minutes_without_a_network_the_seat_waits_and_the_log_has_what_was_missed(
    sat, house
):
    anya, borya, vera = sat(THREE)
    vera.connected = False
    anya.press("card 7s")
    borya.look().press("card 8s")
    house.wait(120)
    assert "нет на месте" in anya.text('[data-seat="2"]')
    assert (vera.reload().attribute("data-you"), vera.cards("#hand")) == ("2", ["Qs", "Ks", "As"])
    assert "Боря" in vera.client.get(f"{vera.path}log/").text
    assert "нет на месте" not in anya.look().text('[data-seat="2"]')


def test_a_stream_that_comes_back_is_noticed_without_a_request(sat, house):
    _anya, _borya, vera = sat(THREE)
    vera.connected = False
    house.wait(100)
    vera.connected, house.look = True, list
    house.wait(1)
    assert not house.room.people[2].away


@pytest.mark.parametrize(("text", "patience"), [(THREE, 60), (TWO, timing.DAY)])
def test_with_no_clock_the_game_waits_until_the_others_seat_a_computer(sat, house, text, patience):
    anya, borya, *_ = sat(text)
    anya.connected = False
    house.wait(patience - 10)
    assert "stand-in 0" not in borya.offered
    assert borya.post("stand-in 0").text("#notice")
    house.wait(11)
    assert house.moves == []
    borya.press("stand-in 0")
    assert house.moves == ["attack 7s"]
    anya.reload()
    assert (house.room.people[0].stand_in, "за вас ходил компьютер" in anya.text("#remarks")) == (False, True)


def test_with_no_clock_a_guest_who_stays_and_never_moves_can_be_replaced(sat, house):
    anya, borya, _vera = sat(THREE)
    house.wait(55)
    assert "stand-in 0" not in borya.offered
    house.wait(6)
    assert ("stand-in 0" in anya.offered, "не ходит" in borya.text('[value="stand-in 0"]')) == (False, True)
    borya.press("stand-in 0")
    assert house.moves == ["attack 7s"]


def test_the_clock_plays_a_lead_that_was_half_laid(sat, house):
    anya, _borya = sat("hand 0: 6s Ks Kh; hand 1: 8s Ah", clock=15)
    anya.press("card Kh")
    house.wait(15)
    assert house.moves == ["attack Kh"]


def test_without_scripts_whoever_reads_the_result_is_not_away(sat, house):
    anya, borya = sat(TWO)
    borya.connected = False
    anya.press("resign", "resign")
    borya.client.get(f"{borya.path}?auto")
    house.wait(300)
    assert not house.room.people[1].away
    house.wait(400)
    assert house.room.people[1].away


def test_two_people_play_over_a_week(sat, house):
    anya, borya = sat(TWO)
    anya.connected = borya.connected = False
    for person, do in ((anya, "card 7s"), (borya, "card 8s"), (borya, "card Jd"), (anya, "take")):
        house.wait(2 * timing.DAY)
        listed = person.client.get("/friends/").text
        assert "Ваш ход!" in listed
        person.reload().press(do)
    assert house.moves == ["attack 7s", "beat 7s 8s", "pass", "attack Jd", "take"]


def test_case_32_nothing_plays_on_while_everybody_is_away(sat, house):
    anya, borya = sat(THREE, people=2, clock=30)
    anya.connected = borya.connected = False
    house.wait(130)
    made, version = house.moves, house.row.version
    house.wait(3600)
    assert (house.moves, house.row.version, len(made)) == (made, version, 1)
    assert borya.reload().countdown == 30


def test_looking_writes_nothing_but_an_occasional_presence(sat, house, django_assert_num_queries):
    anya, _borya = sat(TWO)
    with django_assert_num_queries(2):  # the visitor and the room
        anya.look()
    assert anya.client.get(anya.path, {"have": anya.attribute("data-etag")}).status_code == 204
    assert (house.row.due_at - house.now).total_seconds() > timing.DAY - 1


@pytest.fixture
def redealable(house, monkeypatch):
    """Makes the room's secret one that gives the second of two seats, and it alone, the right to a redeal."""
    monkeypatch.setattr("game.engine.record.may_redeal", may_redeal)

    def choose(leader):
        for number in range(1000):
            record = Record.dealt(Rules(), f"{number:032}", "")
            if record.entitled_to_redeal() == [1] and record.opening().turn == leader:
                return monkeypatch.setattr("game.rooms.views.new_secret", lambda: record.secret)  # noqa: B023
        raise AssertionError

    return choose


def beside_a_computer(house):
    host = house.open(seats=2).press("move 1 1", "start")
    assert host.state == "redeal"
    return host


def test_among_people_no_lead_is_taken_in_the_first_three_seconds(house, deal_position):
    deal_position(TWO)
    anya, _borya = house.gather(2, seats=2)
    assert (anya.press("start").state, anya.playing, anya.countdown) == ("waiting", [], "")
    house.wait(2.9)
    assert anya.post("card 7s").text("#notice")
    assert (house.moves, house.wait(0.2)[0].state) == ([], "visitor")


def test_a_computer_holds_back_its_lead_for_a_while_and_then_the_offer_is_gone(house, redealable):
    redealable(leader=0)
    host = beside_a_computer(house)
    house.wait(timing.BEAT + timing.REDEAL_ANSWER - 0.1)
    assert (host.state, house.moves) == ("redeal", [])
    house.wait(0.2)
    assert (host.state, len(house.moves)) == ("visitor", 1)


def test_keeping_a_hand_tells_nobody_and_lets_the_computer_lead(house, redealable):
    redealable(leader=0)
    host, shown = beside_a_computer(house), house.row.public_version
    host.press("keep")
    assert house.row.public_version == shown
    house.wait(1)
    assert len(house.moves) == 1


def test_a_redeal_shows_its_proof_to_the_others(house, redealable):
    redealable(leader=1)
    host, watcher = beside_a_computer(house), house.join()
    hand = host.cards("#hand")
    house.wait(60)
    host.press("redeal")
    assert sorted(watcher.look().cards("#redeal-proof")) == sorted(hand) != sorted(host.cards("#hand"))
    assert (house.room.game.record.redeals, house.room.game.opened) == ((1,), False)


def test_a_restored_room_says_so_until_its_next_deal_and_has_a_new_secret(sat, house):
    anya, borya = sat(TWO)
    before = house.room
    store.mark_restored()
    assert (house.room.game, house.room.secret != before.secret) == (before.game, True)
    assert "видеть эту колоду" in borya.look().text("#restored")
    anya.look().press("resign", "resign", "again")
    assert ("резервной копии" in anya.text("#restored"), "колоду" in anya.text("#restored")) == (True, False)
    assert borya.look().press("again").text("#restored") == ""


def test_a_clock_set_back_freezes_no_room_and_shortens_no_life(sat, house):
    anya, borya = sat(TWO, clock=15)
    anya.press("say hello")
    house.outage(-730 * timing.DAY)
    house.look = list  # only the scheduler is at work
    house.wait(14)
    assert (house.moves, house.room.people[0].phrase) == ([], "")
    house.wait(1.1)
    assert house.moves == ["attack 7s"]
    borya.connected = False
    house.wait(60)
    assert house.room.people[1].away
    lobby = Guest("/friends/").create().response.redirect_chain[-1][0]
    house.outage(730 * timing.DAY)
    store.sweep(house.now)
    assert [anya.client.get(path).status_code for path in (anya.path, lobby)] == [200, 200]


def test_a_clock_two_years_ahead_loses_no_room(sat, house):
    anya, borya = sat(TWO, clock=15)
    house.outage(730 * timing.DAY)
    store.catch_up(house.code)
    assert anya.path in anya.client.get("/friends/").text
    anya.reload().press("card 9h")
    house.outage(-730 * timing.DAY)
    assert (borya.reload().cards("#table"), borya.countdown) == (["9h"], 15)
    assert (house.row.expires_at - house.now).days == 30


def test_idle_lobbies_go_after_a_day_and_other_rooms_after_thirty(sat, house):
    sat(TWO)[0].press("card 7s")
    game = house.code
    house.open()
    for days, left in ((0.99, {game, house.code}), (0.02, {game}), (28.98, {game}), (0.02, set())):
        house.outage(days * timing.DAY)
        store.sweep(house.now)
        assert set(models.Room.objects.values_list("code", flat=True)) == left
    assert not models.Presence.objects.exists()
