"""Games and pages for the tests of reviews."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

from game.engine.cards import DECK
from game.engine.link import link_of
from game.engine.moves import parse_move
from game.engine.record import Record, record_to_json
from game.engine.variants import VARIANTS
from tests.games import random_game

SAVED = Path(__file__).parents[1] / "saved"
# Leading the trump ace wins. The seven is trumped by the opponent's last card.
ACE_FIRST = "hand 0: Ac 7d; hand 1: Kc"


def short_game(moves=8, seed=1, rules=VARIANTS["podkidnoy"]):
    record = random_game(seed, rules)
    return Record(record.deck, rules, record.first, record.moves[:moves], secret=record.secret)


def ending(*moves):
    """A record to replay under the `deal_position` fixture, which puts a position in place of its deal."""
    return Record(DECK, moves=tuple(map(parse_move, moves)))


def address(record, page="", query=""):
    return f"/review/{link_of(record)}/{page}{query}"


def text_of(record):
    return json.dumps(record_to_json(record))


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(page, selector):
    return " ".join(" ".join(element.get_text() for element in page.select(selector)).split())


def cards(page, zone):
    return {card["data-card"] for card in page.select(f"{zone} [data-card]")}
