"""A game replayed from a review. It counts for nothing, and leaves the saved games alone."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from game.engine.position import HAND_SIZE
from game.engine.record import Record
from game.solo import store
from game.solo.sitting import VISITOR, Sitting
from game.visitor import session
from game.visitor.pages import PRACTICE
from game.visitor.preferences import load_preferences


@session.retrying
def start(request: HttpRequest, record: Record, moves: int, seat: int) -> HttpResponse:
    """Play on after so many of the record's moves, with that seat's cards."""
    session.begin(request)
    # The secret stays behind: this deck is known, so the board must not show it as sealed.
    begun = Record(record.deck, record.rules, record.first, record.moves[:moves])
    store.start_sitting(
        request.session, PRACTICE, Sitting(begun, load_preferences(request.session).level, seat=seat)
    )
    return redirect(f"game:{PRACTICE}")


def own_record(sitting: Sitting) -> Record:
    """The game with the visitor in seat 0, where every reader of a record looks for them."""
    record = sitting.record
    if sitting.seat == VISITOR:
        return record
    first, second, stock = (
        record.deck[:HAND_SIZE],
        record.deck[HAND_SIZE : 2 * HAND_SIZE],
        record.deck[2 * HAND_SIZE :],
    )
    other = {None: None, 0: 1, 1: 0}
    return replace(
        record, deck=second + first + stock, first=other[record.first], resigned=other[record.resigned]
    )
