"""A move that is begun and not yet made, as the fields of a form."""

from collections.abc import Mapping

from game.board.move_input import PartialMove, parse_press
from game.engine.cards import parse_card, parse_cards
from game.engine.position import Position


def choice_to_form(choice: PartialMove) -> dict[str, str]:
    fields = {"laid": " ".join(map(str, choice.laid)), "raised": choice.raised, "armed": choice.armed}
    return {name: str(value) for name, value in fields.items() if value}


def choice_from_form(form: Mapping[str, str], position: Position, seat: int) -> PartialMove:
    """Raises ValueError unless the seat could have begun this move."""
    choice = PartialMove(
        parse_cards(form.get("laid", "")),
        parse_card(form["raised"]) if "raised" in form else None,
        parse_press(form["armed"]) if "armed" in form else None,
    )
    laid = tuple(sorted(choice.laid))
    if laid and all(laid != move.laid for move in position.legal()):
        raise ValueError("the laid cards make no move")
    if choice.raised not in (None, *position.hands[seat]):
        raise ValueError("the raised card is not in the hand")
    return choice
