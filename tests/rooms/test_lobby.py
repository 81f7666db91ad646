"""Making a room, joining it, and what its host may arrange."""

import re

import pytest
from django.apps import apps
from django.test import Client

from game.ai import Level
from game.engine.variants import Rules
from game.rooms import models, store
from game.rooms.live import presence
from game.rooms.state.room import Setup
from tests.client import session_key
from tests.rooms.house import Guest

TWO = "hand 0: 7s 9h; hand 1: 8s Ah"


def seats(house):
    return {person.name: person.seat for person in house.room.people}


def test_one_tap_makes_a_room_with_the_usual_rules(house):
    page = Guest("/friends/").page
    fields = {field["name"]: field.get("value", "on") for field in page.select("#setup input[checked]")}
    in_sight = "#setup :is(button, input):not(details *, [type=hidden], .unseen)"
    assert [control["name"] for control in page.select(in_sight)] == ["name", "do"]
    host = house.open(name="", **fields)
    usual = Rules(seats=4, after_take=True, first_five=True, draw_in_turn=True)
    assert house.room.setup == Setup(usual, Level.AMATEUR, 0)
    assert re.fullmatch(r"/room/[a-z2-9]{16}/", host.path)
    assert (host.state, host.attribute("data-you"), host.text(".places li:first-child b")) == (
        "lobby",
        "0",
        "Игрок",
    )
    assert host.attribute("href", "#room-link") == f"http://testserver{host.path}"
    assert host.page.select(".qr svg path")
    assert host.page.select('[data-next-seal], input[name="cut"]')


def test_a_table_that_cannot_be_laid_says_why_and_makes_no_room(house):
    for fields in ({"seats": 6, "deck": 24}, {"clock": 7}, {"name": "я" * 21}):
        visitor = Guest("/friends/").create(**fields)
        assert visitor.response.status_code == 400
        assert visitor.text("#setup .note")
    assert not models.Room.objects.exists()


def test_the_link_leads_phones_to_the_home_network(house, settings):
    path = house.open().path
    client = house.people[0].client
    assert "--host 0.0.0.0" in client.get(path, HTTP_HOST="localhost:8000").text
    settings.HOME_NETWORK_ORIGIN = "http://192.168.1.5:8000"
    for host in ("localhost:8000", "127.0.0.1:8000", "[::1]:8000"):
        page = client.get(path, HTTP_HOST=host).text
        assert f'href="http://192.168.1.5:8000{path}"' in page
        assert "--host" not in page


def test_case_34_a_messenger_gets_a_preview_and_stores_nothing(house):
    house.open(variant="perevodnoy", seats=3)
    before = {model: list(model.objects.values()) for model in apps.get_models()}
    crawler = house.stranger()
    assert Client().head(crawler.path).status_code == 200
    assert {model: list(model.objects.values()) for model in apps.get_models()} == before
    assert not session_key(crawler.client)
    assert crawler.attribute("content", '[property="og:title"]') == "Сыграем в дурака?"
    assert "Переводной" in crawler.attribute("content", '[property="og:description"]')
    assert crawler.attribute("content", '[property="og:image"]').startswith("http://testserver/")
    assert "noindex" in crawler.attribute("content", '[name="robots"]')


def test_case_29_of_two_who_take_the_last_seat_at_once_one_watches(house, monkeypatch):
    house.open(seats=2)
    first, second, apply = house.stranger(), house.stranger(), store.apply

    def overtaken(room, event, now):
        if getattr(event, "name", "") == "Вера" and len(house.room.people) == 1:
            first.press("join", name="Боря")
        return apply(room, event, now)

    monkeypatch.setattr(store, "apply", overtaken)
    second.press("join", name="Вера")
    assert seats(house) == {"Аня": 0, "Боря": 1, "Вера": None}
    assert (first.attribute("data-you"), second.attribute("data-you")) == ("1", None)


def test_case_29_two_tabs_take_one_seat(house):
    house.open()
    tab = house.stranger()
    other = house.stranger()
    other.client.cookies.update(tab.client.cookies)  # neither has a session yet
    tab.press("join", name="Боря")
    other.press("join", name="Боря")
    assert seats(house) == {"Аня": 0, "Боря": 1}
    assert other.attribute("data-you") == "1"


def test_the_host_moves_and_removes_people(house):
    anya, borya, vera = house.gather(3, teams="on")
    assert anya.text('[value^="move 2"]') == "В команду 1: Боря"
    anya.press("move 2 2")
    assert seats(house) == {"Аня": 0, "Боря": 2, "Вера": 1}
    assert "Боря" in anya.press("remove 2").text("#question")
    anya.press("remove 2", "remove 3", "unseat 3")
    assert (seats(house), borya.look().response.status_code) == ({"Аня": 0, "Вера": None}, 403)
    assert vera.look().press("join").attribute("data-you") == "1"


def test_a_guest_who_is_removed_in_mid_game_sees_nothing_more_and_loses_nothing(sat, house):
    anya, borya = sat(TWO)
    assert Guest(f"{borya.path}people/", borya.client).offered == []
    assert Guest(f"{anya.path}people/", anya.client).offered == ["remove 2"]
    anya.post("remove 2", position="").press("remove 2", "resign", "resign")
    answers = [
        borya.client.get(borya.path + page) for page in ("", "people/", "log/", "record/", "face/", "rules/")
    ]
    for answer in (*answers, borya.client.post(borya.path, {"do": "join"})):
        assert (answer.status_code, "убрал вас" in answer.text, "Аня" in answer.text) == (403, True, False)
    assert not borya.row.player_set.exists()


