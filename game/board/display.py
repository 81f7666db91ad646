"""How a reader likes the board to look and to answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Display:
    sort: str = "suit"
    pace: str = "normal"
    sound: bool = False
    confirm: bool = False  # each move takes a second press
    show_discard: bool = False
    show_known: bool = False  # the cards that others picked up in plain sight
