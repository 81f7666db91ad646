"""Case 33: whatever people call themselves, it is plain text, and every seat can be told apart."""

import pytest

from game.ai import Level
from game.engine.variants import Rules
from game.rooms import names
from game.rooms.state.room import Person, Room, Setup

GAME = "hand 0: 7s 9h; hand 1: 8s Ah; hand 2: 7d Kh"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Аня \t\n Ли ", "Аня Ли"),
        ("   ", ""),
        ("\u3164\u2800\u200b\ufe0f", ""),
        ("\u202eабв\0", "абв"),
        ("Ш" * 20, "Ш" * 20),
        ("и\u0306", "й"),
        ("я" + "\u0489\u200d" * 30, "я" + "\u0489" * 3),
        *((name, name) for name in ("Ann 👩\u200d💻", "❤\ufe0f\u200d🔥", "علی\u200cرضا", "ශ්\u200dරී")),
        ("Ма\u200dша\ufe0f\U000e0061", "Маша"),
        ("Аня 🙂", "Аня 🙂"),
    ],
)
def test_a_name_is_made_plain(typed, kept):
    assert names.clean(typed) == kept


@pytest.mark.parametrize("name", ["<b>7</b>", "{0}%s", "%(who)s", "a&amp;'\""])
def test_a_name_is_text_wherever_it_is_shown(house, deal_position, name):
    deal_position(GAME)
    host, reader = house.open(name=name, seats=3), house.join()
    assert name in reader.text(".places")
    assert name in reader.text("#status")
    host.look().press("start")
    house.wait(6)
    host.press("card 7s", "say hello")
    assert f"{name} ходит" in reader.look().text("#latest")
    assert reader.text("#heard") == f"{name}: Привет!"
    host.press("resign", "resign", "again")
    for path in (reader.path, f"{reader.path}log/", f"{reader.path}people/", "/friends/", "/games/"):
        reader.path = path
        assert name in reader.reload().text("main")
        assert "7" not in [bold.text for bold in reader.page.select("b")]


def test_every_seat_can_be_told_apart_and_a_person_from_a_computer(house):
    host = house.open(name="Маша", seats=6)
    for name in ("маша", "Мaшa", "Компьютер", "Тихон"):  # the second has Latin letters
        house.join(name)
    host.look().press("start")
    shown = [seat.select_one("b").text for seat in host.page.select(".seat")]
    assert shown == ["маша 2", "Мaшa 3", "Игрок «Компьютер»", "Тихон", "Бот Тихон"]
    assert [bool(seat.select(".tag")) for seat in host.page.select(".seat")] == [False] * 4 + [True]
    assert "компьютер, любитель" in host.text('[data-seat="5"]')


def test_a_long_name_and_a_bad_cut_are_refused_with_the_reason(house):
    house.open()
    for fields, word in (({"name": "я" * 21}, "20"), ({"cut": "a/b"}, "9"), ({"cut": "0123456789"}, "9")):
        guest = house.stranger().post("join", **fields)
        assert (guest.response.status_code, word in guest.text("#notice")) == (400, True)
    assert len(house.room.people) == 1


def test_a_name_stays_text_in_the_review_and_the_check_of_the_deal(house, deal_position):
    deal_position("hand 0: 7s 9h; hand 1: 8s Ah; hand 2: Qs Ks")
    anya = house.open(seats=3)
    marked = house.join("<q>%s&")
    anya.look().press("start")
    house.wait(5.1)
    anya.press("card 7s")
    marked.look().press("card 8s").press("resign").press("resign")
    review, verify = (anya.look().attribute("href", f'[data-action="{to}"]') for to in ("review", "verify"))
    for address in (review, f"{review}?at=2", f"{review}position/?at=2", f"{review}?seat=1&analyse", verify):
        page = anya.client.get(address).text
        assert ("<q>" in page, "&lt;q&gt;%s&amp;" in page, "&amp;lt;" in page) == (False, True, False), (
            address
        )


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        *(("Маша", name, f"{name} 2") for name in ("Маша\ufe0f", "Mаша", "МАША", "Μαша", "𝐌аша")),
        ("Ilya", "llya", "llya 2"),
        ("Алёна", "Алена", "Алена 2"),
        *(
            ("Маша", name, f"Игрок «{name}»")
            for name in ("Кoмпьютер", "KOMПЬЮTEP", "cοmputer", "Bы", "Б0т 1")
        ),
        *(("Маша", name, name) for name in ("Миша", "Даша", "Ботаник", "Вышка")),
    ],
)
def test_no_name_passes_for_another_or_for_a_computers(first, second, shown):
    room = Room(Setup(Rules(), Level.NOVICE), "", 0, people=(Person(1, "a", first), Person(2, "b", second)))
    assert names.labels(room)[2].name == shown
