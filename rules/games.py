"""Everything that can be played here, as the lists of games show it."""

from typing import NamedTuple

from django.urls import reverse

from game.engine.cards import Card, parse_cards
from game.engine.variants import VARIANTS
from rules.documents import Document, document

RULES_PAGES = {"podkidnoy": "durak", "perevodnoy": "perevodnoy", "prostoy": "prostoy"}
EMBLEMS = {"podkidnoy": "Js Qs Jh", "perevodnoy": "Kd Kc", "prostoy": "9h Ah"}
PUZZLES_EMBLEM = parse_cards("6d As")


class Game(NamedTuple):
    variant: str
    board_url: str
    rules_url: str
    emblem: tuple[Card, ...]
    prose: Document  # its name, summary and «Как играть»


def games() -> dict[str, Game]:
    return {
        variant: Game(
            variant,
            reverse(f"game:{variant}"),
            reverse(f"rules:{RULES_PAGES[variant]}"),
            parse_cards(EMBLEMS[variant]),
            document(f"boards/{variant}"),
        )
        for variant in VARIANTS
    }
