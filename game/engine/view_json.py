"""A seat's view as the bot protocol spells it."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any, cast, get_args

from game.engine.bout import Bout, cards_on, uncovered
from game.engine.cards import DECK, parse_card, spell
from game.engine.faults import Malformed
from game.engine.json_fields import as_seat, read, read_cards
from game.engine.moves import Move, parse_move
from game.engine.position import BOUT_LIMIT, HAND_SIZE, Lead, Position
from game.engine.refusals import IllegalMove
from game.engine.seat_view import SeatView, imagine
from game.engine.variants import rules_from_json, rules_to_json


def view_to_json(view: SeatView) -> dict[str, Any]:
    return {
        "rules": rules_to_json(view.rules),
        "seat": view.seat,
        "hand": spell(view.hand),
        "trump": str(view.trump),
        "stock": view.stock,
        "opponent": view.opponent,
        "known": spell(view.known),
        "discard": spell(view.discard),
        "table": [[str(card), None if cover is None else str(cover)] for card, cover in view.table],
        "lead": view.lead,
        "attacker": view.attacker,
        "taking": view.taking,
        "history": [[seat, str(move)] for seat, move in view.history],
        "legal": [str(move) for move in view.legal],
    }


def view_from_json(data: object) -> SeatView:
    """Read a view, refusing one that is misspelled or that no position could show."""
    if not isinstance(data, dict):
        raise Malformed("a view must be a JSON object")
    lead = read(data, "lead", str)
    if lead not in get_args(Lead):
        raise Malformed(f"'lead' must be one of {', '.join(get_args(Lead))}")
    view = SeatView(
        rules=rules_from_json(data.get("rules")),
        seat=as_seat(data.get("seat"), "seat"),
        hand=frozenset(read_cards(data, "hand")),
        trump=parse_card(read(data, "trump", str)),
        stock=read(data, "stock", int),
        opponent=read(data, "opponent", int),
        known=frozenset(read_cards(data, "known")),
        discard=frozenset(read_cards(data, "discard")),
        table=tuple(
            (parse_card(card), None if cover is None else parse_card(cover))
            for card, cover in _pairs(data, "table")
        ),
        lead=cast(Lead, lead),
        attacker=as_seat(data.get("attacker"), "attacker"),
        taking=read(data, "taking", bool),
        history=tuple((as_seat(seat, "history"), _move(move)) for seat, move in _pairs(data, "history")),
        legal=tuple(sorted(map(_move, read(data, "legal", list)), key=str)),
    )
    _check_cards(view)
    _check_table(view)
    if view.legal and list(view.legal) != imagine(view, Random(0)).legal():
        raise Malformed("'legal' is not the list of moves that the rules allow here")
    return replace(view, bouts=_retrace(view))


def _pairs(data: dict[str, Any], key: str) -> list[Any]:
    pairs = read(data, key, list)
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise Malformed(f"'{key}' must be a list of pairs")
    return pairs


def _move(text: object) -> Move:
    if not isinstance(text, str):
        raise Malformed("a move must be text")
    return parse_move(text)


def _check_cards(view: SeatView) -> None:
    placed = Counter([*view.hand, *view.known, *view.discard, *cards_on(view.table)])
    if view.stock:
        placed[view.trump] += 1
    if doubled := [card for card, count in placed.items() if count > 1]:
        raise Malformed(f"{doubled[0]} is in two places")
    if view.stock < 0 or view.opponent < len(view.known):
        raise Malformed("'stock' is negative, or 'opponent' is less than the cards in 'known'")
    total = len(view.hand) + view.opponent + view.stock + len(view.discard) + len(cards_on(view.table))
    if total != len(DECK):
        raise Malformed(f"the cards add up to {total}, not {len(DECK)}")
    if view.stock > len(DECK) - 2 * HAND_SIZE:
        raise Malformed("'stock' is larger than any deal leaves")
    if view.stock <= 1 and len(view.known) < view.opponent:
        raise Malformed("'known' must be the opponent's whole hand once 'stock' is 0 or 1")


def _check_table(view: SeatView) -> None:
    for card, cover in view.table:
        if cover and not cover.beats(card, view.trump.suit):
            raise Malformed(f"on the table, {cover} does not cover {card}")
    defending = view.seat != view.attacker
    if len(view.table) > BOUT_LIMIT:
        raise Malformed(f"the table holds more than {BOUT_LIMIT} attacking cards")
    if len(uncovered(view.table)) > (len(view.hand) if defending else view.opponent):
        raise Malformed("the table holds more uncovered cards than the defender's hand")
    if view.taking and not (view.rules.after_take and uncovered(view.table)):
        raise Malformed("'taking' needs the rule 'after_take' and an uncovered card")
    if view.legal and defending and (view.taking or not uncovered(view.table)):
        raise Malformed("the defender has moves, but nothing to answer")
    if view.legal and not defending and view.table and not (view.taking or view.rules.throw_in):
        raise Malformed("the attacker has moves, but these rules allow no throwing in")


def _retrace(view: SeatView) -> tuple[Bout, ...]:
    """The finished bouts, found by playing the history over stand-ins for the hidden cards.

    A position set up by hand has no such history, and gets none.
    """
    if not view.history:
        return ()
    leader = view.history[0][0]
    hands = (frozenset(DECK[:HAND_SIZE]), frozenset(DECK[HAND_SIZE : 2 * HAND_SIZE]))
    position = Position(view.rules, hands, DECK[2 * HAND_SIZE :], view.trump, leader, leader)
    try:
        for _, move in view.history:
            position = _holding(position, move).play(move)
    except IllegalMove:
        return ()
    fits = (len(position.stock), position.discard, position.history) == (
        view.stock,
        view.discard,
        view.history,
    )
    return position.bouts if fits else ()


def _holding(position: Position, move: Move) -> Position:
    """The position with unseen cards swapped so that the mover holds those of the move."""
    hand = position.hands[position.turn]
    needed = [card for card in move.laid if card not in hand and card not in position.seen]
    if not needed:
        return position
    swap = dict(zip(needed, hand.difference(position.seen, move.laid), strict=False))
    swap |= {spare: card for card, spare in swap.items()}
    return position._replace(
        hands=tuple(frozenset(swap.get(card, card) for card in held) for held in position.hands),
        stock=tuple(swap.get(card, card) for card in position.stock),
    )
