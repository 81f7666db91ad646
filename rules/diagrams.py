"""An example's frames, drawn with the board's cards and described in words."""

from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.board.cards import in_order
from game.board.wording import COMPUTER_NAMES, SUIT_NAMES, card_count, card_name
from game.engine.cards import Card
from game.engine.position import Position
from game.engine.seating import is_out, side_of
from rules.examples import Frame, play_example


class Player(NamedTuple):
    """A player at a table of three or more."""

    name: str
    face: str
    role: str  # in the bout, in words
    partner: bool
    cards: list[Card]


def render_diagram(text: str, title: str, name: str, stepped: bool) -> str:
    """Render an example as HTML, one frame at a time if `stepped`. `name` must be unique on the page."""
    frames = play_example(text)
    first = frames[0].position
    # Of two hands, one that is empty before any move was left out of the example.
    seats = [seat for seat, hand in enumerate(first.hands) if hand or first.history or first.rules.seats > 2]
    context = {
        "title": title,
        "name": name,
        "frames": [
            _frame_context(f"{name}-{number}", frame, seats) for number, frame in enumerate(frames, 1)
        ],
    }
    return render_to_string("rules/parts/steps.html" if stepped else "rules/parts/example.html", context)


def _describe(frame: Frame, seats: list[int]) -> str:
    """Write the text alternative of a frame."""
    position = frame.position
    sentences = [_("Trumps are %(suit)s.") % {"suit": SUIT_NAMES[position.trump.suit]}]
    if position.stock:
        stock = {"count": card_count(len(position.stock)), "card": card_name(position.trump)}
        sentences.append(_("In the stock: %(count)s; turned up: %(card)s.") % stock)
    players = _other_players(position)
    for seat in [0] if players else seats:
        sentence = _("Your opponent holds: %(cards)s.") if seat else _("You hold: %(cards)s.")
        sentences.append(sentence % {"cards": _card_names(_sorted_hand(position, seat))})
    for player in players:
        notes = filter(None, (_("your partner") if player.partner else "", player.role))
        who = ", ".join((player.name, *notes))
        sentences.append(f"{who}: {_card_names(player.cards)}.")
    if position.table:
        pairs = "; ".join(_pair_in_words(card, cover) for card, cover in position.table)
        sentences.append(_("On the table: %(cards)s.") % {"cards": pairs})
    if frame.shown:
        sentences.append(_("Shown, and kept in hand: %(card)s.") % {"card": card_name(frame.shown)})
    return " ".join(sentences)


def _frame_context(name: str, frame: Frame, seats: list[int]) -> dict[str, Any]:
    position = frame.position
    hands = {seat: _sorted_hand(position, seat) for seat in seats}
    return {
        "id": name,
        "frame": frame,
        "own": hands.get(0),
        "opponent": hands.get(1),
        "players": _other_players(position),
        "description": _describe(frame, seats),
    }


def _other_players(position: Position) -> list[Player]:
    """List the other seats clockwise, or nobody in a game for two."""
    if position.rules.seats == 2:
        return []
    ours = side_of(position.rules, 0)
    return [
        Player(str(name), face, _role(position, seat), seat in ours, _sorted_hand(position, seat))
        for seat, (face, name) in zip(range(1, position.rules.seats), COMPUTER_NAMES.items(), strict=False)
    ]


def _role(position: Position, seat: int) -> str:
    if seat in (position.losers or ()):
        return pgettext("a seat's part", "the durak")
    if is_out(position.out, seat):
        return pgettext("a seat's part", "out")
    if position.outcome is None and seat == position.attacker:
        return pgettext("a seat's part", "leading")
    if position.outcome is None and seat == position.defender:
        return (
            pgettext("a seat's part", "taking") if position.taking else pgettext("a seat's part", "defending")
        )
    return ""


def _card_names(cards: list[Card]) -> str:
    return ", ".join(map(card_name, cards)) or _("no cards")


def _sorted_hand(position: Position, seat: int) -> list[Card]:
    return in_order(position.hands[seat], position.trump.suit, "suit")


def _pair_in_words(card: Card, cover: Card | None) -> str:
    if cover is None:
        return card_name(card)
    return _("%(card)s with %(cover)s on top") % {"card": card_name(card), "cover": card_name(cover)}
