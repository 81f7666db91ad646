"""A room's finished games, which are rows of `Game` and `Player` like any other."""

from itertools import count
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from game.board.wording import computer_name
from game.progress.history import record_game
from game.progress.models import Game, Player, Result
from game.rooms import names
from game.rooms.state.room import Room

GAMES_LISTED = 10


class PastGame(NamedTuple):
    number: int
    result: str
    review: str


def save_game(code: str, room: Room) -> None:
    """Store the game that has just ended. Whoever left before its end has still played it."""
    assert room.game
    labels = names.labels(room)
    players = [
        Player(
            visitor_id=owner.visitor_id or None,
            name=owner.name if room.among_strangers else owner.name and labels[owner.number].name,
            face=owner.face,
        )
        if owner
        else Player(level=room.setup.level, face=names.computer_face(seat))
        for seat, owner in enumerate(room.game.owners)
    ]
    kind = Game.STRANGERS if room.among_strangers else "room"
    record_game(room.game.record, kind, players, room=code, rated=room.rated)


def past_games(code: str, visitor_id: str, most: int = GAMES_LISTED) -> list[PastGame]:
    """Return the room's last games, the latest first."""
    games, listed = Game.objects.filter(room=code).order_by("-pk"), []
    latest = games.only("link", "kind").prefetch_related("players")[:most]
    for number, game in zip(count(games.count(), -1), latest):
        players = game.players.all()
        losers = ", ".join(_name(one) for one in players if one.result == Result.LOSS)
        words = ngettext(
            "the durak: %(who)s",
            "the duraks: %(who)s",
            min(2, sum(one.result == Result.LOSS for one in players)),
        )
        seat = next((one.seat for one in players if one.visitor_id == visitor_id), None)
        listed.append(
            PastGame(
                number,
                words % {"who": losers} if losers else gettext("a draw"),
                review_address(game.link, seat),
            )
        )
    return listed


def review_address(link: str, seat: int | None) -> str:
    return reverse("review:review", args=[link], query={"seat": seat} if seat else None)


def _name(player: Player) -> str:
    return computer_name(player.face) if player.level else player.shown_name or gettext("Player")
