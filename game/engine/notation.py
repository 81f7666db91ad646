"""Positions written as text, for tests, diagrams and puzzles.

    rules: transfer, first_five     switches that differ from podkidnoy; "no throw_in" turns one off
    trump: c                        a suit, or the turned-up card; a stock's last card names it too
    stock: Js 6c                    drawn from the left
    hand 0: 9s 9d As
    hand 1: Ts Jd
    attacker: 0
    table: 7s/8s 7d                 an attacking card, and its cover after a slash
    turn: 1                         by default the defender while a card is uncovered
    seen: Jd                        cards in hand that were picked up in plain sight
    discard: 6h 7h                  by default every card not named

Lines may also be joined with ";". Only the hands are required: clubs are trumps and seat 0 attacks.
"""

from dataclasses import replace

from game.engine.bout import cards_on, uncovered
from game.engine.cards import DECK, SUITS, Card, parse_card, parse_cards
from game.engine.faults import Malformed
from game.engine.position import SEATS, Position
from game.engine.variants import SWITCHES, VARIANTS, Rules

_KEYS = {"rules", "trump", "stock", "hand 0", "hand 1", "attacker", "table", "turn", "seen", "discard"}


def parse_position(text: str) -> Position:
    lines = (line.partition(":") for line in text.replace(";", "\n").splitlines() if line.strip())
    given = {key.strip(): value.strip() for key, _, value in lines}
    if unknown := given.keys() - _KEYS:
        raise Malformed(f"unknown line {min(unknown)!r} in a position")

    hands = [parse_cards(given.get(f"hand {seat}", "")) for seat in SEATS]
    stock = parse_cards(given.get("stock", ""))
    pairs = (pair.partition("/") for pair in given.get("table", "").split())
    table = tuple((parse_card(card), parse_card(cover) if cover else None) for card, _, cover in pairs)
    placed = [*hands[0], *hands[1], *stock, *cards_on(table)]
    if len(set(placed)) < len(placed):
        raise Malformed("a position names a card twice")
    discard = frozenset(parse_cards(given["discard"]) if "discard" in given else set(DECK) - set(placed))
    attacker = int(given.get("attacker", 0))
    return Position(
        rules=_rules(given.get("rules", "")),
        hands=tuple(map(frozenset, hands)),
        stock=stock,
        trump=stock[-1] if stock else _trump(given.get("trump", "c"), discard),
        attacker=attacker,
        turn=int(given.get("turn", 1 - attacker if uncovered(table) else attacker)),
        table=table,
        discard=discard,
        seen=discard.union(cards_on(table), parse_cards(given.get("seen", ""))),
    )


def _rules(text: str) -> Rules:
    rules = Rules()
    for name in filter(None, map(str.strip, text.split(","))):
        switch = name.removeprefix("no ")
        if name in VARIANTS:
            rules = VARIANTS[name]
        elif switch in SWITCHES:
            rules = replace(rules, **{switch: switch == name})
        else:
            raise Malformed(f"unknown rule {name!r}")
    return rules


def _trump(text: str, discard: frozenset[Card]) -> Card:
    if len(text) > 1:
        return parse_card(text)
    suit = [card for card in DECK if SUITS[card.suit] == text]
    if not suit:
        raise Malformed(f"{text!r} is not a suit")
    return min(suit, key=lambda card: card not in discard)
