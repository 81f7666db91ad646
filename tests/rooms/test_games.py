"""A game between people, from the shared cut to the rematch."""

from datetime import timedelta
from pathlib import Path

import pytest

from game.board.cast import PEOPLE_FACES
from game.engine.deal import seal, shuffle
from game.engine.record import record_from_json
from game.progress.models import Game
from game.rooms import membership, models, store
from game.rooms.serialization import decode
from game.rooms.state import lobby
from tests.rooms.house import Guest

TWO = "hand 0: 7s 9h; hand 1: 8s Ah"
THREE = f"{TWO}; hand 2: Qs Ks"


def record_of(person):
    return record_from_json(person.client.get(person.attribute("href", '[data-action="record"]')).json())


def give_up(person):
    return person.look().press("resign", "resign")


def test_the_deck_comes_from_the_seal_and_everybodys_cut_in_the_order_of_the_seats(house):
    anya = house.open(seats=4)
    sealed = anya.attribute("data-next-seal", "[data-next-seal]")
    borya, _vera = house.join(cut="bb"), house.join()
    anya.look().press("move 1 1").press("start", cut="аа")
    assert anya.attribute("data-seal", "[data-seal]") == sealed
    record = record_of(give_up(borya))
    assert (record.cut, seal(record.secret), record.deck) == (
        "bb/аа/",
        sealed,
        shuffle(record.secret, "bb/аа/"),
    )

    sealed = borya.attribute("data-next-seal", "[data-next-seal]")
    borya.press("again", cut="b2")
    anya.look().press("start", cut="a2")
    record = record_of(give_up(anya))
    assert (record.cut, seal(record.secret), record.dealer, record.first) == ("b2/a2/", sealed, 0, 1)


def test_everyone_gets_the_record_and_the_review_of_their_own_seat(sat, house):
    anya, borya = sat(TWO)
    watcher = house.join()
    give_up(anya)
    reviews = [person.attribute("href", '[data-action="review"]') for person in house.look()]
    assert [address.partition("?")[2] for address in reviews] == ["", "seat=1", ""]
    assert record_of(anya) == record_of(borya) == record_of(watcher)
    anya.press("again")
    borya.press("again")
    assert reviews[1] in borya.client.get(f"{borya.path}people/").text


def test_a_watcher_is_led_back_from_the_review_and_an_outsider_is_not(sat, house):
    anya, _ = sat(THREE, people=2)
    watcher, review = house.join(), give_up(anya).attribute("href", '[data-action="review"]')
    assert [house.code in one.client.get(review).text for one in (watcher, house.stranger())] == [True, False]


def test_the_review_names_the_players_to_those_who_played(sat, house):
    def named(person):
        return {name for name in ("Боря", "Кузьма", "Игрок 2") if name in person.client.get(review).text}

    anya, borya = sat(THREE, people=2)
    review = give_up(anya).attribute("href", '[data-action="review"]')
    borya.look().press("leave")
    assert (named(anya), named(house.stranger())) == ({"Боря", "Кузьма"}, {"Игрок 2"})


def test_a_latecomer_is_told_that_the_game_has_begun(sat, house):
    sat(TWO)
    assert "уже идёт" in house.stranger().text("#remarks")


def test_each_player_is_offered_the_accuracy_of_their_own_seat(sat, house):
    anya, borya = sat(TWO)
    house.join()
    give_up(anya)
    addresses = [person.attribute("data-address", "game-accuracy") for person in house.look()]
    assert [address and address.partition("?")[2] for address in addresses] == ["seat=0", "seat=1", None]
    assert "line" in borya.client.post(addresses[1]).json()


def test_a_review_keeps_the_mistakes_of_whoever_held_those_cards(sat, house):
    anya, borya = sat("hand 0: Kc; hand 1: Ac 7d; attacker: 1")
    borya.press("card 7d")
    anya.look().press("card Kc")
    house.round()
    review = borya.attribute("href", '[data-action="accuracy"]')
    for person in (anya, borya):
        person.client.get(review)
    assert [person.row.mistakes.count() for person in (anya, borya)] == [0, 1]