@pytest.mark.parametrize("do", ["leave", "remove 2", "seats 3", "match 3"])
def test_what_cannot_be_undone_asks_first_and_a_repeated_request_is_no_answer(sat, house, do):
    anya, borya = sat(TWO)
    if do.split()[0] in ("seats", "match"):
        anya.press("resign", "resign").client.post(f"{anya.path}rules/", {"seats": 2})
    before, position = (house.room.public(), house.room.score()), anya.look().position
    for _ in range(2):
        assert anya.post(do, position=position).offered.count(do) == 1
        assert (house.room.public(), house.room.score()) == before
    assert (bool(anya.reload().text("#question")), borya.look().text("#question")) == (True, "")
    assert anya.press("cancel").text("#question") == ""
    anya.post(do).press(do)
    assert (house.room.public() != before[0], house.room.score()[0]) == (True, 0)


def test_the_form_for_the_rules_asks_before_it_wipes_the_score(sat, house):
    anya, _borya = sat(TWO)
    form = Guest(anya.press("resign", "resign").path + "rules/", anya.client).create(seats=3)
    assert (bool(form.text("#wipes")), house.room.score()) == (True, (1, 0))
    form.create(seats=3, wipe=form.attribute("value", '[name="wipe"]') or "")
    assert (house.room.score(), (house.row.expires_at - house.now).days) == ((0, 0, 0), 30)


def test_the_host_changes_the_rules_and_nobody_loses_a_seat(house):
    anya, _borya, _vera = house.gather(3, seats=6)
    anya.post("move 2 5")
    assert "seats 2" not in anya.offered
    address = anya.attribute("href", '[data-action="rules"]')
    assert anya.client.post(address, {"seats": 2}).status_code == 400
    assert anya.client.post(address, {"seats": 3, "variant": "perevodnoy", "clock": 30}).status_code == 302
    assert house.room.setup == Setup(Rules(transfer=True, seats=3), Level.AMATEUR, 30)
    assert seats(house) == {"Аня": 0, "Боря": 1, "Вера": 2}
    anya.look().press("seats 5")
    assert house.room.setup.rules == Rules(transfer=True, seats=5)


@pytest.mark.parametrize("do", ["start", "remove 1", "unseat 1", "move 1 3", "seats 2", "match 3"])
def test_case_36_only_the_host_arranges_and_starts(house, do):
    _anya, borya = house.gather(2)
    before = house.row.state
    assert "хозяин" in borya.post(do).text("#notice")
    assert "Назовитесь" in house.stranger().post(do).text("#notice")
    borya.client.post(f"{borya.path}rules/", {"seats": 2})
    assert house.row.state == before


@pytest.mark.parametrize(
    "do", ["", "move", "move 1 9", "move 1 -1", "remove x", "seats 9", "match 4", "say 7", "card \0", "take"]
)
def test_nonsense_changes_nothing_and_says_so(house, do):
    host, before = house.open(), house.row.state
    assert host.post(do).text("#notice")
    assert house.row.state == before


def test_after_two_minutes_without_the_host_the_role_passes_on(house):
    anya, borya = house.gather(2)
    anya.connected = False
    house.wait(110)
    assert "нет на месте" in borya.text('[data-seat="0"]')
    assert "start" not in borya.offered
    shown = house.row.public_version
    house.wait(11)
    assert house.row.public_version > shown
    assert borya.text('[data-action="start"]') == "Начать, не дожидаясь"
    assert borya.press("remove 1", "unseat 1", "start").state == "waiting"


def test_a_host_who_lost_their_browser_gets_a_seat_back_though_the_friend_is_away_too(house):
    for person in house.gather(2, seats=2):
        person.connected = False
    house.wait(130)
    assert house.join("Аня").press("remove 1", "remove 1", "join", "start").attribute("data-you") == "0"


def test_case_32_the_next_person_is_host_and_an_empty_lobby_can_be_entered(house):
    anya, borya, vera = house.gather(3)
    assert "по ссылке" in anya.press("leave").text("#question")
    anya.press("leave")
    assert ("start" in borya.look().offered, "start" in vera.look().offered) == (True, False)
    borya.press("leave", "leave")
    vera.look().press("leave")
    assert (house.room.people, house.row.due_at) == ((), None)
    assert "start" in house.join().offered


@pytest.mark.parametrize("code", ["a" * 16, "short", "%00", "я" * 16])
def test_an_unknown_room_says_so_at_every_address(house, code):
    for page in ("", "rules/", "people/", "log/", "record/"):
        response = Client().get(f"/room/{code}/{page}")
        assert (response.status_code, "Такой комнаты нет" in response.text) == (404, True)
    visitor = Client()
    assert visitor.post(f"/room/{code}/", {"do": "join"}).status_code == 404
    assert not session_key(visitor)


def test_a_ticket_names_its_room_only_if_genuine(house):
    ticket = house.open().attribute("data-ticket")
    assert presence.room_of(ticket) == house.code
    for forged in (ticket[:-1], ticket.replace(".1.", ".2."), house.code, "", "я.1.я", "\udc80.1.a"):
        assert presence.room_of(forged) is None
