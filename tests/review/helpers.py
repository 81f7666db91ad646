"""Games and pages for the tests of reviews."""

import json
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from bs4 import BeautifulSoup
from django.test import Client
from django.utils.timezone import now

from game.engine.cards import DECK
from game.engine.link import MAX_MOVES, link_of
from game.engine.moves import Verb, parse_move
from game.engine.record import Record, record_to_json
from game.engine.variants import NAMED_GAMES, VARIANTS, Rules
from tests.games import random_game

SAVED = Path(__file__).parents[1] / "saved"
# Leading the trump ace wins. The seven is trumped by the opponent's last card.
ACE_FIRST = "hand 0: Ac 7d; hand 1: Kc"
# The fourth move covers with the king and lets a king in, where the ace would win.
SAFE_COVER = "hand 0: Tc Kc Ac; hand 1: 9h Th Kd; attacker: 1"
GIVES_A_RANK = ("attack 9h", "beat 9h Tc", "attack Th", "beat Th Kc", "attack Kd", "beat Kd Ac", "pass")

# Showing the trump wins, and covering with it only draws.
SHOW_WINS = "rules: proezdnoy; hand 0: 8c 6h; hand 1: 8s Ah; attacker: 1"
COVERS_INSTEAD = ("attack 8s", "beat 8s 8c", "pass")
# Rules that limit the trump suit: with every deck, and with the whole of it dealt.
LIMITED_TRUMPS = (
    Rules(spades_only=True),
    Rules(spades_only=True, diamonds=True, seats=3, deck=52),
    Rules(spades_only=True, seats=6),
    Rules(diamonds=True, seats=4, deck=24),
)


def short_game(moves=8, seed=1, rules=VARIANTS["podkidnoy"]):
    record = random_game(seed, rules)
    return replace(record, moves=record.moves[:moves])


@cache
def game_with_a_show(rules=NAMED_GAMES["proezdnoy"]):
    """A game that has just begun, and whose last move is a show."""
    games = (short_game(moves, seed, rules) for seed in count() for moves in range(2, 9))
    return next(game for game in games if game.moves[-1].verb is Verb.SHOW)


def redealt_for(seat, rules, dealer=None):
    """A game that was dealt again for the only seat that had the right."""
    deals = (Record.dealt(rules, f"{number:032x}", dealer=dealer) for number in count())
    return next(deal for deal in deals if deal.entitled_to_redeal() == [seat]).redealt(seat)


def with_another_trump(record):
    """The deck as it would be had the shuffle picked another card that may be turned up."""
    other = next(card for card in record.deck[-2::-1] if card.suit in record.rules.trump_suits)
    swap = {other: record.deck[-1], record.deck[-1]: other}
    return replace(record, deck=tuple(swap.get(card, card) for card in record.deck))


@cache
def long_game(moves=MAX_MOVES):
    """Nobody covers, and cards are passed back whenever they can be, so that it never ends."""
    rng, rules = Random(moves), Rules(transfer=True, after_take=True)
    while True:
        record = Record(tuple(rng.sample(DECK, len(DECK))), rules)
        while onward := [move for move in record.legal if _keeps_going(record.replay(), move)]:
            record = record.then(rng.choice([move for move in onward if len(move.laid) == 1] or onward))
            if len(record.moves) == moves:
                return record


def _keeps_going(position, move):
    after = position.play(move)
    return move.verb is not Verb.BEAT and after.outcome is None and all(after.hands)


def ending(*moves):
    """A record to replay under the `deal_position` fixture, which puts a position in place of its deal."""
    return Record(DECK, moves=tuple(map(parse_move, moves)))


def player_of(record, seat=0, names=(), client=None):
    """The browser of someone who played this seat. With names, it was a room's game."""
    # Here, since the benchmarks use this module without Django.
    from game.progress.models import Game
    from game.visitors.models import Visitor
    from game.visitors.sessions import add_session

    client, visitor = client or Client(), Visitor.objects.create()
    client.cookies["durak_test"] = add_session(visitor, visitor.pk).pk
    game = Game.objects.create(
        link=link_of(record), rules={}, finished_at=now(), room="room" if names else ""
    )
    for number, name in enumerate(names or [""] * record.rules.seats):
        game.players.create(seat=number, name=name, visitor=visitor if number == seat else None)
    return client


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


def analysed(client, record, query=""):
    """Each answer that the page's script would get."""
    pages = []
    for _ in record.positions:
        pages.append(soup(client.get(address(record, "analysis/", query))))
        if pages[-1].select("[data-done]"):
            return pages
    raise AssertionError("the analysis makes no progress")
