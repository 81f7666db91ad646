"""A game replayed from a review. It counts for nothing, and leaves the saved games alone."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect

from game.ai import Level
from game.engine.deal import dealing_order
from game.engine.record import Record
from game.engine.variants import HAND_SIZE
from game.solo import store
from game.solo.modes import PRACTICE
from game.solo.solo_game import VISITOR, SoloGame
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor


def start(request: Request, record: Record, moves: int, seat: int) -> HttpResponse:
    """Play on after so many of the record's moves, with that seat's cards."""
    visitor = ensure_visitor(request)
    # The secret stays behind: this deck is known, so the board must not show it as sealed.
    begun = Record(record.deck, record.rules, record.first, record.moves[:moves], dealer=record.dealer)
    store.overwrite(visitor, PRACTICE, SoloGame(begun, Level(visitor.level), seat=seat))
    return redirect("solo:practice")


def own_record(game: SoloGame) -> Record:
    """Return the game's record with the seats turned so that the visitor is in seat 0."""
    record, seats = game.record, game.record.rules.seats
    if game.seat == VISITOR:
        return record

    def moved(seat: int | None) -> int | None:
        return None if seat is None else (seat - game.seat) % seats

    record = replace(record, first=moved(record.first), resigned=moved(record.resigned))
    if seats > 2:
        return replace(record, dealer=moved(dealing_order(seats, record.dealer)[-1]))
    # Of two, seat 0 is always dealt first.
    deck = record.deck
    return replace(record, deck=deck[HAND_SIZE : 2 * HAND_SIZE] + deck[:HAND_SIZE] + deck[2 * HAND_SIZE :])
