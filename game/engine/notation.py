"""Positions written as text, for tests, diagrams and puzzles.

    rules: transfer, deck 24        what differs from podkidnoy; "no throw_in" turns a switch off
    trump: c                        a suit, or the turned-up card; a stock's last card names it too
    stock: Js 6c                    drawn from the left
    hand 0: 9s 9d As
    hand 1: Ts Jd
    hand 2: -                       further hands make a larger table; a dash is a seat that is out
    attacker: 0
    place: 2                        in teams, the partner's place from which the attacker leads
    table: 7s/8s 7d                 an attacking card, and its cover after a slash
    turn: 1                         by default the defender while a card is uncovered
    seen: Jd                        cards in hand that were picked up in plain sight
    discard: 6h 7h                  by default every card not named

Lines may also be joined with ";". Only the hands are required: seat 0 attacks, and clubs are
trumps unless the rules say diamonds.
"""

from typing import Any

from game.engine.bout import cards_on, uncovered
from game.engine.cards import DECKS, SUITS, Card, parse_card, parse_cards
from game.engine.faults import Malformed, quote
from game.engine.json_fields import as_seat, check_in_deck
from game.engine.position import Position
from game.engine.variants import DEFAULTS, NAMED_GAMES, SEAT_COUNTS, Rules, rules_from_json, rules_to_json

_HANDS = [f"hand {seat}" for seat in range(max(SEAT_COUNTS))]
_KEYS = {"rules", "trump", "stock", *_HANDS, "attacker", "place", "table", "turn", "seen", "discard"}
_OUT = ("-", "\N{EN DASH}")


def parse_position(text: str) -> Position:
    lines = (line.partition(":") for line in text.replace(";", "\n").splitlines() if line.strip())
    given = {key.strip(): value.strip() for key, _, value in lines}
    if unknown := given.keys() - _KEYS:
        raise Malformed(f"unknown line {quote(min(unknown))} in a position")

    seats = max(seat + 1 for seat, key in enumerate(_HANDS) if key in given or seat == 1)
    rules = _rules(given.get("rules", ""), seats)
    written = [given.get(key, "") for key in _HANDS[: rules.seats]]
    hands = [() if hand in _OUT else parse_cards(hand) for hand in written]
    stock = parse_cards(given.get("stock", ""))
    pairs = (pair.partition("/") for pair in given.get("table", "").split())
    table = tuple((parse_card(card), parse_card(cover) if cover else None) for card, _, cover in pairs)
    placed = [*(card for hand in hands for card in hand), *stock, *cards_on(table)]
    if len(set(placed)) < len(placed):
        raise Malformed("a position names a card twice")
    deck = DECKS[rules.deck]
    discard = frozenset(parse_cards(given["discard"]) if "discard" in given else set(deck) - set(placed))
    check_in_deck(discard.union(placed), rules.deck)

    def seat_named(key: str, default: int) -> int:
        return as_seat(_number(given[key]), key, rules.seats) if key in given else default

    attacker = seat_named("attacker", 0)
    place = seat_named("place", attacker)
    position = Position(
        rules=rules,
        hands=tuple(map(frozenset, hands)),
        stock=stock,
        trump=stock[-1] if stock else _trump(given.get("trump", SUITS[rules.trump_suits[-1]]), deck, discard),
        attacker=attacker,
        turn=attacker,
        table=table,
        discard=discard,
        seen=discard.union(cards_on(table), parse_cards(given.get("seen", ""))),
        out=tuple((seat,) for seat, hand in enumerate(written) if hand in _OUT),
        partners_place=None if place == attacker else place,
    )
    rules.check_trump(position.trump)
    return position._replace(turn=seat_named("turn", position.defender if uncovered(table) else attacker))


def _number(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) <= 2 else text


def _rules(text: str, seats: int) -> Rules:
    chosen: dict[str, Any] = {"seats": seats}
    for name in filter(None, map(str.strip, text.split(","))):
        key, _, value = name.removeprefix("no ").partition(" ")
        if name in NAMED_GAMES:
            chosen |= rules_to_json(NAMED_GAMES[name])
        elif key in DEFAULTS:
            chosen[key] = _number(value) if value else key == name
        else:
            raise Malformed(f"unknown rule {quote(name)}")
    rules = rules_from_json(chosen)
    if rules.seats < seats:
        raise Malformed("a position has more hands than seats")
    return rules


def _trump(text: str, deck: tuple[Card, ...], discard: frozenset[Card]) -> Card:
    if len(text) > 1:
        return parse_card(text)
    suit = [card for card in deck if SUITS[card.suit] == text]
    if not suit:
        raise Malformed(f"{text!r} is not a suit")
    return min(suit, key=lambda card: card not in discard)
