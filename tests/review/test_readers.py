"""«Вы» in a review is the reader's own seat, or nobody."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.utils.timezone import now

from game.engine.link import link_of
from game.engine.record import Record
from game.engine.variants import Rules
from game.progress.models import Player
from game.rooms.models import Room
from tests.review.helpers import (
    ACE_FIRST,
    address,
    analysed,
    ending,
    player_of,
    short_game,
    soup,
    text_of,
    words,
)

pytestmark = pytest.mark.django_db
NAMES = ("Оля", "<b>Петя")
LOST_BY_0 = ("attack 7d", "beat 7d Kc", "pass")
PERSONAL = re.compile(r"\b(вы|вас|вам|ваш\w*|мо(й|его)|соперник\w*)\b", re.IGNORECASE)


@pytest.fixture
def game(deal_position):
    deal_position(ACE_FIRST)
    return ending(*LOST_BY_0)


def personal_words(response):
    """Those outside the coach's advice, labels for screen readers included."""
    page = soup(response).main
    for advice in page.select(".why, #whose"):
        advice.decompose()
    return [found.group() for found in PERSONAL.finditer(str(page))]


@pytest.mark.parametrize(
    ("seat", "result", "moves"),
    [
        (0, "Вы остались в дураках", "Вы: 7 <b>Петя: К на 7 Вы: «бито»"),
        (1, "Вы победили!", "Оля: 7 Вы: К на 7 Оля: «бито»"),
    ],
)
def test_a_player_s_review_opens_on_their_seat_and_they_stay_you_on_the_other(game, seat, result, moves):
    client = player_of(game, seat, NAMES)
    own, other = (soup(client.get(address(game, query=f"?at=3{end}"))) for end in ("", f"&seat={1 - seat}"))
    assert [page.select_one("#board")["data-you"] for page in (own, other)] == [str(seat), str(1 - seat)]
    assert (words(own, "h1"), words(other, "h1")) == ("Разбор партии", "Разбор ходов соперника")
    for page in (own, other):
        assert result in words(page, "#review header")
        assert result in words(page, "#comment")
        assert words(page, "#moves a") == moves
    assert (words(own, "#whose"), words(other, "#whose").partition(":")[0]) == ("", NAMES[1 - seat])
    assert words(other, "#luck tbody th") == f"{NAMES[1 - seat]} Вы"
    assert (words(other, ".seat b"), other.select_one("#hand")["aria-label"]) == ("Вы", NAMES[1 - seat])
    assert other.select_one(".more a")["href"] == f"?seat={seat}"


@pytest.mark.parametrize("seat", [0, 1])
def test_a_stranger_is_nobody_at_any_move(client, game, seat):
    player_of(game, 0, NAMES)
    analysed(client, game, f"?seat={seat}")
    for query in ("at=0", "at=1", "at=2", "at=3", "at=0&line=best", "at=0&line=played&cards=hidden"):
        response = client.get(address(game, query=f"?seat={seat}&{query}"))
        assert personal_words(response) == []
        assert "Игрок 1 в дураках." in words(soup(response), "#review header")
        assert "Оля" not in response.text


def test_nobody_is_a_stranger_s_partner(client):
    record = short_game(12, rules=Rules(seats=4, teams=True))
    assert personal_words(client.get(address(record, query="?at=12"))) == []


def test_an_address_made_by_a_player_shows_a_friend_the_same_seat(client, game):
    href = soup(player_of(game, 1).get(address(game))).select_one("#step-on")["href"]
    assert (
        soup(client.get(address(game, query=href.partition("#")[0]))).select_one("#board")["data-you"] == "1"
    )


@pytest.mark.parametrize(("seat", "result"), [(0, "Вы сдались."), (1, "Вы победили! Соперник сдался.")])
def test_a_resignation_is_told_from_the_reader_s_side(seat, result):
    record = replace(short_game(), resigned=0)
    assert result in words(soup(player_of(record, seat).get(address(record))), "#review header")


def test_an_erased_player_has_no_name():
    record = short_game(rules=Rules(seats=3))
    client = player_of(record, 2, (*NAMES, "Я"))
    Player.objects.filter(seat=0).anonymize()
    assert words(soup(client.get(address(record))), "#seats a") == "Игрок 1 <b>Петя Вы"


def test_an_uploaded_game_is_the_reader_s_only_if_they_played_it(game):
    resigned = replace(ending("attack 7d"), resigned=1)
    page = soup(player_of(game, 1).post("/review/", {"text": f"{text_of(game)}\n{text_of(resigned)}"}))
    assert words(page, ".game-list span") == "Вы победили! Игрок 2 сдаётся."


def test_the_check_of_the_deal_knows_whose_hand_is_whose():
    record = Record.dealt(Rules(), "0" * 32)
    readers = (player_of(record), player_of(record, 1, NAMES), Client())
    pages = [soup(reader.get(f"/en/fair/{link_of(record)}/?seat=0")) for reader in readers]
    assert [words(page, "#deck h2").partition(" The stock")[0] for page in pages] == [
        "Your hand The opponent’s hand",
        "Оля Your hand",
        "Player 1 Player 2",
    ]


def test_trying_another_player_s_move_says_whose_it_was(game):
    readers = (player_of(game, 0, NAMES), player_of(game, 1, NAMES), Client())
    pages = [soup(reader.get("/en" + address(game, "better/", "?at=0"))) for reader in readers]
    assert [(words(page, ".bar .grade"), words(page, ".seat b")) for page in pages] == [
        ("", "<b>Петя"),
        ("You take the place of: Оля", "Player 2"),
        ("You take the place of: Player 1", "Player 2"),
    ]


def test_those_who_played_in_a_room_are_led_back_to_it_while_it_exists(game):
    def way_back(client):
        return [link["href"] for link in soup(client.get(address(game))).select('[data-action="room"]')]

    player = player_of(game, 1, NAMES)
    Room.objects.create(code="room", expires_at=now() + timedelta(hours=1))
    assert (way_back(player), way_back(Client())) == (["/room/room/"], [])
    Room.objects.update(expires_at=now())
    assert way_back(player) == []
