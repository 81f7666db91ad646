import pytest
from django.utils import translation

from game.board.wording import card_count, card_label, move_sentence
from game.engine.cards import parse_card
from game.engine.moves import parse_move


@pytest.fixture(autouse=True)
def russian():
    with translation.override("ru"):
        yield


def test_russian_plurals():
    assert [card_count(n) for n in (1, 2, 5, 11, 21)] == [
        "1 карта",
        "2 карты",
        "5 карт",
        "11 карт",
        "21 карта",
    ]


def test_a_card_is_read_by_name():
    assert card_label(parse_card("Qs"), trump_suit=0) == "дама пик, козырь"
    with translation.override("en"):
        assert card_label(parse_card("Td"), trump_suit=0) == "ten of diamonds"


@pytest.mark.parametrize(
    ("move", "leads", "sentence"),
    [
        ("beat Jh Kh", False, "Вы бьёте валета червей королём червей."),
        ("attack 6s 6d", True, "Вы заходите шестёркой пик и шестёркой бубен."),
        ("attack Qc", False, "Вы подкидываете даму треф."),
    ],
)
def test_cards_take_their_cases(move, leads, sentence):
    assert move_sentence(parse_move(move), leads, None) == sentence
