"""Showing a trump in a room, and «под дурака»."""

from game.rooms.state import timing

SHOWING = "rules: proezdnoy; hand 0: 8s 9s; hand 1: 8c Ah; hand 2: Td Kh"


def test_everybody_sees_the_shown_trump_and_the_next_seat_gets_a_whole_clock(sat, house):
    leader, shower, following = sat(SHOWING, clock=15)
    watcher = house.join()
    leader.press("card 8s")
    house.wait(10)
    shower.press("card 8c", "show")
    house.look()
    assert (house.moves, shower.cards("#hand")) == (["attack 8s", "show 8c"], ["Ah", "8c"])
    for reader in (leader, following, watcher):
        assert (reader.cards('[data-seat="1"]'), reader.attribute("data-shown", ".felt")) == (["8c"], "8c")
        assert reader.text("#latest") == "Боря показывает восьмёрку треф и переводит."
    assert (following.state, following.countdown) == ("visitor", 15)


def test_a_trump_that_is_only_raised_is_not_shown_when_time_runs_out(sat, house):
    leader, shower, _following = sat(SHOWING, clock=15)
    leader.press("card 8s")
    shower.look().press("card 8c")
    assert not leader.look().cards("#opponent")
    house.wait(16)
    assert house.moves[:2] == ["attack 8s", "take"]


def test_against_the_durak_the_seat_before_leads(house):
    (host,) = house.gather(1, variant="yaponsky", seats=3, against_durak="on")
    assert host.text("#remarks").startswith("Японский дурак, 3 игрока. Новую партию начинают под дурака.")
    host.press("start")
    house.wait(timing.BEAT + 0.01)
    host.post("resign").post("resign").press("again")
    record = house.room.game.record
    assert (record.dealer, record.first, str(record.deck[-1])[1]) == (0, 2, "d")
    assert host.text("#remarks").startswith("Под дурака ходит ")
    assert host.text(".game-rules").startswith("Японский дурак.")