def test_the_rematch_begins_when_all_have_asked_and_keeps_seats_and_score(sat, house):
    anya, borya, vera = sat(THREE)
    give_up(borya).press("again")
    assert "Боря" in anya.look().text("#remarks")
    assert (anya.press("again").state, "Вера" in anya.text("#remarks")) == ("over", True)
    vera.connected = False
    house.wait(600)
    assert (anya.state, "Вера" in anya.text("#remarks")) == ("over", True)
    vera.look().press("again")
    assert [person.look().attribute("data-you") for person in house.people] == ["0", "1", "2"]
    assert {person.state for person in house.people} <= {"waiting", "visitor"}
    give_up(borya)
    assert (house.room.score(), borya.text(".finale .durak .times")) == ((0, 2, 0), "2")


def test_an_old_start_or_again_begins_no_further_game(sat, house):
    anya, _borya = sat(TWO)
    old = give_up(anya).position
    give_up(anya.press("start"))
    for do in ("start", "again"):
        assert anya.post(do, position=old).state == "over"
    assert not house.room.people[0].ready


def test_a_watcher_takes_a_computers_seat_only_for_the_rematch(sat, house):
    anya, _borya = sat(THREE, people=2)
    vera = house.join().press("sit")
    assert (vera.attribute("data-you"), vera.cards("#board", ":not(#stock *)")) == (None, [])
    give_up(anya).press("start")
    assert (vera.look().attribute("data-you"), vera.cards("#hand")) == ("2", ["Qs", "Ks"])


def test_case_32_a_computer_takes_the_seat_of_a_host_who_leaves_and_only_they_get_it_back(sat, house):
    anya, borya, _vera = sat(THREE)
    anya.press("leave", "leave")
    anya.connected = False
    house.wait(1)
    assert (house.moves, house.room.host.name) == (["attack 7s"], "Боря")
    assert "компьютер, любитель" in borya.text('[data-seat="0"]')
    assert [person.name for person in house.room.people] == ["Боря", "Вера"]
    assert house.join().cards("#hand") == []
    assert anya.reload().press("join", name="Аня").cards("#hand") == ["9h"]


def test_case_32_when_everybody_leaves_the_game_stops(sat, house):
    anya, borya = sat(THREE, people=2)
    watcher = house.join()
    anya.press("leave", "leave")
    borya.look().press("leave", "leave")
    assert (watcher.look().state, house.row.due_at) == ("lobby", None)


def test_an_opponents_resignation_is_told_as_a_win(sat):
    anya, borya = sat(TWO)
    give_up(borya)
    assert anya.look().text("#status") == "Победа! Боря сдаётся."


def test_a_resignation_in_teams_tells_each_side_its_result(sat):
    anya, borya, _vera, fourth = sat(f"rules: teams; {THREE}; hand 3: Qh Kh")
    give_up(borya)
    assert anya.look().text("#status") == "Боря сдаётся. Ваша команда победила!"
    assert fourth.look().text("#status") == "Боря сдаётся. Ваша команда в дураках."


def test_giving_up_says_first_that_it_ends_the_game_and_works_out_of_turn(sat, house):
    anya, _borya, vera = sat(THREE)
    assert "для всех" in vera.press("resign").text("#status")
    anya.press("card 7s")
    assert vera.press("resign").state == "over"
    assert house.room.game.position.losers == (2,)


def test_case_36_a_move_for_another_seat_or_a_repeated_one_changes_nothing(sat, house):
    anya, borya, vera = sat(THREE)
    watcher, position = house.join(), anya.position
    before = house.row.state
    for person in (borya, vera, watcher, house.stranger()):
        for do in ("card 7s", "card 8s", "card Qs", "take", "pass", "hint", "continue", "redeal"):
            assert person.post(do, position=position, seat=0).text("#notice")
    assert house.row.state == before
    anya.press("card 7s")
    borya.look().press("take")
    house.wait(1)
    vera.press("card Qs")
    assert anya.post("card 9h", position=position).text("#notice")
    assert house.moves == ["attack 7s", "take", "attack Qs"]


def test_there_are_no_hints_or_memory_aids(sat, house):
    anya, borya = sat("hand 0: 7s 9h Th; hand 1: 8s Ah")
    anya.choose(show_known="on", show_discard="on").press("card 7s")
    borya.look().press("take")
    house.wait(1)
    assert (anya.cards("#opponent"), anya.page.select('#discard a, [data-action="hint"]')) == ([], [])


