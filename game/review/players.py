"""Who sits where in a reviewed game. A record holds no names, so they come from the reader's history."""

from contextlib import suppress
from typing import NamedTuple

from django.db import Error
from django.utils.translation import gettext

from game.board.scene import Names, Player
from game.board.wording import computer_name
from game.engine.link import link_of
from game.engine.record import Record
from game.progress import models
from game.solo import practice
from game.solo.modes import PRACTICE
from game.solo.solo_game import VISITOR
from game.solo.store import Slot
from game.visitors.models import Visitor


class Seating(NamedTuple):
    players: list[Player]  # by seat; the reader is named "You"
    own: int | None = None  # the reader's seat, if they played
    room: str = ""  # the code of the room in which they did

    @property
    def names(self) -> Names:
        """The names for sentences, where None is the reader."""
        return [None if seat == self.own else player.name for seat, player in enumerate(self.players)]

    @property
    def one_on_one(self) -> bool:
        """Whether the reader played against a single opponent."""
        return self.own is not None and len(self.players) == 2


def numbered(seats: int) -> Seating:
    name = gettext("Player %(seat)s")
    return Seating(
        [Player(name % {"seat": n}, f"player-{n}" if seats > 2 else "") for n in range(1, seats + 1)]
    )


def seating_for(visitor: Visitor, link: str, record: Record) -> Seating:
    """Name the seats for this reader. Whoever played meets the same people again; others see numbers."""
    own, room, seats = None, "", record.rules.seats
    known: list[models.Player] = []
    with suppress(Error):  # a review needs no database
        if played := models.Player.objects.history_of(visitor).filter(game__link=link).first():
            own, room = played.seat, played.game.room
            known = list(played.game.players.all()) if room or seats > 2 else []
        elif visitor.is_stored:
            own = _seat_outside_history(visitor, link, record)
    one_on_one = seats == 2 and own is not None
    players = [Player(gettext("The opponent"))] * 2 if one_on_one else numbered(seats).players
    for row in known:
        if row.level:
            players[row.seat] = Player(computer_name(row.face), row.face)
        elif row.name:
            players[row.seat] = players[row.seat]._replace(name=row.shown_name)
    if own is not None:
        players[own] = players[own]._replace(name=gettext("You"))
    return Seating(players, own, room)


def _seat_outside_history(visitor: Visitor, link: str, record: Record) -> int | None:
    """Return the visitor's seat if the link is one of their mistakes, or their practice game."""
    if visitor.mistakes.filter(link=link).exists():
        return record.replay().history[-1][0]
    game = Slot(visitor, PRACTICE).game
    same_moves = game and game.record.moves == record.moves
    return VISITOR if game and same_moves and link_of(practice.own_record(game)) == link else None
