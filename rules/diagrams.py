"""An example's frames, drawn with the board's cards and described in words."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from game.board.shown import in_order
from game.board.wording import SUIT_NAMES, card_count, card_name
from game.engine.cards import Card
from game.engine.position import SEATS, Position
from rules.examples import Frame, play_example


def draw_diagram(text: str, title: str, name: str, stepped: bool) -> str:
    """`name` is unique on the page. A stepped diagram shows one frame at a time."""
    frames = play_example(text)
    first = frames[0].position
    # A hand that is empty before any move was left out of the example.
    seats = [seat for seat in SEATS if first.hands[seat] or first.history]
    context = {
        "title": title,
        "name": name,
        "frames": [_picture(f"{name}-{number}", frame, seats) for number, frame in enumerate(frames, 1)],
    }
    return render_to_string("rules/parts/steps.html" if stepped else "rules/parts/example.html", context)


def _describe(position: Position, seats: list[int]) -> str:
    """The text alternative of a frame."""
    sentences = [_("Trumps are %(suit)s.") % {"suit": SUIT_NAMES[position.trump.suit]}]
    if position.stock:
        stock = {"count": card_count(len(position.stock)), "card": card_name(position.trump)}
        sentences.append(_("In the stock: %(count)s; turned up: %(card)s.") % stock)
    for seat in seats:
        sentence = _("Your opponent holds: %(cards)s.") if seat else _("You hold: %(cards)s.")
        names = ", ".join(map(card_name, _sorted_hand(position, seat)))
        sentences.append(sentence % {"cards": names or _("no cards")})
    if position.table:
        pairs = "; ".join(_pair_in_words(card, cover) for card, cover in position.table)
        sentences.append(_("On the table: %(cards)s.") % {"cards": pairs})
    return " ".join(sentences)


def _picture(name: str, frame: Frame, seats: list[int]) -> dict[str, Any]:
    position = frame.position
    hands = {seat: _sorted_hand(position, seat) for seat in seats}
    return {
        "id": name,
        "frame": frame,
        "own": hands.get(0),
        "opponent": hands.get(1),
        "description": _describe(position, seats),
    }


def _sorted_hand(position: Position, seat: int) -> list[Card]:
    return in_order(position.hands[seat], position.trump.suit, "suit")


def _pair_in_words(card: Card, cover: Card | None) -> str:
    if cover is None:
        return card_name(card)
    return _("%(card)s with %(cover)s on top") % {"card": card_name(card), "cover": card_name(cover)}
