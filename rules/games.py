"""Everything that can be played here, as the lists of games show it."""

from typing import NamedTuple

from django.urls import reverse

from game.engine.cards import Card, parse_cards
from rules.documents import Document, document

RULES_PAGES = {
    "podkidnoy": "durak",
    "perevodnoy": "perevodnoy",
    "prostoy": "prostoy",
    "table": "table",
    "daily": "durak",
}
EMBLEMS = {
    "podkidnoy": "Js Qs Jh",
    "perevodnoy": "Kd Kc",
    "prostoy": "9h Ah",
    "table": "7s 7h 7c 7d",
    "daily": "Ad Ts",
}
FRIENDS_EMBLEM = parse_cards("Kh Qd Js")
PUZZLES_EMBLEM = parse_cards("6d As")


class Game(NamedTuple):
    variant: str  # or "table", or "daily"
    board_url: str
    rules_url: str
    emblem: tuple[Card, ...]
    prose: Document  # its name, summary and «Как играть»


def games() -> dict[str, Game]:
    return {
        variant: Game(
            variant,
            reverse(f"solo:{variant}"),
            reverse(f"rules:{RULES_PAGES[variant]}"),
            parse_cards(EMBLEMS[variant]),
            document(f"boards/{variant}"),
        )
        for variant in RULES_PAGES
    }
