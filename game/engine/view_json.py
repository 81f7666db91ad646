"""A seat's view as the bot protocol spells it."""

from dataclasses import replace
from typing import Any, get_args

from game.engine.bout import Bout, uncovered
from game.engine.cards import DECKS, Card, parse_card, spell
from game.engine.deal import opening
from game.engine.faults import Fault, Malformed
from game.engine.json_fields import LONGEST_LIST, as_seat, read, read_cards
from game.engine.moves import Move, parse_move
from game.engine.position import Lead, Position, next_turn
from game.engine.refusals import IllegalMove
from game.engine.seat_view import SeatView
from game.engine.variants import rules_from_json, rules_to_json
from game.engine.view_check import check_view


def view_to_json(view: SeatView) -> dict[str, Any]:
    return {
        "rules": rules_to_json(view.rules),
        "seat": view.seat,
        "hand": spell(view.hand),
        "trump": str(view.trump),
        "stock": view.stock,
        **_others_to_json(view),
        "discard": spell(view.discard),
        "table": [[str(card), None if cover is None else str(cover)] for card, cover in view.table],
        "lead": view.lead,
        "attacker": view.attacker,
        "taking": view.taking,
        "history": [[seat, str(move)] for seat, move in view.history],
        "legal": [str(move) for move in view.legal],
    }


def _others_to_json(view: SeatView) -> dict[str, Any]:
    if view.rules.seats == 2:
        return {"opponent": view.opponent, "known": spell(view.known)}
    return {
        "counts": list(view.counts),
        "shown": [spell(cards) for cards in view.shown],
        "out": [list(together) for together in view.out],
        "defender": view.defender,
        "place": view.place,
    }


def view_from_json(data: object) -> SeatView:
    """Read a view, refusing one that is misspelled or that no position could show."""
    if not isinstance(data, dict):
        raise Malformed("a view must be a JSON object")
    lead = read(data, "lead", str)
    if lead not in get_args(Lead):
        raise Malformed(f"'lead' must be one of {', '.join(get_args(Lead))}")
    rules = rules_from_json(data.get("rules"))
    seat = as_seat(data.get("seat"), "seat", rules.seats)
    common: dict[str, Any] = {
        "rules": rules,
        "seat": seat,
        "hand": frozenset(read_cards(data, "hand")),
        "trump": parse_card(read(data, "trump", str)),
        "stock": read(data, "stock", int),
        "discard": frozenset(read_cards(data, "discard")),
        "table": tuple(
            (parse_card(card), None if cover is None else parse_card(cover))
            for card, cover in _pairs(data, "table")
        ),
        "lead": lead,
        "attacker": as_seat(data.get("attacker"), "attacker", rules.seats),
        "taking": read(data, "taking", bool),
        "history": tuple(
            (as_seat(mover, "history", rules.seats), _move(move)) for mover, move in _pairs(data, "history")
        ),
        "legal": tuple(sorted(map(_move, _entries(data, "legal")), key=str)),
    }
    seats = _two_seats(data, **common) if rules.seats == 2 else _larger_table(data, rules.seats)
    view = SeatView(**common, **seats, turn=seat)
    check_view(view)
    return replace(view, turn=_whose_turn(view), bouts=_retrace(view))


def _two_seats(
    data: dict[str, Any], seat: int, hand: frozenset[Card], attacker: int, **common: Any
) -> dict[str, Any]:
    """Read `opponent` and `known`, and derive the fields that the JSON for two seats leaves out."""
    public = {common["trump"]}.union(*(move.laid for _, move in common["history"]))
    counts, shown = [len(hand)] * 2, [hand & public] * 2
    counts[1 - seat], shown[1 - seat] = read(data, "opponent", int), frozenset(read_cards(data, "known"))
    gone = tuple(seat for seat, count in enumerate(counts) if not count)
    return {
        "counts": tuple(counts),
        "shown": tuple(shown),
        "out": (gone,) if gone and not common["table"] and not common["stock"] else (),
        "defender": 1 - attacker,
        "place": attacker,
    }


def _larger_table(data: dict[str, Any], seats: int) -> dict[str, Any]:
    counts, shown, out = (_entries(data, key) for key in ("counts", "shown", "out"))
    if len(counts) != seats or len(shown) != seats:
        raise Malformed("'counts' and 'shown' must have an entry for each seat")
    if not all(isinstance(together, list) and together for together in out):
        raise Malformed("'out' must be a list of lists of seats")
    return {
        "counts": tuple(read({"counts": count}, "counts", int) for count in counts),
        "shown": tuple(frozenset(read_cards({"shown": cards}, "shown")) for cards in shown),
        "out": tuple(tuple(as_seat(gone, "out", seats) for gone in together) for together in out),
        "defender": as_seat(data.get("defender"), "defender", seats),
        "place": as_seat(data.get("place"), "place", seats),
    }


def _whose_turn(view: SeatView) -> int:
    """Derive the seat to move, which the JSON does not name."""
    if view.legal:
        return view.seat
    if view.rules.seats == 2:
        return 1 - view.seat
    if not view.table or not view.history:
        return view.defender if uncovered(view.table) else view.attacker
    turn = next_turn(
        view.rules, view.out, view.attacker, view.defender, view.history[-1], view.table, view.taking
    )
    return view.attacker if turn is None else turn


def _entries(data: dict[str, Any], key: str) -> list[Any]:
    entries = read(data, key, list)
    if len(entries) > LONGEST_LIST:
        raise Malformed(Fault.LIST_TOO_LONG, key=key, limit=LONGEST_LIST)
    return entries


def _pairs(data: dict[str, Any], key: str) -> list[Any]:
    pairs = _entries(data, key)
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise Malformed(f"'{key}' must be a list of pairs")
    return pairs


def _move(text: object) -> Move:
    if not isinstance(text, str):
        raise Malformed("a move must be text")
    return parse_move(text)


def _retrace(view: SeatView) -> tuple[Bout, ...]:
    """The finished bouts, found by playing the history over stand-ins for the hidden cards.

    A position set up by hand has no such history, and gets none.
    """
    if not view.history:
        return ()
    position = opening(DECKS[view.rules.deck], view.history[0][0], view.rules)._replace(trump=view.trump)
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