def test_the_take_that_ends_a_lost_game_needs_no_tap(sat, house):
    anya, borya = sat("hand 0: As; hand 1: 8s 7h")
    anya.press("card As")
    assert borya.look().state == "waiting"
    house.wait(1)
    assert (borya.state, anya.cards("#opponent")) == ("over", ["8s", "7h"])


def test_phrases_are_fixed_fade_are_rationed_and_can_be_muted(sat, house):
    anya, borya, vera = sat(THREE)
    vera.press("mute")
    anya.press("say oops")
    assert (borya.look().text('[data-seat="0"] .says'), vera.look().text(".says, #heard")) == ("Ой!", "")
    assert anya.press("say bye").response.status_code == 429
    assert house.join().post("say bye").text("#notice")
    house.wait(5.1)
    assert borya.text(".says") == ""


def test_without_scripts_the_page_reloads_only_while_waiting_and_never_under_a_name(house, deal_position):
    def reloads(person):
        return bool(person.page.select('noscript meta[http-equiv="refresh"][content^="2;"]'))

    deal_position(TWO)
    anya = house.open(seats=2, htmx=False)
    assert not reloads(house.stranger())
    borya = house.join(htmx=False)
    assert reloads(borya)
    assert "refresh" not in borya.client.get(borya.path + borya.attribute("href", ".reloading a")).text
    anya.reload().press("start")
    house.outage(5.1)  # no scheduler: the next request does what is overdue
    assert (reloads(anya.reload()), reloads(anya.press("card 7s")), reloads(borya.reload())) == (
        False,
        True,
        False,
    )
    assert not reloads(borya.press("resign", "resign"))
    assert reloads(borya.press("again"))


def test_erasing_removes_the_name_everywhere_and_frees_the_seats(sat, house):
    anya, borya = sat(TWO)
    game = house.code
    house.open(name="Вера")
    house.stranger(client=anya.client).press("join", name="Аня")
    assert anya.client.post("/erase/").status_code == 302
    assert [
        [one.name for one in decode(row.state).people] for row in models.Room.objects.order_by("-expires_at")
    ] == [["Боря"], ["Вера"]]
    assert models.Presence.objects.count() == 2
    assert "компьютер" in borya.look().text('[data-seat="0"]')
    assert Guest(f"/room/{game}/", client=anya.client).cards("#hand") == []


def test_a_seat_is_carried_to_another_browser_which_gives_up_its_own(sat, house):
    anya, borya = sat(TWO)
    hand = anya.cards("#hand")
    borya.client.post(anya.client.post("/carry/")["Location"], {"replace": "on"})
    assert borya.reload().cards("#hand") == anya.reload().cards("#hand") == hand
    assert [one.name for one in house.room.people] == ["Аня"]
    borya.client.post("/carry/", {"do": "disconnect"})
    assert (borya.reload().cards("#hand"), anya.reload().cards("#hand")) == (hand, [])


def test_open_rooms_are_listed_with_the_visitors_turn_first(sat, house):
    anya, borya = sat(TWO)
    anya.path = "/friends/"
    anya.create(name="Аня")
    for path in ("/friends/", "/games/"):
        listed = [Guest(path, client=person.client).page.select(".my-rooms li") for person in (anya, borya)]
        assert [[bool(room.select(".begun")) for room in rooms] for rooms in listed] == [
            [True, False],
            [False],
        ]
        assert listed[0][0].a["href"] == borya.path


def test_a_visitor_may_be_in_only_so_many_unfinished_rooms(house, monkeypatch):
    monkeypatch.setattr(membership, "MOST_UNFINISHED", 1)
    anya = house.open()
    house.open()
    for refused in (
        Guest("/friends/", client=anya.client).create(),
        house.stranger(client=anya.client).post("join"),
    ):
        assert (refused.response.status_code, "незаконченных" in refused.text("#notice")) == (429, True)
    give_up(anya.press("start"))
    assert house.stranger(client=anya.client).press("join").attribute("data-you") == "1"


