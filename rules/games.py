"""Everything that can be played here, as the lists of games show it."""

from typing import NamedTuple

from django.urls import reverse

from game.engine.cards import Card, parse_cards
from game.engine.variants import AS_USUAL
from rules.documents import Document, document

BOARDS = {  # each board's page of rules, and the cards of its emblem
    "podkidnoy": ("durak", "Js Qs Jh"),
    "perevodnoy": ("perevodnoy", "Kd Kc"),
    "prostoy": ("prostoy", "9h Ah"),
    "table": ("table", "7s 7h 7c 7d"),
    "daily": ("durak", "Ad Ts"),
}
# The named games that are dealt at /table/, and each one's page of rules.
CUSTOMS = {"proezdnoy": "proezdnoy", "piki": "yaponsky", "yaponsky": "yaponsky"}
CUSTOMS_EMBLEM = parse_cards("As 7d")
FRIENDS_EMBLEM = parse_cards("Kh Qd Js")
PEOPLE_EMBLEM = parse_cards("Qc Jd")
PUZZLES_EMBLEM = parse_cards("6d As")
TUTORIAL_EMBLEM = parse_cards("6s 9s")


class Game(NamedTuple):
    variant: str  # or "table", "daily", or a key of CUSTOMS
    board_url: str
    rules_url: str
    emblem: tuple[Card, ...]
    prose: Document  # its name, summary and «Как играть»


def games() -> dict[str, Game]:
    return {
        name: Game(
            name,
            reverse(f"solo:{name}"),
            reverse(f"rules:{page}"),
            parse_cards(cards),
            document(f"boards/{name}"),
        )
        for name, (page, cards) in BOARDS.items()
    }


def customs() -> dict[str, Game]:
    """Return the named games that have no board of their own. The lists show them in one tile."""
    # A link turns on only what it names, and the rulings say that the table plays «Как обычно».
    table = {"seats": 2} | dict.fromkeys(AS_USUAL, "on")
    return {
        name: Game(
            name,
            reverse("solo:table", query={"variant": name, **table}),
            reverse(f"rules:{page}"),
            CUSTOMS_EMBLEM,
            document(f"boards/{name}"),
        )
        for name, page in CUSTOMS.items()
    }
