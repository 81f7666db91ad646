"""Who sits where in a reviewed game. A record holds no names."""

from contextlib import suppress

from django.contrib.sessions.backends.base import SessionBase
from django.db import Error
from django.utils.translation import gettext

from game.board.scene import Player
from game.engine.record import Record
from game.progress.history import level_played
from game.rooms.membership import names_in
from game.solo.opponents import company


def players_in(record: Record, session: SessionBase) -> list[Player]:
    """Whoever has played this game meets the same company again. To others, the seats are numbered."""
    seats = record.rules.seats
    players = anonymous(seats)
    if session.session_key:
        with suppress(Error):
            if names := names_in(session, record):
                return [one._replace(name=names.get(seat, one.name)) for seat, one in enumerate(players)]
            if seats > 2 and (level := level_played(session, record)):
                return [players[0], *company(seats, 0, level)[1:]]
    return players


def anonymous(seats: int) -> list[Player]:
    if seats == 2:
        return [Player(gettext("The opponent"))] * 2
    name = gettext("Player %(seat)s")
    return [Player(name % {"seat": number}, f"player-{number}") for number in range(1, seats + 1)]
