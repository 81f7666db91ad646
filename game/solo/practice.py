"""A game replayed from a review. It counts for nothing, and leaves the saved games alone."""

from dataclasses import replace

from django.http import HttpResponse
from django.shortcuts import redirect

from game.ai import Level
from game.board.wording import COMPUTER_NAMES
from game.engine.deal import dealing_order
from game.engine.link import link_of
from game.engine.record import Record
from game.engine.variants import HAND_SIZE
from game.progress.models import Player
from game.solo import store
from game.solo.modes import PRACTICE
from game.solo.solo_game import VISITOR, SoloGame
from game.visitors.request import Request
from game.visitors.sessions import ensure_visitor


def start(request: Request, link: str, record: Record, moves: int, seat: int) -> HttpResponse:
    """Play on after so many of the record's moves, with that seat's cards."""
    visitor = ensure_visitor(request)
    # The secret stays behind: this deck is known, so the board must not show it as sealed.
    begun = Record(record.deck, record.rules, record.first, record.moves[:moves], dealer=record.dealer)
    game, before = SoloGame(begun, Level(visitor.level), seat=seat), store.Slot(visitor, PRACTICE).game
    if played := Player.objects.history_of(visitor).filter(game__link=link).first():
        faces = [row.face if row.level else "" for row in played.game.players.order_by("seat")]
        game = replace(game, origin=played.game.kind, faces=_faces_around(seat, faces))
    elif before and before.origin and link_of(own_record(before)) == link:
        faces = list(before.faces[before.seat :] + before.faces[: before.seat])  # turned as its record is
        game = replace(game, origin=before.origin, faces=_faces_around(seat, faces))
    store.overwrite(visitor, PRACTICE, game)
    return redirect("solo:practice")


def _faces_around(seat: int, faces: list[str]) -> tuple[str, ...]:
    """Keep each computer in its seat, and give other seats spare faces. One on one, the level decides."""
    if len(faces) <= 2:
        return ()
    kept = [face if number != seat else "" for number, face in enumerate(faces)]
    spare = (face for face in COMPUTER_NAMES if face not in kept)
    return tuple(face or ("" if number == seat else next(spare)) for number, face in enumerate(kept))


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
