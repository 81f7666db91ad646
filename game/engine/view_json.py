"""A seat's view as the JSON of the bot protocol, and the validation of views that are read."""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Any, get_args

from game.engine.bout import Bout, cards_on, uncovered
from game.engine.cards import DECKS, Card, parse_card, spell
from game.engine.deal import opening
from game.engine.faults import Fault, Malformed
from game.engine.json_fields import MAX_LIST_LENGTH, as_seat, check_in_deck, read, read_cards
from game.engine.moves import Move, parse_move
from game.engine.position import BOUT_LIMIT, Lead, Position, next_turn
from game.engine.refusals import IllegalMove
from game.engine.seat_view import SeatView, imagine
from game.engine.seating import player_at
from game.engine.variants import HAND_SIZE, rules_from_json, rules_to_json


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
    _check_view(view)
    return replace(view, turn=_whose_turn(view), bouts=_replay_bouts(view))


def _two_seats(
    data: dict[str, Any], seat: int, hand: frozenset[Card], attacker: int, **common: Any
) -> dict[str, Any]:
    """Read `opponent` and `known`, and derive the fields that the JSON for two seats leaves out."""
    public = {common["trump"]}.union(*(move.revealed for _, move in common["history"]))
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
    if len(entries) > MAX_LIST_LENGTH:
        raise Malformed(Fault.LIST_TOO_LONG, key=key, limit=MAX_LIST_LENGTH)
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


def _replay_bouts(view: SeatView) -> tuple[Bout, ...]:
    """Rebuild the finished bouts by replaying the history with stand-ins for the hidden cards.

    A position that was set up by hand has no such history, and gets none.
    """
    if not view.history:
        return ()
    position = opening(DECKS[view.rules.deck], view.history[0][0], view.rules)._replace(trump=view.trump)
    try:
        for _, move in view.history:
            position = _with_cards_for(position, move).play(move)
    except IllegalMove:
        return ()
    reached = len(position.stock), position.discard, position.history
    return position.bouts if reached == (view.stock, view.discard, view.history) else ()


def _with_cards_for(position: Position, move: Move) -> Position:
    """Swap unseen cards so that the mover holds those of the move."""
    hand = position.hands[position.turn]
    needed = [card for card in move.revealed if card not in hand and card not in position.seen]
    if not needed:
        return position
    swap = dict(zip(needed, hand.difference(position.seen, move.revealed), strict=False))
    swap |= {spare: card for card, spare in swap.items()}
    return position._replace(
        hands=tuple(frozenset(swap.get(card, card) for card in held) for held in position.hands),
        stock=tuple(swap.get(card, card) for card in position.stock),
    )


def _check_view(view: SeatView) -> None:
    """Raise Malformed unless some position could give this view."""
    _check_cards(view)
    _check_table(view)
    _check_seating(view)
    if view.legal and list(view.legal) != imagine(view, Random(0)).legal():
        raise Malformed("'legal' is not the list of moves that the rules allow here")


def _check_cards(view: SeatView) -> None:
    others = (card for seat, cards in enumerate(view.shown) if seat != view.seat for card in cards)
    placed = Counter([*view.hand, *others, *view.discard, *cards_on(view.table)])
    check_in_deck([*placed, view.trump], view.rules.deck)
    view.rules.check_trump(view.trump)
    if view.stock:
        placed[view.trump] += 1
    if doubled := [card for card, count in placed.items() if count > 1]:
        raise Malformed(f"{doubled[0]} is in two places")
    if view.stock < 0 or view.opponent < len(view.known):
        raise Malformed("'stock' is negative, or 'opponent' is less than the cards in 'known'")
    total = len(view.hand) + view.opponent + view.stock + len(view.discard) + len(cards_on(view.table))
    if total != view.rules.deck:
        raise Malformed(f"the cards add up to {total}, not {view.rules.deck}")
    if view.stock > view.rules.deck - view.rules.seats * HAND_SIZE:
        raise Malformed("'stock' is larger than any deal leaves")
    if view.rules.seats == 2 and view.stock <= 1 and len(view.known) < view.opponent:
        raise Malformed("'known' must be the opponent's whole hand once 'stock' is 0 or 1")


def _check_table(view: SeatView) -> None:
    for card, cover in view.table:
        if cover and not view.beats(cover, card):
            raise Malformed(f"on the table, {cover} does not cover {card}")
    defending = view.seat == view.defender
    if len(view.table) > BOUT_LIMIT:
        raise Malformed(f"the table holds more than {BOUT_LIMIT} attacking cards")
    if len(uncovered(view.table)) > view.counts[view.defender]:
        raise Malformed("the table holds more uncovered cards than the defender's hand")
    if view.taking and not (view.rules.after_take and uncovered(view.table)):
        raise Malformed("'taking' needs the rule 'after_take' and an uncovered card")
    if view.legal and defending and (view.taking or not uncovered(view.table)):
        raise Malformed("the defender has moves, but nothing to answer")
    if view.legal and not defending and view.table and not (view.taking or view.rules.throw_in):
        raise Malformed("the attacker has moves, but these rules allow no throwing in")


def _check_seating(view: SeatView) -> None:
    if view.counts[view.seat] != len(view.hand) or not view.shown[view.seat] <= view.hand:
        raise Malformed("this seat's entries in 'counts' and 'shown' do not fit 'hand'")
    if any(len(cards) > count for cards, count in zip(view.shown, view.counts, strict=True)):
        raise Malformed("a seat has more cards in 'shown' than in 'counts'")
    gone = [seat for together in view.out for seat in together]
    if len(set(gone)) < len(gone) or any(view.counts[seat] for seat in gone) or (gone and view.stock):
        raise Malformed("'out' names a seat twice, or one that could still play")
    if not view.legal:
        return
    roles = (player_at(view.rules, view.out, view.place), player_at(view.rules, view.out, view.place + 1))
    stands_in = view.place != view.attacker and not view.rules.teams
    if roles != (view.attacker, view.defender) or view.attacker == view.defender or stands_in:
        raise Malformed("'attacker', 'defender' and 'place' do not fit the seats that are still in the game")
    everyone = view.taking or (view.table and not uncovered(view.table))
    asked = view.throwers if everyone else [view.attacker]
    if view.seat not in asked and not (view.table and view.seat == view.defender):
        raise Malformed("this seat has moves, but cannot be asked here")