@pytest.mark.parametrize("bucket", ["rooms", "names", "phrases"])
def test_an_address_has_its_limits(sat, house, settings, bucket):
    anya, _borya = sat(TWO)
    settings.RATE_LIMITS = settings.RATE_LIMITS | {bucket: (0, 60)}
    tried = {
        "rooms": Guest("/friends/").create(),
        "names": house.stranger().post("join"),
        "phrases": anya.post("say hello"),
    }
    assert [name for name, one in tried.items() if one.response.status_code == 429] == [bucket]
    assert tried[bucket].text("#notice")


def test_watchers_are_limited_and_one_who_has_gone_gives_way(house, monkeypatch):
    monkeypatch.setattr(lobby, "MOST_WATCHERS", 1)
    *_, watcher = house.gather(3, seats=2)
    assert house.stranger().post("join").response.status_code == 429
    watcher.connected = False
    house.wait(60)
    house.join("Гриша")
    assert [person.name for person in house.room.people] == ["Аня", "Боря", "Гриша"]


def test_a_room_that_cannot_be_read_is_kept_and_troubles_nobody_else(house):
    host = house.open()
    models.Room.objects.update(state='{"version": 99}', due_at=house.now)
    store.catch_up(house.code)
    assert (host.client.get(host.path).status_code, host.client.get("/friends/").status_code) == (404, 200)
    assert (house.row.state, house.row.due_at) == ('{"version": 99}', None)


def test_whoever_was_dealt_in_without_waiting_sees_the_result_that_they_missed(sat, house):
    anya, borya = sat(TWO)
    borya.connected = False
    review = give_up(anya).attribute("href", '[data-action="review"]')
    anya.press("start")
    house.wait(4)
    assert (anya.text("#missed"), borya.reload().text("#missed")) == ("", "Прошлая партия: дурак — Аня")
    assert borya.attribute("href", "#missed a") == f"{review}?seat=1"
    assert borya.press("resign").text("#missed") == ""


def test_past_games_are_told_apart_by_their_number_and_result(sat, house):
    anya, borya = sat(TWO)
    give_up(anya).press("start")
    give_up(borya)
    games = Guest(f"{anya.path}people/", anya.client).page.select("main ol li")
    assert [(game["value"], game.text) for game in games] == [("2", "Дурак — Боря"), ("1", "Дурак — Аня")]


def test_a_match_ends_on_the_durak_of_the_evening_and_the_next_starts_from_nothing(sat, house):
    anya, borya = sat(TWO, match=3)
    for loser in (borya, anya, borya):
        assert "вечера" not in give_up(loser).text("#board")
        anya.look().press("start")
    assert give_up(borya).text("#status") == anya.look().text("#status") == "Дурак вечера — Боря!"
    assert anya.text("#match-result .shared").endswith("Аня — 1, Боря — 3. http://testserver/friends/")
    anya.press("again")
    borya.look().press("again")
    assert (house.room.game.losses, house.room.setup.match) == ((0, 0), 3)


def test_a_face_is_chosen_once_in_a_room_wears_the_cap_and_comes_to_the_next(sat, house):
    anya, borya = sat(TWO)
    anya.post("face sailor")
    offered = Guest(f"{borya.path}face/", borya.client).offered
    assert (len(offered), "face sailor" in offered) == (len(PEOPLE_FACES) - 1, False)
    assert ("заняли" in borya.post("face sailor").text("#notice"), borya.row.face) == (True, "")
    assert borya.post("face ../cap").text("#notice")
    give_up(anya).post("face cook")
    pictures = [Path(image["src"]).stem for image in borya.look().page.select(".finale .durak img")]
    assert pictures == ["sailor", "cap"]
    house.open()
    assert house.stranger(client=anya.client).press("join").page.select('.places img[src$="cook.svg"]')


def test_a_visitor_who_comes_back_to_a_solo_ending_is_told_that_a_room_awaits_their_move(sat, house):
    anya, _borya = sat(TWO)
    boards = [Guest("/", one.client).press("deal").wait().press("resign", "resign") for one in house.people]
    house.outage(2 * 60 * 60)
    Game.objects.update(finished_at=house.now - timedelta(hours=2))
    lines = [board.reload().text(f'#reminders [href="{anya.path}"]') for board in boards]
    assert lines == ["В комнате ждут вашего хода (Боря)", ""]
