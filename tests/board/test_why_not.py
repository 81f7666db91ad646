from itertools import product

import pytest
from django.utils import translation

from game.board.move_input import PartialMove, playable
from game.board.why_not import WhyNot
from game.engine.cards import parse_card, parse_cards
from game.engine.notation import parse_position
from game.engine.seat_view import view_of
from game.engine.variants import Rules
from tests.games import random_game

DEFENDING = "attacker: 1; hand 1: Kh Kd Qd; hand 0: 8s 8h Js 7c"
TRANSFERS = f"rules: transfer; {DEFENDING}"
SPADES = f"rules: piki; {DEFENDING}"
CUSTOMS = Rules(transfer=True, show_trump=True, no_first_transfer=True, spades_only=True, deck=24)


@pytest.mark.parametrize(
    ("position", "laid", "card", "why"),
    [
        (f"{DEFENDING}; table: Ts", "", "8s", "Восьмёрка младше десятки."),
        (f"{DEFENDING}; table: Td Ks", "", "Js", "Валет младше короля."),
        (f"{DEFENDING}; table: Ts", "", "8h", "Не та масть: нужны пики или козырь."),
        (f"{DEFENDING}; table: Ts Td Tc", "", "8h", "Не та масть: нужны пики, бубны или козырь."),
        (f"{DEFENDING}; table: Tc", "", "Js", "Козырь бьют только старшим козырем."),
        (f"{DEFENDING}; table: Ts", "", "As", "Такой карты нет на руках."),
        (f"{SPADES}; table: Ts", "", "7c", "Пику бьют только старшей пикой."),
        (f"{SPADES}; table: Ts", "", "8h", "Пику бьют только старшей пикой."),
        (f"{SPADES}; table: Ts", "", "8s", "Восьмёрка младше десятки."),
        (f"{SPADES}; table: Ts Td", "", "8h", "Не та масть: нужны пики, бубны или козырь."),
        (f"{TRANSFERS}; table: 8d", "8s", "Js", "Перевести можно только восьмёркой."),
        (f"{TRANSFERS}; table: 8d 8c", "8s", "8h", "Не перевести: у следующего игрока не хватит карт."),
        (f"{TRANSFERS}; table: 8c/9c 8d; turn: 0", "", "8h", "Вы начали отбиваться — переводить поздно."),
        ("hand 0: 6s 6h Ah; hand 1: 8s 8h", "6s", "Ah", "Вместе ходят только картами одного достоинства."),
        ("hand 0: 6h Ah; hand 1: 8h; table: 6s/8s", "", "Ah", "Не подкинуть: на столе нет туза."),
        (
            "hand 0: 6s 6h 6d; hand 1: 8s 8h",
            "6s 6h",
            "6d",
            "Больше нельзя: у соперника не хватит карт отбиться.",
        ),
        (
            "hand 0: 6h 6d; hand 1: Ac Ad; table: 6s/7s 8s/9s Ts/Js 7h/8h 9h/Th",
            "6h",
            "6d",
            "В этом коне — не больше 6 карт.",
        ),
    ],
)
def test_the_reason(position, laid, card, why):
    with translation.override("ru"):
        assert WhyNot(view_of(parse_position(position), 0)).card(parse_card(card), parse_cards(laid)) == why


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(transfer=True, first_five=True), Rules(seats=4, transfer=True), CUSTOMS]
)
def test_just_the_unplayable_cards_have_a_reason(rules):
    for position in random_game(1, rules).positions[:-1]:
        view = view_of(position, position.turn)
        begun = {move.cards for move in view.legal if move.laid == move.cards}
        why_not = WhyNot(view)
        for laid, card in product({(), *begun}, view.hand):
            if card not in laid:
                assert bool(why_not.card(card, laid)) != (card in playable(view.legal, PartialMove(laid)))


@pytest.mark.parametrize("htmx", [True, False])
def test_a_press_on_an_unplayable_card_says_why_and_keeps_the_half_made_move(seated, htmx):
    visitor = seated("hand 0: 6s 6h Ah; hand 1: 8s 8h Qd", htmx=htmx).press("card 6s")
    assert visitor.cards("#hand", '[data-action="why"]') == ["Ah"]
    visitor.post("why Ah")
    assert visitor.text("#why") == "Вместе ходят только картами одного достоинства."
    assert (visitor.cards("#table"), visitor.moves, visitor.text("#notice")) == (["6s"], [], "")
    assert (visitor.press("confirm").moves[0], visitor.text("#why")) == ("attack 6s", "")
