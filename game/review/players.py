"""Who sits where in a reviewed game. A record holds no names, so they come from the reader's history."""

from contextlib import suppress

from django.db import Error
from django.utils.translation import gettext

from game.board.scene import Player
from game.board.wording import COMPUTER_NAMES
from game.engine.record import Record
from game.progress import models
from game.visitors.models import Visitor


def own_seat(visitor: Visitor, link: str) -> models.Player | None:
    """Return the seat that the visitor had in this game, if it is in their history."""
    with suppress(Error):  # a review needs no database
        return models.Player.objects.history_of(visitor).filter(game__link=link).first()
    return None


def players_in(record: Record, link: str, visitor: Visitor) -> list[Player]:
    """Whoever played this game meets the same company again. To others, the seats are numbered."""
    players, own = anonymous(record.rules.seats), own_seat(visitor, link)
    if own and (own.game.room or len(players) > 2):
        for row in own.game.players.all():
            if row.level:
                players[row.seat] = Player(str(COMPUTER_NAMES[row.face]), row.face)
            elif row.name:
                players[row.seat] = players[row.seat]._replace(name=row.name)
    return players


def anonymous(seats: int) -> list[Player]:
    if seats == 2:
        return [Player(gettext("The opponent"))] * 2
    name = gettext("Player %(seat)s")
    return [Player(name % {"seat": number}, f"player-{number}") for number in range(1, seats + 1)]
