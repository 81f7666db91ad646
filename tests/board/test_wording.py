import pytest
from django.utils import translation

from game.board.markup import chip
from game.board.wording import (
    bout_sentence,
    card_count,
    card_label,
    computer_name,
    move_sentence,
    out_sentence,
)
from game.engine.cards import parse_card
from game.engine.moves import TAKE, parse_move
from game.engine.notation import parse_position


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
        sentence = move_sentence(parse_move("beat 6s 8s"), False, None)
        assert sentence == "You cover the six of spades with the eight of spades."


@pytest.mark.parametrize(
    ("move", "leads", "sentence"),
    [
        ("beat Jh Kh", False, "Вы бьёте валета червей королём червей."),
        ("attack 6s 6d", True, "Вы ходите с шестёрки пик и шестёрки бубен."),
        ("attack Qc", False, "Вы подкидываете даму треф."),
        ("show Qc", False, "Вы показываете даму треф и переводите."),
    ],
)
def test_cards_take_their_cases(move, leads, sentence):
    assert move_sentence(parse_move(move), leads, None) == sentence


@pytest.mark.parametrize(
    ("face", "name", "table", "took", "out"),
    [
        ("kuzma", None, "7s", "Кузьма взял карту.", "Кузьма вышел."),
        ("glasha", None, "7s/8s 7h 7d", "Глаша взяла четыре карты.", "Глаша вышла."),
        (None, "Глаша", "7s 7h", "Глаша берёт две карты.", "Глаша выходит!"),
        (None, None, "7s/8s 7h/8h 7d/8d 9s/Ts 9h/Th 9d", "Вы взяли одиннадцать карт.", "Вы вышли!"),
    ],
)
def test_only_a_computer_is_spoken_of_with_a_gender(face, name, table, took, out):
    who = computer_name(face) if face else name
    bout = parse_position(f"hand 0: As; hand 1: Kh Kd Ks; table: {table}; turn: 1").play(TAKE).bouts[-1]
    assert (bout_sentence(bout, who), out_sentence(who)) == (took, out)


def test_the_last_bout_is_mentioned_only_until_the_next_is_under_way(seated):
    visitor = seated("hand 0: 7s 8h Ah; hand 1: 6h Qd Kd Kh").press("card 7s").wait()
    assert visitor.text("#remarks").startswith("Кузьма взял карту.")
    assert visitor.press("card 8h", "continue").text("#remarks") == ""


def test_ones_own_take_is_not_told_under_the_next_lead_where_it_has_been_seen(seated):
    visitor = seated("hand 0: 6h 7h; hand 1: Qd Kd; table: 7s; attacker: 1").press("take").wait()
    assert (visitor.cards("#table"), visitor.text("#remarks .unscripted")) == (["Qd"], "Вы взяли карту.")


def test_the_level_is_named_once_in_sight(seated):
    visitor = seated("hand 0: 7s 8h Ah; hand 1: 6h Qd Kd Kh")
    assert (visitor.text(".level"), visitor.text(".seat .count")) == ("компьютер Любитель", "Кузьма 4 карты")


def test_only_a_card_that_is_covered_is_marked_for_the_arrow_to_its_cover():
    moves = ["beat 7s 8s", "show 8c", "attack 8c", "transfer 8c"]
    marked = ["covered" in move_sentence(parse_move(move), False, None, chip) for move in moves]
    assert marked == [True, False, False, False]
