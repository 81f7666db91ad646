"""A room's finished games, which are rows of `Game` and `Player` like any other."""

from game.progress.history import record_game
from game.progress.models import Game, Player
from game.rooms import names
from game.rooms.state.room import Room

GAMES_LISTED = 10


def save_game(code: str, room: Room) -> None:
    """Store the game that has just ended. Whoever left before its end has still played it."""
    assert room.game
    labels = names.labels(room)
    players = [
        Player(visitor_id=owner.visitor_id or None, name=owner.name and labels[owner.number].name)
        if owner
        else Player(level=room.setup.level, face=names.computer_face(seat))
        for seat, owner in enumerate(room.game.owners)
    ]
    record_game(room.game.record, "room", players, room=code)


def latest_games(code: str, visitor_id: str) -> list[tuple[Game, int | None]]:
    """Return the room's last games, the latest first, each with the seat that this visitor had."""
    games = Game.objects.filter(room=code).defer("record").prefetch_related("players").order_by("-pk")
    return [
        (game, next((one.seat for one in game.players.all() if one.visitor_id == visitor_id), None))
        for game in games[:GAMES_LISTED]
    ]
